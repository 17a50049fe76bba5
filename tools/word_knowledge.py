"""Build lexsem/vectors/data/word-knowledge.npz, the general word knowledge in the package.

    lexsem run --input $LEXSEM_DATA/corpus --output general
    python tools/word_knowledge.py $LEXSEM_DATA/vectors.bin general

The pretrained vectors know many words, but mostly by topic. The collocates tell what kind of thing
a noun is, but only of nouns that the corpus has often. Each fills the other's gaps by regression,
and the two are then merged, smoothed and quantised. It takes about two minutes.
"""

import argparse
import re
from collections import Counter

import numpy as np
import xxhash
from scipy.sparse import csr_array

from lexsem.store import open_run
from lexsem.vectors import load_vectors
from lexsem.vectors.collocates import corpus_vectors
from lexsem.vectors.knowledge import FORMAT, PACKAGED, WordKnowledge, ngram_matrix, ngrams_of
from lexsem.vectors.quantised import Quantised
from lexsem.vectors.words import translate, unit

DIMENSIONS = 256
COLLOCATE_WEIGHT = 0.7
# A noun seen this often has collocates that are worth as much as their prediction.
HALF_TRUST = 30
# A noun without a pretrained vector is listed if the corpus has it this often.
MIN_FREQUENCY = 20
NEIGHBOURS, NEIGHBOUR_WEIGHT = 10, 0.6
NGRAMS, NGRAM_DIMENSIONS, NGRAM_PENALTY = 26_000, 128, 1.0
MAX_BYTES = 15_000_000


def whiten(vectors: np.ndarray, fit: np.ndarray, strength: float) -> np.ndarray:
    """Unit rows on the principal axes of the rows `fit`. Strength 1 evens out the variances."""
    centre = vectors[fit].mean(axis=0)
    variances, axes = np.linalg.eigh(np.cov(vectors[fit], rowvar=False))
    scaled = (axes * np.maximum(variances, 1e-9) ** (-strength / 2))[:, ::-1].astype(np.float32)
    return unit((vectors - centre) @ scaled) * vectors.any(axis=1, keepdims=True)


def fuse(pretrained: np.ndarray, collocates: np.ndarray, freq: np.ndarray) -> np.ndarray:
    """One vector a word from two, either of which may be zeros."""
    has_vector = pretrained.any(axis=1)
    pretrained = whiten(pretrained, has_vector & (freq >= 5), 0.7)
    collocates = whiten(collocates, freq >= 20, 0.5)
    trust = (freq / (freq + HALF_TRUST)).astype(np.float32)
    examples = trust * has_vector * (freq >= 10)
    predicted = unit(translate(pretrained, collocates, examples))
    pretrained[~has_vector] = unit(translate(collocates, pretrained, examples)[~has_vector])
    collocates = unit(trust[:, None] * collocates + (0.8 - 0.5 * trust[:, None]) * predicted)
    joined = np.hstack([pretrained, COLLOCATE_WEIGHT * collocates])
    return unit(whiten(joined, freq >= 5, 0.4)[:, :DIMENSIONS])


def smooth(vectors: np.ndarray, anchors: np.ndarray) -> np.ndarray:
    """Move each word towards its nearest anchors. Rare words gain most, as theirs are noisy."""
    means = np.empty_like(vectors)
    for first in range(0, len(vectors), 2000):
        cosines = vectors[first : first + 2000] @ anchors.T
        nearest = np.argpartition(cosines, -NEIGHBOURS, axis=1)[:, -NEIGHBOURS:]
        means[first : first + 2000] = anchors[nearest].mean(axis=1)
    return unit(vectors + NEIGHBOUR_WEIGHT * means)


def fit_ngrams(features: csr_array, targets: np.ndarray) -> np.ndarray:
    """Ridge regression by conjugate gradients, on all columns at once."""
    residual = features.T @ targets
    weights, direction = np.zeros_like(residual), residual.copy()
    size = np.sum(residual**2, axis=0)
    for _ in range(25):
        change = features.T @ (features @ direction) + NGRAM_PENALTY * direction
        rate = size / np.sum(direction * change, axis=0)
        weights += rate * direction
        residual -= rate * change
        earlier, size = size, np.sum(residual**2, axis=0)
        direction = residual + size / earlier * direction
    return weights


def pack(name: str, keys: list[str], matrix: np.ndarray) -> dict[str, np.ndarray]:
    arrays = {f"{name}_{part}": array for part, array in vars(Quantised.of(matrix)).items()}
    return arrays | {f"{name}s": np.frombuffer("\n".join(keys).encode(), np.uint8)}


def tables(words: list[str], vectors: np.ndarray) -> dict[str, np.ndarray]:
    """The words' vectors, and n-gram vectors that predict what their listed parts leave over."""
    arrays = pack("word", words, vectors)
    counts = Counter(ngram for word in words for ngram in ngrams_of(word))
    ngrams = sorted(ngram for ngram, _ in counts.most_common(NGRAMS))
    features = ngram_matrix(words, {ngram: at for at, ngram in enumerate(ngrams)})
    rest = vectors - WordKnowledge(arrays).from_listed_parts(words)
    arrays |= pack("ngram", ngrams, fit_ngrams(features, rest[:, :NGRAM_DIMENSIONS].copy()))
    digest = xxhash.xxh3_64_hexdigest(b"".join(array.tobytes() for array in arrays.values()))
    return arrays | {"format": np.array(FORMAT), "fingerprint": np.array(digest)}


def word_vectors(vector_file: str, folder: str) -> tuple[list[str], np.ndarray]:
    pretrained, run = load_vectors(vector_file), open_run(folder)
    nouns = run.table("nouns").sort_by([("freq", "descending"), ("noun", "ascending")])
    nouns = nouns.slice(0, np.count_nonzero(nouns["freq"].to_numpy() >= 3))
    corpus = corpus_vectors(
        run.batches("collocates"), nouns["noun"].combine_chunks(), nouns["freq"].to_numpy()
    )
    counts = dict(zip(corpus.words, nouns["freq"].to_pylist(), strict=True))
    frequent = (noun for noun, count in counts.items() if count >= MIN_FREQUENCY)
    added = {noun for noun in frequent if re.fullmatch("[a-z]{4,}", noun)}
    words = sorted(pretrained.index.keys() | added)
    freq = np.array([counts.get(word, 0) for word in words])
    first, second = (unit(table.lookup(words, compose=False)[0]) for table in (pretrained, corpus))
    fused = fuse(first, second, freq)
    # Other parts of speech need anchors too, or they would drift towards nouns.
    sample = np.random.default_rng(0).random(len(words)) < 0.15
    return words, smooth(fused, fused[first.any(axis=1) & ((freq >= 10) | sample)])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("vectors", help="pretrained word vectors")
    parser.add_argument("tables", help="a folder with the tables nouns and collocates")
    given = parser.parse_args()
    np.savez(PACKAGED, allow_pickle=False, **tables(*word_vectors(given.vectors, given.tables)))
    size = PACKAGED.stat().st_size
    print(f"Wrote {size:,} bytes to {PACKAGED}")
    raise SystemExit(f"That is more than {MAX_BYTES:,}." if size > MAX_BYTES else 0)
