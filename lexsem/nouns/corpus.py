"""What the tables say about chosen nouns, read as a stream into sparse matrices."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array
from tqdm import tqdm

from lexsem.errors import LexsemError
from lexsem.interning import Interner
from lexsem.storage import Path
from lexsem.store import open_run

# A collocate counts if it is seen once in this many of a noun's tokens. That bounds each noun's
# row however large the corpus is, and costs no accuracy.
COLLOCATE_RARITY = 3000


class Corpus:
    """A folder of tables. A noun's row is its rank, from the most frequent down."""

    def __init__(self, tables: Path) -> None:
        self.folder, self.run = str(tables), open_run(tables)
        table = self.run.table("nouns").sort_by([("freq", "descending"), ("noun", "ascending")])
        self.nouns = table["noun"].combine_chunks().cast(pa.large_string())
        self.freq = table["freq"].to_numpy().astype(np.int64)
        # Nouns come first, so a word's id is its row if it has one.
        self.words = Interner()
        self.words.intern_strings(self.nouns)

    @property
    def fingerprint(self) -> str:
        """Of the text that was counted."""
        return self.run.step("counts").corpus

    def queries(self, table: str) -> list[dict[str, Any]]:
        """The name, group and queries of each context of `counts` or relation of `collocates`."""
        return [context.describe() for context in self.run.step(table).settings.contexts]

    def require(self, table: str, wanted: Sequence[dict[str, Any]]) -> None:
        """Refuse tables that were not counted with the queries that a model was trained on."""
        have = {context["name"]: context["queries"] for context in self.queries(table)}
        if other := [c["name"] for c in wanted if have.get(c["name"]) != c["queries"]]:
            raise LexsemError(
                f"{self.folder}/{table} was made from other contexts than the model: "
                f"{len(other)} are missing or differ, such as {', '.join(other[:3])}. "
                "Train on these tables, or count again with the model's contexts."
            )

    def rows(self, nouns: Sequence[str]) -> np.ndarray:
        """Each noun's row, or -1 if the corpus lacks it."""
        ids = self.words.intern_strings(pa.array(nouns, pa.large_string()))
        return np.where(ids < len(self.freq), ids, -1)

    @cached_property
    def is_word(self) -> np.ndarray:
        """Which nouns start with a letter or digit."""
        return pc.match_substring_regex(self.nouns, r"^[\pL\pN]").to_numpy(zero_copy_only=False)

    def peers(
        self, rows: np.ndarray, count: int, taken: np.ndarray, random: np.random.Generator
    ) -> np.ndarray:
        """Up to `count` random nouns about as frequent as `rows`, and none of `taken`."""
        draws = 20 * count
        ranks = (random.choice(rows, draws) + 100) * random.lognormal(0, 0.5, draws) - 100
        ranks = np.abs(ranks).astype(np.int64) % len(self.freq)
        ranks = ranks[self.is_word[ranks] & ~np.isin(ranks, taken)]
        return ranks[np.sort(np.unique(ranks, return_index=True)[1])][:count]

    def counts(self, rows: np.ndarray, contexts: Sequence[str]) -> csr_array:
        """Nouns x contexts. `rows` are distinct."""
        names = pa.array(contexts)
        parts = []
        for batch, places in self._stream("counts", rows):
            columns = pc.index_in(batch["context"], names).fill_null(-1).to_numpy()
            keep = (places >= 0) & (columns >= 0)
            parts.append((places[keep], columns[keep], batch["count"].to_numpy()[keep]))
        return _matrix(parts, (len(rows), len(contexts)))

    def collocates(self, rows: np.ndarray, relations: Sequence[str]) -> csr_array:
        """Nouns x (the collocate's id in `words` * the number of relations + the relation)."""
        names, least = pa.array(relations), self.freq[rows] / COLLOCATE_RARITY
        parts = []
        for batch, places in self._stream("collocates", rows):
            kinds = pc.index_in(batch["relation"], names).fill_null(-1).to_numpy()
            counts = batch["count"].to_numpy()
            keep = np.flatnonzero((places >= 0) & (kinds >= 0) & (counts >= least[places]))
            words = self.words.intern_strings(batch["collocate"].take(keep))
            small = len(self.words) * len(relations) < 1 << 31
            columns = words.astype(np.int32 if small else np.int64) * len(relations) + kinds[keep]
            parts.append((places[keep], columns, counts[keep].astype(np.float32)))
        return _matrix(parts, (len(rows), len(self.words) * len(relations)))

    def columns(self, table: str, rows: np.ndarray, names: Sequence[str]) -> np.ndarray:
        """Numeric columns of a table that has a row for each noun."""
        values = np.zeros((len(rows), len(names)), np.float32)
        for batch, places in self._stream(table, rows, ["noun", *names]):
            for at, name in enumerate(names):
                values[places[places >= 0], at] = batch[name].to_numpy()[places >= 0]
        return values

    def _stream(
        self, table: str, rows: np.ndarray, columns: Sequence[str] | None = None
    ) -> Iterator[tuple[pa.RecordBatch, np.ndarray]]:
        """Batches, with the place in `rows` of each of their nouns, or -1."""
        places = np.full(len(self.freq) + 1, -1, np.int32)
        places[rows] = np.arange(len(rows))
        shown = {"unit": " rows", "unit_scale": True, "delay": 3, "leave": False, "disable": None}
        with tqdm(desc=f"Reading {table}", **shown) as progress:
            for batch in self.run.batches(table, columns):
                yield batch, places.take(self.words.intern_strings(batch["noun"]), mode="clip")
                progress.update(len(batch))


def _matrix(parts: list[Any], shape: tuple[int, int]) -> csr_array:
    if not parts:
        return csr_array(shape, dtype=np.float32)
    rows, columns, counts = map(np.concatenate, zip(*parts, strict=True))
    parts.clear()
    return csr_array((counts.astype(np.float32, copy=False), (rows, columns)), shape=shape)


@dataclass
class Evidence:
    """Some nouns of a corpus, with all that a method reads about them."""

    nouns: pa.Array
    freq: np.ndarray
    counts: csr_array
    collocates: csr_array
    similarities: np.ndarray

    def __getitem__(self, at: np.ndarray) -> "Evidence":
        parts = (self.freq, self.counts, self.collocates, self.similarities)
        return Evidence(self.nouns.take(at), *(part[at] for part in parts))

    def thinned(self, most: int, random: np.random.Generator) -> Self:
        """As if each noun had been seen `most` times at most."""
        freq = np.minimum(self.freq, most)

        def thin(matrix: csr_array) -> csr_array:
            total, kept = (np.repeat(each, np.diff(matrix.indptr)) for each in (self.freq, freq))
            total = np.minimum(total, 10**9 - 1)  # NumPy's limit
            hits = np.minimum(matrix.data.astype(np.int64), total)
            matrix = matrix.copy()
            matrix.data[:] = random.hypergeometric(hits, total - hits, kept)
            matrix.eliminate_zeros()
            return matrix

        return replace(self, freq=freq, counts=thin(self.counts), collocates=thin(self.collocates))
