"""What a counting job sums, and how the sums become tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.contexts import features
from lexsem.contexts.files import UNMARKED, load_contexts, load_relations
from lexsem.contexts.syntax import ANYTHING, Context, Query
from lexsem.corpus.parquet import open_parquet
from lexsem.explore.pairs import write_pairs
from lexsem.spark import session
from lexsem.spark.publish import Staged
from lexsem.storage import Path
from lexsem.store import schemas
from lexsem.store.kinds import COLLOCATES, COUNT
from lexsem.store.output import ROW_GROUP_ROWS, part_name, write_part
from lexsem.store.records import CountedContext, Settings, Step

_FREQUENCY = Context("", "", (Query((), ANYTHING, (), "@[]"),))


class Part(NamedTuple):
    """What one partition wrote for one goal."""

    files: dict[str, str]  # By table.
    rows: int
    averaged: int = 0  # Nouns that count towards the means.
    ratio_sums: Any = None


@dataclass
class Sums:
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

    def of_contexts(self, first: int, end: int) -> "Sums":
        """The rows of these contexts, which are numbered from 0 again."""
        kept = (self.contexts >= first) & (self.contexts < end)
        return replace(
            self,
            nouns=self.nouns[kept],
            contexts=self.contexts[kept] - first,
            collocates=self.collocates[kept],
            counts=self.counts[kept],
        )


class Counts:
    """The step `count`."""

    kind, summed = COUNT, ("counts", "nouns")
    # Work (see `plan`) per partition, chosen so that one partition's sums fit in a few hundred MB.
    partition_work = 1 << 30

    def __init__(self, path: Path | None, min_freq: int) -> None:
        chosen = load_contexts(path)
        self.contexts = (*chosen, _FREQUENCY)
        self.settings = Settings(contexts=_described(chosen), min_freq=min_freq)
        self._names, self._min_freq = [context.name for context in chosen], min_freq

    def write(self, staging: str, partition: int, sums: Sums) -> Part:
        names, min_freq = self._names, self._min_freq
        is_freq = sums.contexts == len(names)
        nouns, counts = np.flatnonzero(is_freq), np.flatnonzero(~is_freq)
        freq = sums.counts[nouns[nouns.searchsorted(counts)]]  # A noun's last row is its frequency.
        averaged = counts[freq >= min_freq]
        ratios = sums.counts[averaged] / freq[freq >= min_freq]
        files = {
            "nouns": write_part(
                staging, partition, schemas.NOUNS, sums.tables(nouns, schemas.NOUNS, names)
            ),
            "counts": write_part(
                staging, partition, schemas.COUNTS, sums.tables(counts, schemas.COUNTS, names)
            ),
        }
        frequent = int(np.count_nonzero(sums.counts[nouns] >= min_freq))
        ratio_sums = features.ratio_sums(sums.contexts[averaged], ratios, len(names))
        return Part(files, len(nouns), frequent, ratio_sums)

    def finish(self, staging: str, step: Step, parts: list[Part]) -> Staged:
        """Add to `step`, and write the tables that need every partition's sums."""
        step.nouns, step.noun_tokens = sum(part.rows for part in parts), step.hits.pop("")
        means = features.means((p.ratio_sums for p in parts), sum(p.averaged for p in parts))
        subtracted = np.array(means) * [c.group == UNMARKED for c in self.contexts[:-1]]
        write = partial(_write_features, staging, self._names, self._min_freq, subtracted)
        tasks = session.each(
            session.start(), [(p.files["nouns"], p.files["counts"]) for p in parts]
        )
        listed = pa.table([self._names, means], ["context", "mean"])
        return {
            "features": session.collect(tasks.zipWithUniqueId().map(write), "Features"),
            "means": [write_part(staging, 0, schemas.MEANS, [listed])],
            **{table: [part.files[table] for part in parts] for table in self.summed},
        }


class Collocates:
    """The step `collocates`."""

    kind, summed = COLLOCATES, ("collocates",)
    partition_work = 1 << 28

    def __init__(self, path: Path | None) -> None:
        self.contexts = load_relations(path)
        self.settings = Settings(contexts=_described(self.contexts))

    def write(self, staging: str, partition: int, sums: Sums) -> Part:
        names = [context.name for context in self.contexts]
        tables = sums.tables(np.arange(len(sums.counts)), schemas.COLLOCATES, names)
        file = write_part(staging, partition, schemas.COLLOCATES, tables)
        return Part({"collocates": file}, len(sums.counts))

    def finish(self, staging: str, step: Step, parts: list[Part]) -> Staged:
        step.rows = sum(part.rows for part in parts)
        files = [part.files["collocates"] for part in parts]
        write = partial(_write_sketches, staging, step.hits)
        sketches = session.collect(session.each(session.start(), [files]).map(write), "Sketches")
        return {"collocates": files, "sketches": sketches}


def _described(contexts: Sequence[Context]) -> tuple[CountedContext, ...]:
    return tuple(msgspec.convert(context.describe(), CountedContext) for context in contexts)


def _write_sketches(staging: str, hits: dict[str, int], files: list[str]) -> str:
    name = part_name(0, suffix=".arrow")
    write_pairs([f"{staging}/{file}" for file in files], hits, f"{staging}/{name}")
    return name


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
