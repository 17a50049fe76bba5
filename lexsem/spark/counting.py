"""The `count` and `collocates` jobs. Tasks read their own splits, and only sums are shuffled."""

import math
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.contexts import features
from lexsem.contexts.automaton import Automaton, compile_contexts
from lexsem.contexts.counter import MAX_ENTRIES, Counter
from lexsem.contexts.files import UNMARKED, load_contexts, load_relations
from lexsem.contexts.syntax import ANYTHING, Context, Query
from lexsem.contexts.tally import Tally, new_names, unpack
from lexsem.corpus.layout import Reading
from lexsem.corpus.parquet import open_parquet
from lexsem.corpus.plan import Task
from lexsem.corpus.reader import CorpusReader
from lexsem.corpus.receipt import Receipt
from lexsem.errors import LexsemError
from lexsem.spark import session
from lexsem.spark.job import CorpusJob, JobOptions, Step, corpus_job, leave_report
from lexsem.spark.publish import publish
from lexsem.storage import Path
from lexsem.tables import schemas
from lexsem.tables.output import ROW_GROUP_ROWS, write_part

_FREQUENCY = Context("", "", (Query((), ANYTHING, (), "@[]"),))
_MAX_PARTITIONS = 4096
_MIN_PARTITION_WORK = 16 << 20
# Work (see `plan`) per partition, chosen so that one partition's sums fit in a few hundred MB.
_COUNT_PARTITION_WORK, _COLLOCATE_PARTITION_WORK = 1 << 30, 1 << 28

Pieces = Iterator[tuple[int, bytes]]


def count_contexts(
    inputs: Path | Sequence[Path],
    output: Path,
    contexts: Path | None = None,
    min_freq: int = 1,
    options: JobOptions | None = None,
) -> Step:
    """Write the tables nouns, counts, means and features. The last two heed `min_freq`."""
    chosen = load_contexts(contexts)
    automaton, names = compile_contexts([*chosen, _FREQUENCY]), [c.name for c in chosen]
    settings = {"contexts": [context.describe() for context in chosen], "min_freq": min_freq}
    tables = ("counts", "nouns", "means", "features")
    with corpus_job(tables, inputs, output, settings, options or JobOptions()) as job:
        if not job.sources:
            return job.earlier
        staging = job.output.staging
        write = partial(_write_counts, staging, names, min_freq)
        step, parts = _sum(job, automaton, [*names, ""], tables[:2], _COUNT_PARTITION_WORK, write)
        means = features.means((p["sums"] for p in parts), sum(p["averaged"] for p in parts))
        subtracted = np.array(means) * [context.group == UNMARKED for context in chosen]
        write_features = partial(_write_features, staging, names, min_freq, subtracted)
        tasks = session.each(session.start(), [(p["nouns"], p["counts"]) for p in parts])
        files = {
            "features": session.collect(tasks.zipWithUniqueId().map(write_features), "Features"),
            "means": [
                write_part(
                    staging, 0, schemas.MEANS, [pa.table([names, means], ["context", "mean"])]
                )
            ],
            **{table: [part[table] for part in parts] for table in tables[:2]},
        }
        step |= {
            "nouns": sum(part["size"] for part in parts),
            "noun_tokens": step["hits"].pop(""),
            "timings": job.timings(),
        }
        publish(job.output, "count", step, files)
        return step


def count_collocates(
    inputs: Path | Sequence[Path],
    output: Path,
    contexts: Path | None = None,
    options: JobOptions | None = None,
) -> Step:
    """Write the table collocates."""
    chosen = load_relations(contexts)
    automaton, names = compile_contexts(chosen), [context.name for context in chosen]
    settings = {"contexts": [context.describe() for context in chosen]}
    with corpus_job(["collocates"], inputs, output, settings, options or JobOptions()) as job:
        if not job.sources:
            return job.earlier
        write = partial(_write_collocates, job.output.staging, names)
        step, parts = _sum(job, automaton, names, ["collocates"], _COLLOCATE_PARTITION_WORK, write)
        step |= {"rows": sum(part["size"] for part in parts), "timings": job.timings()}
        publish(job.output, "collocates", step, {"collocates": [p["collocates"] for p in parts]})
        return step


def _sum(
    job: CorpusJob,
    automaton: Automaton,
    names: list[str],
    tables: Sequence[str],
    partition_work: int,
    write: Callable[[int, "_Sums"], dict[str, Any]],
) -> tuple[Step, list[dict[str, Any]]]:
    """Count the corpus, add the earlier `tables`, and `write` each partition's sums."""
    context, tasks = job.start()
    rounds = math.ceil(job.work / (job.cores * partition_work))
    fitting = min(job.cores * rounds, math.ceil(job.work / _MIN_PARTITION_WORK))
    partitions = min(job.options.partitions or fitting, _MAX_PARTITIONS)
    reader = _Reader(
        job.options.reading, automaton, job.output.staging, partitions, uuid.uuid4().hex
    )
    pieces = session.each(context, list(enumerate(tasks))).flatMap(reader)
    if job.earlier:
        files = [uri for table in tables for uri in job.output.run.files(table)]
        pieces += session.each(context, files).flatMap(partial(_earlier_sums, names, partitions))
    merged = session.exchange(pieces, partitions, partial(_merge, len(names), write))
    parts = session.collect(merged, "Counting")
    reports = job.reports(len(tasks))
    step = job.checked_step(reports)
    hits = [sum(column) for column in zip(*(part["hits"] for part in parts), strict=True)]
    if sum(hits) != sum(report["hits"] for report in reports) + job.earlier.get("total", 0):
        raise LexsemError(
            "The sums differ from what the tasks counted. Run again without --append."
        )
    step |= {"hits": dict(zip(names, hits, strict=True)), "total": sum(hits)}
    return step | {"shuffled_bytes": sum(part["bytes"] for part in parts)}, parts


_worker_state: dict[str, tuple[CorpusReader, Counter]] = {}


@dataclass(frozen=True)
class _Reader:
    reading: Reading
    automaton: Automaton
    staging: str
    partitions: int
    job_id: str

    def __call__(self, numbered: tuple[int, Task]) -> Pieces:
        # Spark reuses workers, so a job's later tasks find the vocabulary already worked out.
        state = _worker_state.pop(self.job_id, None)
        _worker_state.clear()
        reader, counter = state or (CorpusReader(self.reading, False), Counter(self.automaton))
        (number, splits), receipt, hits = numbered, Receipt(), 0
        for tally in counter.count(reader.read(splits, receipt)):
            hits += tally.total
            yield from tally.pieces(self.partitions)
        leave_report(self.staging, number, receipt, hits=hits)
        _worker_state[self.job_id] = reader, counter


def _earlier_sums(names: list[str], partitions: int, uri: str) -> Pieces:
    with open_parquet(uri) as file:
        for rows in file.iter_batches(MAX_ENTRIES):
            columns, tally = rows.columns, Tally(new_names())
            labels = columns[1] if len(columns) > 2 else pa.repeat("", len(rows))
            contexts = pc.index_in(labels, pa.array(names)).to_numpy()
            tally.add_rows(columns[0], contexts, columns[2] if columns[3:] else None, columns[-1])
            yield from tally.pieces(partitions)


@dataclass
class _Sums:
    """Rows in the order of noun, context and collocate. Words are indices into `words`."""

    words: pa.Array
    nouns: np.ndarray
    contexts: np.ndarray
    collocates: np.ndarray
    counts: np.ndarray

    def tables(self, rows: np.ndarray, schema: pa.Schema, names: list[str]) -> Iterator[pa.Table]:
        for start in range(0, len(rows), ROW_GROUP_ROWS):
            chosen = rows[start : start + ROW_GROUP_ROWS]
            labels = [(pa.array(names), self.contexts), (self.words, self.collocates)]
            columns = [(self.words, self.nouns), *labels[: len(schema) - 2]]
            texts = [values.take(ids[chosen]) for values, ids in columns]
            yield pa.table([*texts, self.counts[chosen]], schema.names)


def _merge(
    contexts: int,
    write: Callable[[int, _Sums], dict[str, Any]],
    partition: int,
    pieces: Iterable[bytes],
) -> dict[str, Any]:
    _worker_state.clear()
    tally, size = Tally(new_names()), 0
    for piece in pieces:
        tally.add_piece(piece)
        size += len(piece)
    words, keys, counts = tally.sorted()
    del tally
    sums, hits = _Sums(words, *unpack(keys), counts), np.zeros(contexts, np.int64)
    np.add.at(hits, sums.contexts, counts)
    return write(partition, sums) | {"hits": hits.tolist(), "bytes": size}


def _write_counts(
    staging: str, names: list[str], min_freq: int, partition: int, sums: _Sums
) -> dict[str, Any]:
    is_freq = sums.contexts == len(names)
    nouns, counts = np.flatnonzero(is_freq), np.flatnonzero(~is_freq)
    freq = sums.counts[nouns[nouns.searchsorted(counts)]]  # A noun's last row is its frequency.
    averaged = counts[freq >= min_freq]
    ratios = sums.counts[averaged] / freq[freq >= min_freq]
    return {
        "nouns": write_part(
            staging, partition, schemas.NOUNS, sums.tables(nouns, schemas.NOUNS, names)
        ),
        "counts": write_part(
            staging, partition, schemas.COUNTS, sums.tables(counts, schemas.COUNTS, names)
        ),
        "size": len(nouns),
        "averaged": int(np.count_nonzero(sums.counts[nouns] >= min_freq)),
        "sums": features.ratio_sums(sums.contexts[averaged], ratios, len(names)),
    }


def _write_collocates(
    staging: str, names: list[str], partition: int, sums: _Sums
) -> dict[str, Any]:
    tables = sums.tables(np.arange(len(sums.counts)), schemas.COLLOCATES, names)
    return {
        "collocates": write_part(staging, partition, schemas.COLLOCATES, tables),
        "size": len(sums.counts),
    }


def _write_features(
    staging: str,
    names: list[str],
    min_freq: int,
    subtracted: np.ndarray,
    task: tuple[tuple[str, str], int],
) -> str:
    (nouns_file, counts_file), partition = task
    with (
        open_parquet(f"{staging}/{nouns_file}") as nouns,
        open_parquet(f"{staging}/{counts_file}") as counts,
    ):
        frequent = nouns.read()
        frequent = frequent.filter(pc.greater_equal(frequent["freq"], min_freq))
        tables = features.feature_tables(frequent, counts.read(), names, subtracted)
    return write_part(staging, partition, schemas.features(names), tables)
