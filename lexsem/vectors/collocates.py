"""Dense vectors for nouns and terms from the table of collocates: association scores, then an SVD.

The table is streamed and each noun's row is bounded, so memory follows the vocabulary and not the
size of the corpus.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from lexsem.errors import TooLittleData
from lexsem.interning import Interner
from lexsem.vectors.words import WordVectors, centred, reciprocal, unit

# A collocate counts if it is seen once in this many of a noun's tokens. That bounds each noun's
# row however large the corpus is.
COLLOCATE_RARITY = 3000
MAX_COLLOCATES = 150_000
# The axes are fitted on this many of the most frequent nouns. The others are projected onto them.
REFERENCE_NOUNS = 12_000
DIMENSIONS = 100


@dataclass
class Collocates:
    counts: csr_array  # a row a noun, and a column a pair of relation and word
    relations: pa.Array  # of each column
    words: pa.Array


def read_collocates(
    batches: Iterable[pa.RecordBatch], nouns: pa.Array, freq: np.ndarray
) -> Collocates:
    """The counts of these distinct nouns, with the collocates that most of them share."""
    rows_of, relations, words = Interner(), Interner(), Interner()
    rows_of.intern_strings(nouns)
    least = np.append(np.asarray(freq) / COLLOCATE_RARITY, np.inf)  # Other nouns get row -1.
    parts = [(np.empty(0, np.int32),) * 3 + (np.empty(0, np.float32),)]
    for batch in batches:
        rows, counts = rows_of.find_strings(batch["noun"]), batch["count"].to_numpy()
        kept = np.flatnonzero(counts >= least[rows])
        word_ids = words.intern_strings(batch["collocate"].take(kept))
        relation_ids = relations.intern_strings(batch["relation"].take(kept))
        parts.append((rows[kept], word_ids, relation_ids, counts[kept].astype(np.float32)))
    rows, word_ids, relation_ids, counts = map(np.concatenate, zip(*parts, strict=True))
    parts.clear()
    keys = word_ids.astype(np.int64) * len(relations) + relation_ids
    nouns_with = np.bincount(keys)
    shared = np.flatnonzero(nouns_with >= 2)
    if len(shared) > MAX_COLLOCATES:  # Ties go together, so the order of the table does not matter.
        shared = shared[nouns_with[shared] > np.sort(nouns_with[shared])[-MAX_COLLOCATES - 1]]
    shared_words, shared_relations = np.divmod(shared, max(len(relations), 1))
    names = pa.table(
        {
            "relation": relations.values().take(shared_relations).cast(pa.string()),
            "word": words.values().take(shared_words).cast(pa.string()),
            "key": shared,
        }
    ).sort_by([("relation", "ascending"), ("word", "ascending")])
    columns = np.full(len(nouns_with), -1, np.int32)
    columns[names["key"].to_numpy()] = np.arange(len(shared))
    kept = (columns := columns[keys]) >= 0
    matrix = csr_array((counts[kept], (rows[kept], columns[kept])), (len(nouns), len(shared)))
    return Collocates(matrix, names["relation"].combine_chunks(), names["word"].combine_chunks())


def expected_shares(counts: csr_array) -> np.ndarray:
    """Each column's share of all counts, flattened so that rare columns do not dominate."""
    smoothed = (counts.sum(0, dtype=np.float64) + 1) ** 0.75
    return (smoothed / smoothed.sum()).astype(np.float32)


def association(counts: csr_array, shares: np.ndarray) -> csr_array:
    """log(1 + observed / expected), a smooth PPMI, discounted for small counts. Unit rows."""
    totals = np.repeat(counts.sum(1), np.diff(counts.indptr))
    values = np.log1p(counts.data / (totals * shares[counts.indices]))
    values *= counts.data / (counts.data + 1)
    return unit_rows(csr_array((values, counts.indices, counts.indptr), counts.shape))


def unit_rows(matrix: csr_array) -> csr_array:
    """Scale the rows of a sparse matrix to length 1, in place."""
    squares = csr_array((matrix.data**2, matrix.indices, matrix.indptr), matrix.shape)
    matrix.data *= np.repeat(reciprocal(np.sqrt(squares.sum(1))), np.diff(matrix.indptr))
    return matrix


def fit_axes(weighted: csr_array, dimensions: int, seed: int = 0) -> np.ndarray:
    """The leading right singular vectors as columns, with the strongest damped a little.

    This is a randomised SVD that factorises only the short side. scikit-learn's also factorises
    the side of the collocates at each pass, which takes most of its time.
    """
    rank = min(dimensions, *weighted.shape)
    width = min(rank + 20, weighted.shape[0])
    basis = np.random.default_rng(seed).standard_normal((weighted.shape[0], width), np.float32)
    for _ in range(2):
        basis = np.linalg.qr(weighted @ (weighted.T @ basis))[0]
    projected = weighted.T @ basis
    squares, rotation = np.linalg.eigh((projected.T @ projected).astype(np.float64))
    values = np.sqrt(np.maximum(squares[::-1][:rank], 0))
    scales = np.where(values > 1e-3 * values[0], np.maximum(values, 1e-9) ** -1.2, 0)
    return projected @ (rotation[:, ::-1][:, :rank] * scales).astype(np.float32)


def corpus_vectors(
    batches: Iterable[pa.RecordBatch],
    nouns: pa.Array,
    freq: np.ndarray,
    dimensions: int = DIMENSIONS,
    seed: int = 0,
) -> WordVectors:
    """Centred unit vectors for `nouns`, most frequent first. One with no collocates gets zeros."""
    counts = read_collocates(batches, nouns, freq).counts
    if counts.shape[1] < 2:
        raise TooLittleData("The corpus has too few collocates for vectors. Count a larger one.")
    weighted = association(counts, expected_shares(counts))
    profiles = weighted @ fit_axes(weighted[:REFERENCE_NOUNS], dimensions, seed)
    centre = unit(profiles[:REFERENCE_NOUNS]).mean(0)
    return WordVectors(nouns.to_pylist(), centred(profiles, centre))
