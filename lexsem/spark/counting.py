"""The `count` and `collocates` jobs. Tasks read their own splits, and only sums are shuffled."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from typing import Any, NamedTuple, TypeVar

import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.contexts.automaton import Automaton, compile_contexts
from lexsem.contexts.counter import MAX_ENTRIES, Counter
from lexsem.contexts.tally import Tally, new_names, unpack
from lexsem.corpus.parquet import open_parquet
from lexsem.corpus.plan import Task
from lexsem.corpus.reader import CorpusReader
from lexsem.corpus.receipt import Receipt
from lexsem.errors import LexsemError
from lexsem.spark import session
from lexsem.spark.job import CorpusJob, JobOptions, TaskReading, TaskReport, corpus_jobs
from lexsem.spark.publish import publish
from lexsem.spark.sums import Collocates, Counts, Part, Sums
from lexsem.storage import Path
from lexsem.store.output import write_part
from lexsem.store.records import Step
from lexsem.terms.lists import LIST_TABLES
from lexsem.terms.targets import TermList, TermTargets

_MAX_PARTITIONS = 4096
_MIN_PARTITION_WORK = 16 << 20

Pieces = Iterator[tuple[int, bytes]]
Goal = Counts | Collocates
State = TypeVar("State")


class _Merged(NamedTuple):
    """What one partition summed and wrote."""

    hits: list[int]  # By context.
    shuffled_bytes: int
    parts: list[Part]  # By goal.


def count_together(
    goals: Sequence[Goal],
    inputs: Path | Sequence[Path],
    output: Path,
    options: JobOptions,
    terms: TermList | None = None,
) -> list[Step]:
    """Each goal's step. Those that need the same files share one pass over them."""
    automata = [compile_contexts(goal.contexts) for goal in goals]
    listed = None if terms is None else terms.fingerprint
    settings = {goal.kind: msgspec.structs.replace(goal.settings, terms=listed) for goal in goals}
    with corpus_jobs(settings, inputs, output, options) as jobs:
        passes = [([goal], [job], a) for goal, job, a in zip(goals, jobs, automata, strict=True)]
        if jobs[1:] and all(job.sources == jobs[0].sources for job in jobs):
            with suppress(LexsemError):  # Together they may be too large for one automaton.
                automaton = compile_contexts([c for goal in goals for c in goal.contexts])
                passes = [(list(goals), jobs, automaton)]
        return [step for each in passes for step in _one_pass(*each, terms)]


def count_partitions(job: CorpusJob, work: int, partition_work: int) -> int:
    """Enough that each one's sums fit in memory, and that every core has as many."""
    rounds = math.ceil(work / (job.cores * partition_work))
    fitting = min(job.cores * rounds, math.ceil(work / _MIN_PARTITION_WORK))
    return min(job.options.partitions or fitting, _MAX_PARTITIONS)


def _one_pass(
    goals: list[Goal], jobs: list[CorpusJob], automaton: Automaton, terms: TermList | None
) -> list[Step]:
    """Count the corpus, add the earlier tables, write each partition's sums, and publish."""
    job, output = jobs[0], jobs[0].output
    if not job.sources:
        return [each.earlier for each in jobs if each.earlier]
    context, tasks = job.start(*jobs[1:])
    work = max(each.work for each in jobs)
    # Terms make about twice as many sums.
    fitting = min(goal.partition_work for goal in goals) // (2 if terms else 1)
    partitions, lists = count_partitions(job, work, fitting), []
    if terms is not None:
        table = terms.as_table()
        lists = [write_part(output.staging, 0, table.schema, [table]) for _ in goals]
    listed = f"{output.staging}/{lists[0]}" if lists else None
    reader = _Reader(job.reading, automaton, listed, output.staging, partitions)
    pieces = session.each(context, list(enumerate(tasks))).flatMap(reader)
    names = [[context.name for context in goal.contexts] for goal in goals]
    firsts = list(accumulate(map(len, names), initial=0))  # Of each goal's contexts.
    for goal, each, own, first in zip(goals, jobs, names, firsts, strict=False):
        if each.earlier:
            files = session.each(context, [u for t in goal.summed for u in each.run.files(t)])
            pieces += files.flatMap(partial(_earlier_sums, own, first, partitions))
    merge = partial(_merge, goals, firsts, output.staging)
    merged = session.collect(session.exchange(pieces, partitions, merge), "Counting")
    reports, steps = job.reports(len(tasks)), {}
    hits = [sum(column) for column in zip(*(part.hits for part in merged), strict=True)]
    earlier = sum(each.earlier.total for each in jobs if each.earlier)
    if sum(hits) != sum(report.hits for report in reports) + earlier:
        raise LexsemError(
            "The sums differ from what the tasks counted. Run again without --append."
        )
    for at, (goal, each) in enumerate(zip(goals, jobs, strict=True)):
        step = each.checked_step(reports)
        step.hits = dict(zip(names[at], hits[firsts[at] :], strict=False))
        step.total = sum(step.hits.values())
        step.shuffled_bytes = sum(part.shuffled_bytes for part in merged)
        staged = goal.finish(output.staging, step, [part.parts[at] for part in merged])
        if lists:
            staged = {**staged, LIST_TABLES[goal.kind.name]: [lists[at]]}
        step.timings = each.timings()
        steps[goal.kind.name] = step, staged
    publish(output, steps)
    return [step for step, _ in steps.values()]


_worker_state: dict[str, Any] = {}


@contextmanager
def worker_state(job: str, start: Callable[[], State]) -> Iterator[State]:
    """Spark reuses workers, so a job's later tasks find the vocabulary already worked out."""
    state = _worker_state.pop(job, None)
    forget_worker_state()
    state = state or start()
    yield state
    _worker_state[job] = state


def forget_worker_state() -> None:
    """Make room for summing."""
    _worker_state.clear()


@dataclass(frozen=True)
class _Reader:
    reading: TaskReading
    automaton: Automaton
    terms: str | None  # The URI of their list.
    staging: str
    partitions: int

    def __call__(self, numbered: tuple[int, Task]) -> Pieces:
        (number, splits), receipt, hits = numbered, Receipt(), 0
        with worker_state(self.staging, self._start) as (reader, counter):
            for tally in counter.count(reader.read(splits, receipt)):
                hits += tally.total
                yield from tally.pieces(self.partitions)
            TaskReport(receipt, hits).leave(self.staging, number)

    def _start(self) -> tuple[CorpusReader, Counter]:
        targets = TermTargets(TermList.read([self.terms])) if self.terms else None
        return CorpusReader(self.reading.unpack(), False), Counter(self.automaton, targets=targets)


def _earlier_sums(names: list[str], first: int, partitions: int, uri: str) -> Pieces:
    with open_parquet(uri) as file:
        for rows in file.iter_batches(MAX_ENTRIES):
            columns, tally = rows.columns, Tally(new_names())
            labels = columns[1] if len(columns) > 2 else pa.repeat("", len(rows))
            contexts = first + pc.index_in(labels, pa.array(names)).to_numpy()
            tally.add_rows(columns[0], contexts, columns[2] if columns[3:] else None, columns[-1])
            yield from tally.pieces(partitions)


def _merge(
    goals: list[Goal], firsts: list[int], staging: str, partition: int, pieces: Iterable[bytes]
) -> _Merged:
    forget_worker_state()
    tally, size = Tally(new_names()), 0
    for piece in pieces:
        tally.add_piece(piece)
        size += len(piece)
    words, keys, counts = tally.sorted()
    del tally
    sums, hits = Sums(words, *unpack(keys), counts), np.zeros(firsts[-1], np.int64)
    np.add.at(hits, sums.contexts, counts)
    parts = [
        goal.write(staging, partition, sums.of_contexts(first, end) if goals[1:] else sums)
        for goal, first, end in zip(goals, firsts, firsts[1:], strict=False)
    ]
    return _Merged(hits.tolist(), size, parts)
