"""What the corpus tables say about words and pairs of words.

The columns, for each context C of `features` and each relation R of `collocates`:

    word1_freq, word1_context_C     the word's row of `features`; zeros if it is no noun there
    word1_with_R, word1_as_R        its hits in R as the noun, and as the collocate
    word2_...                       the same
    pattern_R, reversed_R           hits with word1 as the noun and word2 as the collocate,
                                    and the other way round
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.explore.pairs import open_pairs
from lexsem.store import Run
from lexsem.terms.resolver import Resolver

_FEW_WORDS = 200  # up to here, looking each word up beats a pass over the tables


@dataclass(frozen=True)
class CountColumns:
    """Which columns the tables give."""

    contexts: Sequence[str]
    relations: Sequence[str]

    @classmethod
    def of(cls, run: Run) -> "CountColumns":
        contexts, relations = (
            [context.name for context in run.step(table).settings.contexts]
            for table in ("features", "collocates")
        )
        return cls(contexts, relations)

    @property
    def word_columns(self) -> list[str]:
        hits = (f"{role}_{relation}" for role in ("with", "as") for relation in self.relations)
        return ["freq", *(f"context_{context}" for context in self.contexts), *hits]

    @property
    def pair_columns(self) -> list[str]:
        return [f"{way}_{name}" for way in ("pattern", "reversed") for name in self.relations]


@dataclass
class PairCounts:
    header: CountColumns
    words: np.ndarray  # words x word_columns
    pairs: np.ndarray  # pairs x pair_columns

    @property
    def hits(self) -> np.ndarray:
        """Words x (as the noun, as the collocate) x relations."""
        return self.words[:, 1 + len(self.header.contexts) :].reshape(len(self.words), 2, -1)

    def hits_together(self, pair: int) -> dict[str, int]:
        named = zip(self.header.pair_columns, self.pairs[pair].tolist(), strict=True)
        return {name: int(count) for name, count in named if count}

    @property
    def in_corpus(self) -> np.ndarray:
        return np.count_nonzero(self.words, axis=1) > 0


def gather(run: Run, words: Sequence[str], first: np.ndarray, second: np.ndarray) -> PairCounts:
    """Join the tables to the pairs `words[first[i]]`, `words[second[i]]`."""
    spelled = pa.array(as_counted(run, words), pa.string()).dictionary_encode()
    header, wanted, places = CountColumns.of(run), spelled.dictionary, spelled.indices.to_numpy()
    first, second, size = places[first], places[second], len(wanted)
    by_word = np.zeros((size, len(header.word_columns)), np.float32)
    is_wanted = pc.field("noun").isin(wanted) if size <= _FEW_WORDS else None
    for batch in run.batches("features", ["noun", "freq", *header.contexts], is_wanted):
        rows = _places(batch["noun"], wanted)
        found = batch.drop_columns("noun").filter(rows >= 0)
        for at, column in enumerate(found.columns):
            by_word[rows[rows >= 0], at] = column.to_numpy()

    relations = len(header.relations)
    keys, key_of = np.unique(first.astype(np.int64) * size + second, return_inverse=True)
    hits = np.zeros((size, 2, relations))
    patterns = np.zeros((len(keys), 2, relations), np.float32)
    for nouns, relation, collocates, counts in _collocates(run, header, wanted):
        for role, (own, other) in enumerate([(nouns, collocates), (collocates, nouns)]):
            np.add.at(hits[:, role], (own[own >= 0], relation[own >= 0]), counts[own >= 0])
            both = np.flatnonzero((own >= 0) & (other >= 0))
            key = own[both] * size + other[both]
            at = np.minimum(keys.searchsorted(key), len(keys) - 1)
            both, at = both[keys[at] == key], at[keys[at] == key]
            patterns[at, role, relation[both]] = counts[both]
    by_word[:, 1 + len(header.contexts) :] = hits.reshape(size, -1)
    return PairCounts(header, by_word[places], patterns.reshape(len(keys), -1)[key_of])


def _collocates(
    run: Run, header: CountColumns, wanted: pa.Array
) -> Iterator[tuple[np.ndarray, ...]]:
    """Rows as places in `wanted` and in the header, a few million at a time."""
    relations, rows = pa.array(header.relations), 0
    waiting: list[pa.RecordBatch] = []

    def numbered() -> tuple[np.ndarray, ...]:
        table = pa.Table.from_batches(waiting)
        return (
            _places(table["noun"], wanted),
            _places(table["relation"], relations),
            _places(table["collocate"], wanted),
            table["count"].to_numpy().astype(float),
        )

    is_quick = len(wanted) <= _FEW_WORDS and run.has("sketches")
    # Each look-up hashes `wanted` anew, so small batches would be slow.
    for batch in _looked_up(run, wanted) if is_quick else run.batches("collocates"):
        waiting.append(batch)
        if (rows := rows + len(batch)) >= 1 << 20:
            yield numbered()
            waiting, rows = [], 0
    if waiting:
        yield numbered()


def _looked_up(run: Run, wanted: pa.Array) -> Iterator[pa.RecordBatch]:
    """The rows of `collocates` that have one of these words on either side, each once."""
    pairs = open_pairs(run)
    for word in wanted.to_pylist():
        own, converse = pairs.rows(word), pairs.rows(word, as_collocate=True)
        converse = converse.filter(pc.invert(pc.is_in(converse["collocate"], wanted)))
        converse = converse.rename_columns({"collocate": "noun"})
        for rows, side in ((own, "noun"), (converse, "collocate")):
            named = rows.append_column(side, pa.repeat(word, len(rows)))
            yield from named.select(["noun", "relation", "collocate", "count"]).to_batches()


def as_counted(run: Run, words: Sequence[str]) -> list[str]:
    """Terms as the tables spell them. A single word stays, since it may be no noun."""
    terms = [word for word in words if not word.isalnum()]
    if not (terms and run.has("counts") and run.step("counts").settings.terms):
        return list(words)
    nouns = run.table("nouns")
    found = Resolver(nouns["noun"], nouns["freq"]).resolve_all(terms)
    spelling = dict(zip(terms, found, strict=True))
    return [spelling.get(word) or word for word in words]


def _places(values: pa.Array | pa.ChunkedArray, among: pa.Array) -> np.ndarray:
    return pc.index_in(values, among).fill_null(-1).to_numpy().astype(np.int64)


def corpus_features(
    evidence: PairCounts, first: np.ndarray, second: np.ndarray
) -> Iterator[tuple[str, np.ndarray]]:
    """The evidence as a classifier needs it: logarithms, shares and association."""
    header, hits = evidence.header, evidence.hits
    totals = hits.sum(axis=(1, 2))
    by_word = {"hits in the corpus": np.log1p(totals), "frequency": np.log1p(evidence.words[:, 0])}
    for name, column in by_word.items():
        yield f"word2 less word1: {name}", column[second] - column[first]
    for at, context in enumerate(header.contexts, 1):
        if context.startswith("unmarked_"):
            by_word[f"context {context}"] = evidence.words[:, at]
    for at, relation in enumerate(header.relations):
        by_word[f"share of hits with a collocate in {relation}"] = hits[:, 0, at] / (totals + 5)
        by_word[f"share of hits as the collocate in {relation}"] = hits[:, 1, at] / (totals + 5)
    for name, column in by_word.items():
        yield f"word1: {name}", column[first]
        yield f"word2: {name}", column[second]

    patterns = evidence.pairs.reshape(len(first), 2, -1)
    together = patterns.sum(axis=(1, 2))
    yield "hits together", np.log1p(together)
    yield "association", np.log1p(1e7 * together / (totals[first] * totals[second] + 1e4))
    for way, (nouns, collocates) in enumerate([(first, second), (second, first)]):
        for at, relation in enumerate(header.relations):
            name, count = f"{relation}, with word{way + 1} as the noun", patterns[:, way, at]
            expected = hits[nouns, 0, at] * hits[collocates, 1, at]
            yield f"hits in {name}", np.log1p(count)
            yield f"share of hits together in {name}", count / (together + 1)
            yield f"association in {name}", np.log1p(1e5 * count / (expected + 100))
