"""The `tag` job: any corpus -> a stored corpus. It resumes where an interrupted run stopped."""

import math
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np
from pyspark import SparkContext

from lexsem import storage
from lexsem.corpus import dedupe, stored
from lexsem.corpus.plan import MAX_TASK_WORK, Task
from lexsem.corpus.reader import CorpusReader
from lexsem.corpus.receipt import Receipt
from lexsem.spark import session
from lexsem.spark.indexing import index_folder, index_parts
from lexsem.spark.job import (
    CorpusJob,
    JobOptions,
    TaskReading,
    TaskReport,
    corpus_jobs,
    log,
    report_name,
    tagger_identity,
)
from lexsem.storage import Path
from lexsem.store.kinds import TAG
from lexsem.store.output import part_name
from lexsem.store.records import Settings, Step, digest

PART_TOKENS = 1 << 20
_PARAGRAPH_BITS = 32  # A paragraph's place is its file's number, then its own.


class Part(NamedTuple):
    """One file of the stored corpus."""

    name: str
    task: int
    number: int  # Within the task.
    first_sentence: int


def tag_corpus(
    inputs: Path | Sequence[Path], output: Path, drop_repeats: bool, options: JobOptions
) -> Step:
    """Write the tables corpus, index and documents. `output` is then valid as any job's input."""
    with corpus_jobs({TAG: Settings(dedupe=drop_repeats)}, inputs, output, options) as (job,):
        if job.earlier and not job.sources:
            if not job.run.has("index"):
                index_folder(output, options.launch)
            return job.earlier
        first = job.earlier.tasks if job.earlier else 0
        context, tasks = _plan(job, first)
        reports = _tag(job, context, tasks, first)
        step = job.checked_step(reports)
        parts = [Part(*part) for report in reports for part in report.parts]
        kept = job.run.files("corpus") if job.earlier else []
        names = (
            _dedupe(job, context, kept, parts, step) if drop_repeats else [p.name for p in parts]
        )
        uris = [*kept, *(f"{job.output.staging}/{name}" for name in names)]
        began = time.monotonic()
        tables = index_parts(job.output, context, uris, len(kept))
        tables = {"corpus": job.output.move_in("corpus", names, kept), **tables}
        step.tasks, step.timings = first + len(tasks), job.timings()
        indexing = round(time.monotonic() - began, 2)
        step.timings |= {"work": round(step.timings["work"] - indexing, 2), "index": indexing}
        job.output.commit({TAG.name: (step, tables)})
        return step


def _plan(job: CorpusJob, first: int) -> tuple[SparkContext, list[Task]]:
    """An interrupted job's plan is kept, however many cores there are now."""
    tagger = tagger_identity(job.options.reading)
    job.output.resume(digest([job.sources, first, job.options.split_size, job.settings, tagger]))
    planned = storage.entry(uri := f"{job.output.staging}/cores")
    context, tasks = job.start(cores=int(storage.read_bytes(uri) or 0) if planned else None)
    if not planned:
        storage.write_bytes(uri, str(job.cores).encode(), job.output.staging)
    return context, tasks


def _tag(job: CorpusJob, context: SparkContext, tasks: list[Task], first: int) -> list[TaskReport]:
    staging = job.output.staging
    staged = storage.names(staging)

    def is_done(task: int) -> bool:
        with suppress(ValueError):  # On HDFS, a killed task may leave half a report.
            if report_name(task) in staged:
                return all(part[0] in staged for part in TaskReport.collect(staging, task).parts)
        return False

    waiting = [numbered for numbered in enumerate(tasks) if not is_done(numbered[0])]
    if len(waiting) < len(tasks):
        log.info("Resuming: %s of %s tasks are done", len(tasks) - len(waiting), len(tasks))
    if waiting:
        store = partial(_store, job.reading, staging, first)
        session.collect(session.each(context, waiting).map(store), "Tagging")
    return job.reports(len(tasks))


def _store(reading: TaskReading, staging: str, first: int, numbered: tuple[int, Task]) -> None:
    (number, splits), receipt = numbered, Receipt()
    parts: list[Part] = []
    sentence = (first + number << 32) + 1
    storage.make_folder(staging)
    batches = CorpusReader(reading.unpack()).read(splits, receipt)
    for batch in stored.join_batches(batches, PART_TOKENS):
        name = part_name(first + number, len(parts))
        stored.write_part(f"{staging}/{name}", batch, sentence)
        parts.append(Part(name, first + number, len(parts), sentence))
        sentence += len(batch.sentences) - 1
    TaskReport(receipt, parts=parts).leave(staging, number)


def _dedupe(
    job: CorpusJob, context: SparkContext, kept: list[str], parts: list[Part], step: Step
) -> list[str]:
    """Rewrite the new parts without paragraphs that came before. Returns their new names."""
    if not parts:
        return []
    staging = job.output.staging
    uris = [*kept, *(f"{staging}/{part.name}" for part in parts)]
    partitions = max(job.cores, math.ceil(job.work / (8 * MAX_TASK_WORK)))
    hashes = session.each(context, list(enumerate(uris))).flatMap(partial(_hashes, partitions))
    repeats = session.exchange(hashes, partitions, partial(_repeats, len(kept))).flatMap(list)
    rewritten = session.exchange(repeats, len(parts), partial(_rewrite, staging, parts))
    results = session.collect(rewritten, "Dropping repeats")
    names, paragraphs, tokens, sentences = zip(*results, strict=True)
    step.tokens -= sum(tokens)
    step.sentences -= sum(sentences)
    step.repeats = sum(paragraphs) + (job.earlier.repeats if job.earlier else 0)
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
