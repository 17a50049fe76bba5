"""How the corpus uses its nouns and terms. Nothing here depends on a wordnet."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from lexsem.taxonomy.hierarchy import narrow, rows_of, sparse
from lexsem.vectors.collocates import association, expected_shares, fit_axes, read_collocates
from lexsem.vectors.words import WordVectors, centred, unit

# The most frequent terms have corpus evidence. That bounds the index however large the corpus is.
MAX_TERMS = 300_000
REFERENCE_TERMS = 12_000
DIMENSIONS = 128
# Neighbouring words and prepositions say little of what a term is about.
FUNCTION_RELATIONS = ("left", "right", "preposition")

# A pattern is some relations of the collocates table. Those marked True name the class first.
PATTERNS = {
    "is_a": {"is_a": False, "apposition": False, "called": False},
    "such_as": {"such_as": True, "and_other": False},
    "coordination": {"coordination": False},
    "modifies": {"modifies": False},
}
_PATTERN_RELATIONS = [relation for pattern in PATTERNS.values() for relation in pattern]


@dataclass
class Usage:
    """A row for each term, from the most frequent down."""

    terms: pa.Array
    freq: np.ndarray
    profiles: np.ndarray  # the collocates, reduced by an SVD
    topics: np.ndarray  # the mean general vector of the collocates
    patterns: dict[str, csr_array]  # terms x terms: how often the second follows from the first


def read_usage(
    nouns: pa.Table, collocates: Iterable[pa.RecordBatch], general: WordVectors
) -> Usage:
    """One pass over the table of collocates."""
    nouns = nouns.sort_by([("freq", "descending"), ("noun", "ascending")])[:MAX_TERMS]
    terms, freq = nouns["noun"].combine_chunks(), nouns["freq"].to_numpy()
    hits: list[pa.RecordBatch] = []
    found = read_collocates(_noting_patterns(collocates, hits.append), terms, freq)
    profiles = np.zeros((len(terms), 1), np.float32)
    topics = np.zeros((len(terms), general.dimensions), np.float32)
    if found.counts.nnz:
        weighted = association(found.counts, expected_shares(found.counts))
        profiles = weighted @ fit_axes(weighted[:REFERENCE_TERMS], DIMENSIONS)
        profiles = centred(profiles, unit(profiles[:REFERENCE_TERMS]).mean(0))
        words = found.words.dictionary_encode()
        has_content = ~np.isin(found.relations.to_numpy(zero_copy_only=False), FUNCTION_RELATIONS)
        columns = np.arange(len(words))
        shape = len(words), len(words.dictionary)
        by_word = weighted @ sparse(columns, words.indices.to_numpy(), has_content * 1.0, *shape)
        topics = unit(by_word @ general.lookup(words.dictionary.to_pylist(), compose=False)[0])
    return Usage(terms, freq, profiles, topics, _patterns(hits, terms))


def _noting_patterns(
    batches: Iterable[pa.RecordBatch], note: Callable[[pa.RecordBatch], None]
) -> Iterator[pa.RecordBatch]:
    """The vectors ignore rare collocates, but one hit of a pattern may be the best evidence."""
    wanted = pa.array(_PATTERN_RELATIONS)
    for batch in batches:
        note(batch.filter(pc.is_in(batch["relation"], wanted)))
        yield batch


def _patterns(hits: list[pa.RecordBatch], terms: pa.Array) -> dict[str, csr_array]:
    size = len(terms)
    patterns = dict.fromkeys(PATTERNS, csr_array((size, size), dtype=np.float32))
    if not hits:
        return patterns
    table = pa.Table.from_batches(hits)
    nouns, others, relations = (
        pc.index_in(table[column], values).fill_null(-1).to_numpy()
        for column, values in (
            ("noun", terms),
            ("collocate", terms),
            ("relation", pa.array(_PATTERN_RELATIONS)),
        )
    )
    counts = table["count"].to_numpy() * ((nouns >= 0) & (others >= 0) & (nouns != others))
    for name, pattern in PATTERNS.items():
        for relation, is_reversed in pattern.items():
            at = np.flatnonzero(relations == _PATTERN_RELATIONS.index(relation))
            ends = (others[at], nouns[at]) if is_reversed else (nouns[at], others[at])
            patterns[name] = patterns[name] + sparse(*ends, counts[at], size, size)
    return {name: strongest(matrix, 40) for name, matrix in patterns.items()}


def strongest(matrix: csr_array, count: int) -> csr_array:
    """Keep the highest values of each row."""
    rows = rows_of(matrix)
    order = np.lexsort((-matrix.data, rows))
    kept = order[np.arange(len(order)) - matrix.indptr[rows] < count]
    return narrow(sparse(rows[kept], matrix.indices[kept], matrix.data[kept], *matrix.shape))
