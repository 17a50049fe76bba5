"""A table of word vectors, and how a word finds its row."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import xxhash

from lexsem.wordnet import Ragged
from lexsem.wordnet.graph import lemma_key


@dataclass
class WordVectors:
    words: list[str]
    matrix: np.ndarray  # float32, a row a word

    @property
    def dimensions(self) -> int:
        return self.matrix.shape[1]

    @cached_property
    def fingerprint(self) -> str:
        """Differs between any two tables, so that a model can recognise its own."""
        digest = xxhash.xxh3_64("\n".join(self.words).encode())
        digest.update(np.ascontiguousarray(self.matrix).data)
        return digest.hexdigest()

    @cached_property
    def index(self) -> dict[str, int]:
        """Rows by `lemma_key`. The lower-case spelling wins, or else the earliest."""
        keys = lemma_key("\n".join(self.words)).split("\n")
        rows = range(len(self.words) - 1, -1, -1)
        index = dict(zip(keys[::-1], rows, strict=False))
        if len(index) < len(self.words):
            index.update((keys[row], row) for row in rows if keys[row] == self.words[row])
        return index

    def lookup(self, words: Sequence[str], compose: bool = True) -> tuple[np.ndarray, np.ndarray]:
        """The words' vectors, and a mask of those that have one. The others get zeros.

        With `compose`, an unknown compound such as "sea turtle" gets the mean of its parts.
        """
        index, keys = self.index, [lemma_key(word) for word in words]
        rows = np.fromiter((index.get(key, -1) for key in keys), np.int64, len(keys))
        known = rows >= 0
        found = self.matrix[np.maximum(rows, 0)]
        found[~known] = 0
        if compose and len(unknown := np.flatnonzero(~known)):
            split = (keys[at].replace("-", "_").split("_") for at in unknown.tolist())
            parts = Ragged.of_lists([[index.get(part, -1) for part in each] for each in split])
            complete = np.flatnonzero(np.minimum.reduceat(parts.values, parts.starts[:-1]) >= 0)
            parts = parts.take(complete)
            sums = parts.matrix(len(self.words)) @ self.matrix
            found[unknown[complete]] = sums / parts.sizes[:, None].astype(np.float32)
            known[unknown[complete]] = True
        return found, known


def norms(vectors: np.ndarray) -> np.ndarray:
    return np.sqrt(np.einsum("ij,ij->i", vectors, vectors))


def reciprocal(values: np.ndarray) -> np.ndarray:
    """1 / values, and 0 where that would overflow."""
    return np.divide(1, values, out=np.zeros_like(values), where=np.abs(values) > 1e-36)


def unit(vectors: np.ndarray) -> np.ndarray:
    """Rows scaled to length 1. Zero rows stay zero."""
    return vectors * reciprocal(norms(vectors))[:, None]


def centred(vectors: np.ndarray, centre: np.ndarray) -> np.ndarray:
    """Unit rows that point away from `centre`, a mean of unit rows. Zero rows stay zero."""
    return unit(unit(vectors) - centre * vectors.any(1, keepdims=True))


def translate(source: np.ndarray, target: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Predict each row of `target` from that of `source`, by ridge regression on weighted rows."""
    rows = np.flatnonzero(weights)
    weighted = (source[rows] * weights[rows, None]).T
    gram = weighted @ source[rows] + np.eye(source.shape[1])
    return source @ np.linalg.solve(gram, weighted @ target[rows]).astype(np.float32)
