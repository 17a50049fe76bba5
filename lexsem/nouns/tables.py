"""What the tables say about chosen nouns, read as a stream into sparse matrices."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array
from tqdm import tqdm

from lexsem.errors import LexsemError, TooLittleData
from lexsem.interning import Interner
from lexsem.nouns.records import Queries
from lexsem.storage import Path
from lexsem.store import open_run
from lexsem.terms.resolver import Resolver
from lexsem.vectors.collocates import COLLOCATE_RARITY

# Counts held at once, from one pass over the tables, and nouns made into features at once.
PASS_COUNTS, PART_NOUNS = 100_000_000, 40_000
READ_TABLES = ("counts", "collocates", "terms")


@dataclass
class NounCounts:
    """Some nouns of a corpus, with their counts in contexts and with collocates."""

    nouns: pa.Array
    freq: np.ndarray
    contexts: csr_array
    collocates: csr_array

    def __getitem__(self, at: np.ndarray) -> "NounCounts":
        return NounCounts(
            self.nouns.take(at), self.freq[at], self.contexts[at], self.collocates[at]
        )

    def parts(self, start: int = 0) -> Iterator["NounCounts"]:
        for first in range(start, len(self.freq), PART_NOUNS):
            yield self[np.arange(first, min(first + PART_NOUNS, len(self.freq)))]

    def thinned(self, most: int, random: np.random.Generator) -> Self:
        """With the contexts that each noun would have, had it been seen `most` times at most."""
        freq = np.minimum(self.freq, most)

        def thin(matrix: csr_array) -> csr_array:
            total, kept = (np.repeat(each, np.diff(matrix.indptr)) for each in (self.freq, freq))
            total = np.minimum(total, 10**9 - 1)  # NumPy's limit
            hits = np.minimum(matrix.data.astype(np.int64), total)
            matrix = matrix.copy()
            matrix.data[:] = random.hypergeometric(hits, total - hits, kept)
            matrix.eliminate_zeros()
            return matrix

        return replace(self, freq=freq, contexts=thin(self.contexts))


class NounTables:
    """A folder of tables. A noun's row is its rank, from the most frequent down."""

    def __init__(self, tables: Path, pieces: Collection[str] = ()) -> None:
        """`pieces` are entries even if they only occur as pieces of terms."""
        self._pieces = pa.array(list(pieces), pa.string())
        self.folder, self.run = str(tables), open_run(tables)
        table = self.run.table("nouns").sort_by([("freq", "descending"), ("noun", "ascending")])
        self.nouns = table["noun"].combine_chunks().cast(pa.string())
        self.freq = table["freq"].to_numpy().astype(np.int64)
        # Nouns come first, so a word's id is its row if it has one.
        self.words = Interner()
        self.words.intern_strings(self.nouns)

    @property
    def fingerprint(self) -> str:
        """Of the text that was counted."""
        return self.run.step("counts").corpus

    @cached_property
    def is_entry(self) -> np.ndarray:
        """Which nouns belong in a lexicon. They have a letter, start with one or a digit, and
        are not just pieces of terms, as "mellitus" is."""
        is_whole = pc.or_(
            self._of_terms("entry", pa.scalar(True)), pc.is_in(self.nouns, self._pieces)
        )
        return self._is_word & is_whole.to_numpy(zero_copy_only=False)

    @cached_property
    def _is_word(self) -> np.ndarray:
        found = pc.match_substring_regex(self.nouns, r"^(\pL|\pN.*\pL)")
        return found.to_numpy(zero_copy_only=False)

    def pieces_among(self, typed: Sequence[str]) -> list[str]:
        """The nouns of these terms that would be no entries, had a user not named them."""
        if not typed or self._terms is None:
            return []
        nouns = sorted({noun for noun in self.resolver.resolve_all(typed) if noun})
        is_whole = self._of_terms("entry", pa.scalar(True)).take(self.rows(nouns)).to_pylist()
        return [noun for noun, whole in zip(nouns, is_whole, strict=True) if not whole]

    @cached_property
    def forms(self) -> pa.Array:
        """Each noun as it is most often written."""
        return self._of_terms("form", self.nouns)

    @cached_property
    def spelt_out(self) -> pa.Array:
        """Each noun, or for an acronym the term that the corpus says it stands for."""
        long_forms = self._of_terms("long_form", self.nouns)
        return pc.if_else(pc.equal(long_forms, ""), self.nouns, long_forms)

    def _of_terms(self, column: str, default: pa.Array | pa.Scalar) -> pa.Array:
        if self._terms is None:
            return default if isinstance(default, pa.Array) else pa.repeat(default, len(self.nouns))
        return pc.coalesce(self._terms[column].combine_chunks().cast(default.type), default)

    @cached_property
    def _terms(self) -> pa.Table | None:
        """The table of terms, if they were counted, with a row for each noun."""
        if not (self.run.has("terms") and self.run.step("terms").corpus == self.fingerprint):
            return None
        terms = self.run.table("terms", ["term", "form", "long_form", "entry"])
        return terms.take(pc.index_in(self.nouns, terms["term"].combine_chunks().cast(pa.string())))

    @cached_property
    def entries(self) -> np.ndarray:
        """The rows of the lexicon's entries, by frequency. A name never comes before the common
        noun that it looks like, since programs that ignore case take the first of the two."""
        if not self.is_entry.any():
            raise TooLittleData(
                f"{self.folder} has no nouns, so there is no lexicon to make. Check with"
                " `lexsem inspect` that the corpus is English text, or has Penn's noun tags."
            )
        rows = np.flatnonzero(self.is_entry)
        common = self.words.find_strings(pc.utf8_lower(self.nouns.take(rows)))
        places = np.where((common > rows) & (common < len(self.freq)), common + 0.5, rows)
        return rows[np.argsort(places, kind="stable")]

    @cached_property
    def resolver(self) -> Resolver:
        return Resolver(self.nouns.filter(self._is_word), self.freq[self._is_word])

    def queries(self, table: str) -> list[Queries]:
        """The contexts of `counts`, or the relations of `collocates`."""
        return [
            Queries(name=context.name, group=context.group, queries=list(context.queries))
            for context in self.run.step(table).settings.contexts
        ]

    def require(self, table: str, wanted: Sequence[Queries]) -> None:
        """Refuse tables that were not counted with the queries that a model was trained on."""
        have = {context["name"]: context["queries"] for context in self.queries(table)}
        if other := [c["name"] for c in wanted if have.get(c["name"]) != c["queries"]]:
            raise LexsemError(
                f"{self.folder}/{table} was made from other contexts than the model: "
                f"{len(other)} are missing or differ, such as {', '.join(other[:3])}. "
                "Train on these tables, or count again with the model's contexts."
            )

    def rows(self, nouns: Sequence[str] | pa.Array) -> np.ndarray:
        """Each noun's row, or -1 if the corpus lacks it."""
        ids = self.words.intern_strings(pa.array(nouns, pa.string()))
        return np.where(ids < len(self.freq), ids, -1)

    def peers(
        self, rows: np.ndarray, count: int, taken: np.ndarray, random: np.random.Generator
    ) -> np.ndarray:
        """Up to `count` random entries about as frequent as `rows`, and none of `taken`."""
        draws = 20 * count
        ranks = (random.choice(rows, draws) + 100) * random.lognormal(0, 0.5, draws) - 100
        ranks = np.abs(ranks).astype(np.int64) % len(self.freq)
        ranks = ranks[self.is_entry[ranks] & ~np.isin(ranks, taken)]
        return ranks[np.sort(np.unique(ranks, return_index=True)[1])][:count]

    def passes(self, rows: np.ndarray, first: int = 0) -> list[np.ndarray]:
        """`rows` in groups whose counts fit in memory. The `first` rows stay together."""
        # A generous guess at each noun's number of distinct counts.
        sizes = np.minimum(4 * self.freq[rows] ** 0.95, 2 * COLLOCATE_RARITY) + 5
        cuts = np.flatnonzero(np.diff(sizes.cumsum() // PASS_COUNTS)) + 1
        return np.split(rows, cuts[cuts >= first])

    def read(
        self, rows: np.ndarray, contexts: Sequence[Queries], relations: Sequence[Queries] = ()
    ) -> NounCounts:
        """`rows` are distinct. A collocate's column is its id in `words` times the number of
        relations, plus its relation's place."""
        return NounCounts(
            self.nouns.take(rows),
            self.freq[rows],
            self._contexts(rows, pa.array([c["name"] for c in contexts], pa.string())),
            self._collocates(rows, pa.array([r["name"] for r in relations], pa.string())),
        )

    def _contexts(self, rows: np.ndarray, names: pa.Array) -> csr_array:
        parts = []
        for batch, places in self._stream("counts", rows):
            columns = pc.index_in(batch["context"], names).fill_null(-1).to_numpy()
            keep = (places >= 0) & (columns >= 0)
            parts.append((places[keep], columns[keep], batch["count"].to_numpy()[keep]))
        return _matrix(parts, (len(rows), len(names)))

    def _collocates(self, rows: np.ndarray, names: pa.Array) -> csr_array:
        least, parts = self.freq[rows] / COLLOCATE_RARITY, []
        for batch, places in self._stream("collocates", rows) if len(names) else ():
            kinds = pc.index_in(batch["relation"], names).fill_null(-1).to_numpy()
            counts = batch["count"].to_numpy()
            keep = np.flatnonzero((places >= 0) & (kinds >= 0) & (counts >= least[places]))
            words = self.words.intern_strings(batch["collocate"].take(keep))
            small = len(self.words) * len(names) < 1 << 31
            columns = words.astype(np.int32 if small else np.int64) * len(names) + kinds[keep]
            parts.append((places[keep], columns, counts[keep].astype(np.float32)))
        return _matrix(parts, (len(rows), len(self.words) * len(names)))

    def similarity_columns(self) -> list[str]:
        schema = next(self.run.batches("noun_similarities")).schema
        return [name for name in schema.names if name.startswith("sim_")]

    def similarities(self, rows: np.ndarray, names: Sequence[str]) -> np.ndarray:
        if missing := set(names) - set(self.similarity_columns()):
            raise LexsemError(f"{self.folder}/noun_similarities lacks {min(missing)}. Remake it.")
        values = np.zeros((len(rows), len(names)), np.float32)
        for batch, places in self._stream("noun_similarities", rows, ["noun", *names]):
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
