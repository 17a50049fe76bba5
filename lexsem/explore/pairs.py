"""The collocates, arranged for look-ups: each relation by noun and by collocate, with its totals.

The job that counts collocates writes this as the table `sketches`. For tables without it, it is
built in memory.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.corpus.index.arrays import as_record, read_records, record_writer
from lexsem.corpus.index.strings import Strings
from lexsem.corpus.parquet import open_parquet
from lexsem.store import Run

if TYPE_CHECKING:
    from lexsem.interning import Interner

FORMAT_VERSION = 1
# Relations with about this many rows together are arranged in one pass, which bounds the memory.
PASS_ROWS = 50_000_000
# A word with this many times more hits as a collocate is a noun only by the tagger's mistakes.
_MOSTLY_COLLOCATE = 5
_SIDES = ("noun", "collocate")
ROWS = pa.schema(
    {"relation": pa.string(), "collocate": pa.string()}
    | dict.fromkeys(("count", "word_total", "collocate_total", "relation_total"), pa.int64())
)


class Side(NamedTuple):
    """The words in one slot of a relation. Word `i` has the pairs `offsets[i]:offsets[i + 1]`."""

    words: np.ndarray  # Ids of strings, ascending.
    totals: np.ndarray  # Each word's hits.
    offsets: np.ndarray
    partners: np.ndarray  # For each pair, the other word's place in the other side.
    counts: np.ndarray

    def pairs_of(self, word: int) -> slice:
        at = self.words.searchsorted(np.int32(word))
        is_here = at < len(self.words) and self.words[at] == word
        return slice(self.offsets[at], self.offsets[at + 1]) if is_here else slice(0, 0)


_TYPES = Side(np.int32, np.int64, np.int64, np.int32, np.uint32)  # type: ignore[arg-type]


class Relation(NamedTuple):
    name: str
    hits: int
    nouns: Side
    collocates: Side


class Pairs:
    def __init__(self, records: Sequence[Mapping[str, pa.Array]]) -> None:
        *relations, last = records
        self.strings = Strings(last["strings"], last["keys"].to_numpy())
        self.norms: np.ndarray = last["norms"].to_numpy()  # Of each noun's `weights`.
        self.relations = [
            Relation(
                record["strings"][0].as_py(),
                record["hits"][0].as_py(),
                *(Side(*(record[f"{s}_{n}"].to_numpy() for n in Side._fields)) for s in _SIDES),
            )
            for record in relations
        ]

    def rows(self, word: str, as_collocate: bool = False, min_count: int = 1) -> pa.Table:
        """A noun's ROWS. With `as_collocate`, those of a collocate, whose partners are nouns."""
        tables, found = [ROWS.empty_table()], self.strings.find(word)
        for relation in self.relations if found is not None else ():
            own, other = (relation.nouns, relation.collocates)[:: -1 if as_collocate else 1]
            pairs = own.pairs_of(found or 0)
            kept = own.counts[pairs] >= min_count
            counts, partners = own.counts[pairs][kept], own.partners[pairs][kept]
            columns = [
                pa.repeat(relation.name, len(counts)),
                self.strings.values.take(other.words[partners]),
                counts.astype(np.int64),
                np.full(len(counts), own.counts[pairs].sum(), np.int64),
                other.totals[partners],
                np.full(len(counts), relation.hits),
            ]
            tables.append(pa.table(columns, ROWS))
        return pa.concat_tables(tables).combine_chunks()

    def count(self, noun: str, relation: str, collocate: str) -> int:
        first, second = self.strings.find(noun), self.strings.find(collocate)
        found = next((each for each in self.relations if each.name == relation), None)
        if first is None or second is None or not found:
            return 0
        pairs = found.nouns.pairs_of(first)
        is_it = found.collocates.words[found.nouns.partners[pairs]] == second
        return int(found.nouns.counts[pairs][is_it].sum())

    def hits(self, word: str, as_collocate: bool = False) -> int:
        if (found := self.strings.find(word)) is None:
            return 0
        sides = (each.collocates if as_collocate else each.nouns for each in self.relations)
        return sum(int(side.counts[side.pairs_of(found)].sum()) for side in sides)

    def is_seldom_a_noun(self, noun: str, collocate: str) -> bool:
        """Of a word that has these two names."""
        return self.hits(collocate, True) > _MOSTLY_COLLOCATE * self.hits(noun)

    def with_totals(self, rows: pa.Table, as_collocate: bool, share: float) -> pa.Table:
        """ROWS from the relation, collocate and count of a word's hits in a part of the corpus.

        The totals of its collocates are those of the whole corpus, times the part's `share` of it.
        """
        words, tables = self.strings.find_all(rows["collocate"].combine_chunks()), []
        for relation in self.relations:
            kept = pc.equal(rows["relation"], relation.name).to_numpy()
            if len(own := rows.filter(kept)):
                other = relation.nouns if as_collocate else relation.collocates
                counts, places = own["count"].to_numpy(), other.words.searchsorted(words[kept])
                totals = np.maximum(np.rint(other.totals.take(places, mode="clip") * share), counts)
                hits = max(relation.hits * share, np.max(counts.sum() + totals - counts))
                more = np.broadcast_arrays(counts.sum(), totals, np.ceil(hits))
                columns = [*own.select(ROWS.names[:3]).columns, *np.array(more, np.int64)]
                tables.append(pa.table(columns, ROWS))
        return pa.concat_tables([ROWS.empty_table(), *tables])


def weights(
    counts: np.ndarray, noun_totals: np.ndarray, collocate_totals: np.ndarray, hits: int
) -> np.ndarray:
    """How much each pair says of its noun: positive PMI, discounted where it rests on few hits."""
    counts, totals = counts.astype(np.float32), collocate_totals.astype(np.float32)
    pmi = np.log(counts * hits / (noun_totals.astype(np.float32) * totals))
    return np.maximum(pmi, 0) * counts / (counts + 1) * totals / (totals + 10)


def open_pairs(run: Run) -> Pairs:
    if run.has("sketches"):
        return _opened(run.files("sketches")[0])
    return _built(tuple(run.files("collocates")), tuple(run.step("collocates").hits.items()))


@lru_cache(1)
def _opened(uri: str) -> Pairs:
    return Pairs(read_records(uri, FORMAT_VERSION, "Make it again with `lexsem collocates`."))


@lru_cache(1)
def _built(files: tuple[str, ...], hits: tuple[tuple[str, int], ...]) -> Pairs:
    records = _records(files, dict(hits))
    return Pairs([{name: each[name].values for name in each.schema.names} for each in records])


def write_pairs(files: Sequence[str], hits: Mapping[str, int], uri: str) -> None:
    """`files` are the table collocates, and `hits` has the total of each relation, in order."""
    with record_writer(uri, _record({}).schema, FORMAT_VERSION) as writer:
        for record in _records(files, hits):
            writer.write_batch(record)


def _record(arrays: Mapping[str, np.ndarray | pa.Array]) -> pa.RecordBatch:
    """A relation, with its name as `strings`, or last of all what the relations share."""
    types = {f"{s}_{name}": kind for s in _SIDES for name, kind in _TYPES._asdict().items()}
    types |= {"hits": np.int64, "keys": np.uint64, "norms": np.float32}
    numbers = {name: np.asarray(arrays.get(name, ()), kind) for name, kind in types.items()}
    return as_record(numbers | {"strings": arrays.get("strings", pa.array([], pa.string()))})


def _records(files: Sequence[str], hits: Mapping[str, int]) -> Iterator[pa.RecordBatch]:
    from scipy import sparse

    from lexsem.interning import Interner

    words, squares = Interner(), np.zeros(0)
    for names in _passes(files, hits):
        pieces = _read(files, names, words)
        squares = np.pad(squares, (0, len(words) - len(squares)))
        for name in names:
            nouns, collocates, counts = np.hstack([np.empty((3, 0), np.uint32), *pieces.pop(0)])
            (nouns, rows), (collocates, columns) = (_compact(ids) for ids in (nouns, collocates))
            matrix = sparse.csr_array((counts, (rows, columns)), (len(nouns), len(collocates)))
            totals = [np.bincount(at, counts).astype(np.int64) for at in (rows, columns)]
            weighted = weights(counts, totals[0][rows], totals[1][columns], hits[name])
            squares[nouns] += np.bincount(rows, weighted**2)
            arrays = {"strings": pa.array([name]), "hits": np.array([hits[name]])}
            sides = zip(_SIDES, (nouns, collocates), totals, (matrix, matrix.tocsc()), strict=True)
            for slot, ids, sums, pairs in sides:
                side = Side(ids, sums, pairs.indptr, pairs.indices, pairs.data)
                arrays |= {f"{slot}_{field}": array for field, array in side._asdict().items()}
            yield _record(arrays)
    strings = Strings.of(words.values().cast(pa.string()))
    yield _record({"strings": strings.values, "keys": strings.keys, "norms": np.sqrt(squares)})


def _passes(files: Sequence[str], hits: Mapping[str, int]) -> list[list[str]]:
    """The relations in runs. A relation's share of the hits stands for its share of the rows."""
    rows, passes = 0, dict[int, list[str]]()
    for uri in files:
        with open_parquet(uri) as file:
            rows += file.metadata.num_rows
    for name, done in zip(hits, accumulate(hits.values()), strict=True):
        passes.setdefault(done * rows // max(sum(hits.values()), 1) // PASS_ROWS, []).append(name)
    return list(passes.values())


def _read(files: Sequence[str], names: list[str], words: "Interner") -> list[list[np.ndarray]]:
    """For each relation, pieces whose three rows are nouns, collocates and counts."""
    pieces: list[list[np.ndarray]] = [[] for _ in names]
    for uri in files:
        with open_parquet(uri, (*_SIDES, "relation")) as file:
            for group in range(file.num_row_groups):
                rows = file.read_row_group(group, use_threads=False)
                noun, relation, collocate, count = (c.combine_chunks() for c in rows.columns[:4])
                ids = [words.intern_strings(c.dictionary)[c.indices] for c in (noun, collocate)]
                numbers = np.array([*ids, count], np.uint32)
                places = pc.index_in(relation.dictionary, pa.array(names)).fill_null(-1)
                kinds = places.to_numpy().astype(np.int16)[relation.indices]
                order = np.argsort(kinds, kind="stable")
                cuts = kinds[order].searchsorted(np.arange(len(names)))
                for own, piece in zip(pieces, np.split(order, cuts)[1:], strict=True):
                    own.append(numbers[:, piece])
    return pieces


def _compact(ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct ids, and the place of each id among them."""
    is_used = np.bincount(ids) > 0
    return np.flatnonzero(is_used), (np.cumsum(is_used, dtype=np.int32) - 1)[ids]
