"""The `terms` job. Candidates are shuffled by key, so no machine ever holds them all."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import pyarrow as pa

from lexsem.contexts.syntax import Context
from lexsem.corpus.parquet import open_parquet
from lexsem.corpus.plan import Task
from lexsem.corpus.reader import CorpusReader
from lexsem.corpus.receipt import Receipt
from lexsem.errors import LexsemError
from lexsem.spark import session
from lexsem.spark.counting import Pieces, count_partitions, forget_worker_state, worker_state
from lexsem.spark.job import CorpusJob, JobOptions, TaskReading, TaskReport, corpus_jobs
from lexsem.spark.publish import publish
from lexsem.storage import Path
from lexsem.store.kinds import TERMS
from lexsem.store.output import write_part
from lexsem.store.records import Settings, Step, digest
from lexsem.terms.candidates import CandidateFinder
from lexsem.terms.table import term_table
from lexsem.terms.totals import add_up
from lexsem.terms.words import describe_words

# Work (see `plan`) per partition, chosen so that its candidates fit in under 800 MB.
_PARTITION_WORK = 3 << 26
# Each batch sends a piece to every partition, so small batches would make very many.
_BATCH_BYTES = 12 << 20


class _Summed(NamedTuple):
    """What one partition staged."""

    candidates: str
    words: str
    tokens: int
    min_freq: int


class _Ranked(NamedTuple):
    file: str
    rows: int
    entries: int


def extract_terms(
    inputs: Path | Sequence[Path],
    output: Path,
    patterns: Sequence[Context],
    min_freq: int | None,
    options: JobOptions,
) -> Step:
    """Write the table terms. Without `min_freq`, it follows from the size of the corpus."""
    texts = [query.text for pattern in patterns for query in pattern.queries]
    settings = Settings(options={"patterns": digest(texts), "min_freq": min_freq})
    with corpus_jobs({TERMS: settings}, inputs, output, options) as (job,):
        if job.earlier and not job.sources:
            return job.earlier
        return _run(job, patterns, min_freq)


def _run(job: CorpusJob, patterns: Sequence[Context], min_freq: int | None) -> Step:
    from lexsem.vectors import load_knowledge

    context, tasks = job.start()
    staging, partitions = job.output.staging, count_partitions(job, job.work, _PARTITION_WORK)
    reader = _Reader(job.reading, patterns, staging, partitions)
    pieces = session.each(context, list(enumerate(tasks))).flatMap(reader)
    merge = partial(_merge, staging, min_freq)
    summed = session.collect(session.exchange(pieces, partitions, merge), "Finding terms")
    step = job.checked_step(job.reports(len(tasks)))
    if any(part.tokens != step.tokens for part in summed):
        raise LexsemError("The sums differ from what the tasks counted. Run again.")
    parts = [_read(staging, part.words) for part in summed]
    words = _write(staging, 0, describe_words(parts, step.tokens, load_knowledge()))
    rank = partial(_rank, staging, words)
    ranked = session.collect(session.each(context, list(enumerate(summed))).map(rank), "Ranking")
    step.rows = sum(part.rows for part in ranked)
    step.coverage = {"entries": sum(part.entries for part in ranked)}
    step.timings = job.timings()
    publish(job.output, {TERMS.name: (step, {"terms": [part.file for part in ranked]})})
    return step


@dataclass(frozen=True)
class _Reader:
    reading: TaskReading
    patterns: Sequence[Context]
    staging: str
    partitions: int

    def __call__(self, numbered: tuple[int, Task]) -> Pieces:
        def start() -> tuple[CorpusReader, CandidateFinder]:
            return CorpusReader(self.reading.unpack(), size=_BATCH_BYTES), CandidateFinder(
                self.patterns, self.partitions
            )

        (number, splits), receipt = numbered, Receipt()
        with worker_state(self.staging, start) as (reader, finder):
            yield from finder.pieces(reader.read(splits, receipt))
            TaskReport(receipt).leave(self.staging, number)


def _merge(staging: str, min_freq: int | None, partition: int, pieces: Iterable[bytes]) -> _Summed:
    forget_worker_state()
    if not (totals := add_up(pieces, min_freq)):
        return _Summed("", "", 0, 0)
    files = (_write(staging, partition, table) for table in (totals.candidates, totals.words))
    return _Summed(next(files), next(files), totals.tokens, totals.min_freq)


def _rank(staging: str, words: str, task: tuple[int, _Summed]) -> _Ranked:
    partition, summed = task
    candidates = _read(staging, summed.candidates)
    table = term_table(candidates, _read(staging, words), summed.min_freq)
    return _Ranked(
        _write(staging, partition, table), len(table), int(table["entry"].to_numpy().sum())
    )


def _write(staging: str, partition: int, table: pa.Table) -> str:
    return write_part(staging, partition, table.schema, [table])


def _read(staging: str, name: str) -> pa.Table:
    with open_parquet(f"{staging}/{name}") as file:
        return file.read(use_threads=False)
