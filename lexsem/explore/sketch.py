"""Word sketches (Kilgarriff et al. 2004): a word's collocates by relation, and similar nouns.

    sketch("bus", "out/demo").collocates.to_pandas()

Within one relation, let a be the hits of the word with the collocate, w all hits of the word, c all
of the collocate and n all hits. logDice is 14 + log2(2a / (w + c)), PMI is log2(an / wc), and
log-likelihood is G² of the two-by-two table, negative where a is less than expected.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from tqdm import tqdm

from lexsem.corpus.parquet import open_parquet
from lexsem.errors import LexsemError
from lexsem.explore.words import as_lemma, rows_of, unknown_noun
from lexsem.storage import Path
from lexsem.store import Run, open_run

MEASURES = ("logdice", "pmi", "loglikelihood")
# Nouns are compared on the word's most typical collocates, among its commonest.
COMPARED_NOUNS, COMMONEST, TYPICAL = 30_000, 2_000, 300
_SIMILAR = pa.schema({"noun": pa.string(), "similarity": pa.float64(), "freq": pa.int64()})


@dataclass
class Sketch:
    word: str
    freq: int | None  # As a noun. None if the tables lack `nouns`.
    is_noun: bool  # If not, the word fills the other slot, and its collocates are nouns.
    collocates: pa.Table  # relation, collocate, count, and a column for each of MEASURES
    similar: pa.Table  # noun, similarity (0 to 1), freq


class _Totals(NamedTuple):
    relations: np.ndarray  # All hits of each relation.
    collocates: np.ndarray  # All hits of each of the word's (relation, collocate) rows.
    shared: np.ndarray  # Rows of other noun, the word's row that it shares, and its count.


def sketch(
    word: str,
    tables: Path,
    *,
    measure: str = "logdice",
    top: int = 10,
    min_count: int | None = None,
    as_collocate: bool = False,
) -> Sketch:
    """The `top` collocates of each relation. `min_count` is 1, or 3 for PMI, which loves rarities.

    A word that is never a noun, or any with `as_collocate`, gets the nouns that it goes with.
    """
    if measure not in MEASURES:
        raise LexsemError(f"The measure is one of {', '.join(MEASURES)}, not {measure!r}.")
    run, word = open_run(tables), as_lemma(word)
    relations = pa.array([c.name for c in run.step("collocates").settings.contexts])
    nouns = pa.table({"noun": pa.array([], pa.string()), "freq": pa.array([], pa.int64())})
    if run.has("nouns"):
        nouns = pa.concat_tables(table for uri in run.files("nouns") for table in _groups(uri))
    freq = pc.sum(nouns["freq"].filter(pc.equal(nouns["noun"], word))).as_py()
    own = rows_of(run, "collocates", "collocate" if as_collocate else "noun", [word])
    if not (as_collocate or freq or len(own)):
        as_collocate, own = True, rows_of(run, "collocates", "collocate", [word])
    if not (freq or len(own)):
        raise unknown_noun(run, word)
    slot = "noun" if as_collocate else "collocate"
    own = own.sort_by([("count", "descending"), ("relation", "ascending"), (slot, "ascending")])
    order = [("freq", "descending"), ("noun", "ascending")]
    peers = nouns[:0] if as_collocate else nouns.sort_by(order)[:COMPARED_NOUNS]
    kinds, counts = _places(own["relation"], relations), own["count"].to_numpy().astype(float)
    totals = _totals(run, slot, own[slot], kinds, relations, peers["noun"])
    of_word = np.bincount(kinds, counts, len(relations))[kinds]
    scores = association(counts, of_word, totals.collocates, totals.relations[kinds])
    common = np.flatnonzero(counts >= (min_count or (3 if measure == "pmi" else 1)))
    ranked = common[np.lexsort((-scores[measure][common], kinds[common]))]
    best = ranked[np.arange(len(ranked)) - kinds[ranked].searchsorted(kinds[ranked]) < top]
    columns = {"relation": own["relation"], "collocate": own[slot], "count": own["count"]}
    similar = _similar(word, freq or 0, counts, totals, peers)[:top]
    freq = (freq or 0) if run.has("nouns") else None
    return Sketch(word, freq, not as_collocate, pa.table(columns | scores).take(best), similar)


def association(a: np.ndarray, w: np.ndarray, c: np.ndarray, n: np.ndarray) -> dict[str, Any]:
    observed = np.array([a, w - a, c - a, n - w - c + a])
    expected = np.array([w * c, w * (n - c), (n - w) * c, (n - w) * (n - c)]) / n
    ratios = np.divide(observed, expected, out=np.ones(observed.shape), where=observed > 0)
    pmi = np.log2(ratios[0])
    g2 = np.copysign(2 * np.sum(observed * np.log(ratios), axis=0), pmi)
    return {"logdice": 14 + np.log2(2 * a / (w + c)), "pmi": pmi, "loglikelihood": g2}


def _similar(
    word: str, freq: int, counts: np.ndarray, totals: _Totals, peers: pa.Table
) -> pa.Table:
    """How much of the word's association with its typical collocates each other noun matches."""
    if not len(totals.shared):
        return _SIMILAR.empty_table()

    def strength(count: np.ndarray, noun_freq: Any, rows: Any) -> np.ndarray:
        return np.sqrt(count / (noun_freq + totals.collocates[rows]))

    own = strength(counts, freq, slice(None))[:COMMONEST]
    own[np.argsort(-own, kind="stable")[TYPICAL:]] = 0
    nouns, rows, shared = totals.shared.T
    overlap = np.minimum(strength(shared, peers["freq"].to_numpy()[nouns], rows), own[rows])
    similarity = np.bincount(nouns, overlap, len(peers)) / own.sum()
    # A far more frequent noun has met every collocate by chance.
    similarity *= np.minimum(freq / peers["freq"].to_numpy(), 1) ** 0.1
    table = pa.table([peers["noun"], similarity, peers["freq"]], _SIMILAR)
    table = table.filter(pc.and_(pc.not_equal(peers["noun"], word), pa.array(similarity > 0)))
    return table.sort_by([("similarity", "descending")])


def _totals(
    run: Run, slot: str, words: Any, kinds: np.ndarray, relations: pa.Array, peers: Any
) -> _Totals:
    """One pass over the table, a file a thread."""
    distinct = words.combine_chunks().dictionary_encode()
    row_of = np.full((len(distinct.dictionary) + 1, len(relations)), -1, np.int32)
    row_of[distinct.indices.to_numpy(), kinds] = np.arange(len(kinds))

    def read(uri: str) -> _Totals:
        by_relation, by_row, shared = np.zeros(len(relations)), np.zeros(len(kinds) + 1), []
        for group in _groups(uri, ("noun", "relation", "collocate")):
            kind, count = _places(group["relation"], relations), group["count"].to_numpy()
            rows = row_of[_places(group[slot], distinct.dictionary), kind]
            by_relation += np.bincount(kind, count, len(by_relation))
            by_row += np.bincount(rows + 1, count, len(by_row))
            nouns = _places(group["noun"], peers)
            at = np.flatnonzero((nouns >= 0) & (rows >= 0) & (rows < COMMONEST))
            shared.append(np.c_[nouns[at], rows[at], count[at]])
        return _Totals(by_relation, by_row[1:], np.vstack([np.empty((0, 3), np.int64), *shared]))

    by_relation, by_row, shared = np.zeros(len(relations)), np.zeros(len(kinds)), []
    for part in _each_file(read, run.files("collocates")):
        by_relation, by_row = by_relation + part.relations, by_row + part.collocates
        shared.append(part.shared)
    return _Totals(by_relation, by_row, np.vstack(shared))


def _each_file(read: Callable[[str], _Totals], uris: list[str]) -> Iterator[_Totals]:
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        shown: dict[str, Any] = {"unit": "file", "delay": 2, "leave": False, "disable": None}
        yield from tqdm(pool.map(read, uris), "Reading collocates", len(uris), **shown)


def _groups(uri: str, dictionaries: tuple[str, ...] = ()) -> Iterator[pa.Table]:
    with open_parquet(uri, dictionaries) as file:
        for group in range(file.num_row_groups):
            yield file.read_row_group(group, use_threads=False)


def _places(column: pa.ChunkedArray, among: Any) -> np.ndarray:
    """Each value's place in `among`, or -1. Only distinct values are looked up."""
    encoded = column.combine_chunks().dictionary_encode()
    places = pc.index_in(encoded.dictionary, among).fill_null(-1).to_numpy()
    return places[encoded.indices.to_numpy()]
