"""The `tag` job: any corpus -> a stored corpus. It resumes where an interrupted run stopped."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
import orjson
import xxhash
from pyspark import SparkContext

from lexsem import storage
from lexsem.corpus import dedupe, stored
from lexsem.corpus.layout import Reading
from lexsem.corpus.plan import MAX_TASK_WORK, Task
from lexsem.corpus.reader import CorpusReader
from lexsem.corpus.receipt import Receipt
from lexsem.spark import session
from lexsem.spark.job import CorpusJob, JobOptions, Step, corpus_job, leave_report, log, report_uri
from lexsem.storage import Path
from lexsem.store.output import part_name

PART_TOKENS = 1 << 20
_PARAGRAPH_BITS = 32  # A paragraph's place is its file's number, then its own.

Part = tuple[str, int, int, int]  # File name, task, number within the task, first sentence.


def tag_corpus(
    inputs: Path | Sequence[Path],
    output: Path,
    drop_repeats: bool = False,
    options: JobOptions | None = None,
) -> Step:
    """Write the table corpus, which makes `output` valid as the input of any job."""
    options = options or JobOptions()
    with corpus_job(["corpus"], inputs, output, {"dedupe": drop_repeats}, options) as job:
        if not job.sources:
            return job.earlier
        context, tasks = job.start()
        first = job.earlier.get("tasks", 0)
        reports = _tag(job, context, tasks, first)
        step = job.checked_step(reports)
        parts: list[Part] = [part for report in reports for part in report["parts"]]
        kept = job.output.run.files("corpus") if job.earlier else []
        names = _dedupe(job, context, kept, parts, step) if drop_repeats else [p[0] for p in parts]
        table = job.output.move_in("corpus", names)
        table["files"][:0] = map(storage.name_of, kept)
        step |= {"tasks": first + len(tasks), "timings": job.timings()}
        job.output.commit("tag", step, {"corpus": table})
        return step


def _tag(
    job: CorpusJob, context: SparkContext, tasks: list[Task], first: int
) -> list[dict[str, Any]]:
    plan = orjson.dumps([tasks, first, job.options.reading, job.tagger], default=list)
    job.output.resume(xxhash.xxh3_64_hexdigest(plan))
    staging = job.output.staging
    staged = storage.children(staging)

    def is_done(task: int) -> bool:
        uri = report_uri(staging, task)
        if storage.name_of(uri) not in staged:
            return False
        return all(part[0] in staged for part in orjson.loads(storage.read_bytes(uri))["parts"])

    waiting = [numbered for numbered in enumerate(tasks) if not is_done(numbered[0])]
    if len(waiting) < len(tasks):
        log.info("Resuming: %s of %s tasks are done", len(tasks) - len(waiting), len(tasks))
    if waiting:
        store = partial(_store, job.options.reading, staging, first)
        session.collect(session.each(context, waiting).map(store), "Tagging")
    return job.reports(len(tasks))


def _store(reading: Reading, staging: str, first: int, numbered: tuple[int, Task]) -> None:
    (number, splits), receipt = numbered, Receipt()
    parts: list[Part] = []
    sentence = (first + number << 32) + 1
    storage.make_folder(staging)
    for batch in stored.join_batches(CorpusReader(reading).read(splits, receipt), PART_TOKENS):
        name = part_name(first + number, len(parts))
        stored.write_part(f"{staging}/{name}", batch, sentence)
        parts.append((name, first + number, len(parts), sentence))
        sentence += len(batch.sentences) - 1
    leave_report(staging, number, receipt, parts=parts)


def _dedupe(
    job: CorpusJob, context: SparkContext, kept: list[str], parts: list[Part], step: Step
) -> list[str]:
    """Rewrite the new parts without paragraphs that came before. Returns their new names."""
    if not parts:
        return []
    staging = job.output.staging
    uris = [*kept, *(f"{staging}/{part[0]}" for part in parts)]
    partitions = max(job.cores, math.ceil(job.work / (8 * MAX_TASK_WORK)))
    hashes = session.each(context, list(enumerate(uris))).flatMap(partial(_hashes, partitions))
    repeats = session.exchange(hashes, partitions, partial(_repeats, len(kept))).flatMap(list)
    rewritten = session.exchange(repeats, len(parts), partial(_rewrite, staging, parts))
    results = session.collect(rewritten, "Dropping repeats")
    names, paragraphs, tokens, sentences = zip(*results, strict=True)
    step["tokens"] -= sum(tokens)
    step["sentences"] -= sum(sentences)
    step["repeats"] = job.earlier.get("repeats", 0) + sum(paragraphs)
    return [name for name in names if name]


def _hashes(partitions: int, numbered: tuple[int, str]) -> Iterator[tuple[int, np.ndarray]]:
    hashes = dedupe.paragraph_hashes(stored.PartReader().read(numbered[1], True)[0])
    places = np.arange(len(hashes), dtype=np.uint64) + (numbered[0] << _PARAGRAPH_BITS)
    homes = hashes % np.uint64(partitions)
    return _grouped(homes, np.c_[hashes, places])


def _repeats(kept: int, _: int, pieces: Iterable[np.ndarray]) -> list[tuple[int, np.ndarray]]:
    places = dedupe.repeats(*np.concatenate([np.empty((0, 2), np.uint64), *pieces]).T)
    files, paragraphs = np.divmod(places.astype(np.int64), 1 << _PARAGRAPH_BITS)
    return list(_grouped(files[files >= kept] - kept, paragraphs[files >= kept]))


def _grouped(keys: np.ndarray, rows: np.ndarray) -> Iterator[tuple[int, np.ndarray]]:
    order = np.argsort(keys)
    distinct, firsts = np.unique(keys[order], return_index=True)
    return zip(distinct.tolist(), np.split(rows[order], firsts[1:]), strict=False)


def _rewrite(
    staging: str, parts: list[Part], index: int, pieces: Iterable[np.ndarray]
) -> tuple[str | None, int, int, int]:
    """The part's new name, if anything is left, and the paragraphs, tokens and sentences lost."""
    old, task, number, sentence = parts[index]
    if not (dropped := list(pieces)):
        return old, 0, 0, 0
    batch = stored.PartReader().read(f"{staging}/{old}", True)[0]
    rest = dedupe.without_paragraphs(batch, np.concatenate(dropped))
    name = part_name(task, number) if len(rest.types) else None
    if name:
        stored.write_part(f"{staging}/{name}", rest, sentence)
    lost = len(batch.types) - len(rest.types), len(batch.sentences) - len(rest.sentences)
    return name, sum(map(len, dropped)), *lost
