"""WordNet's noun hierarchy as sparse matrices, so that votes move up it by multiplication."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array, eye_array

from lexsem.wordnet import POS, WordNet
from lexsem.wordnet.graph import HYPERNYMS

# WordNet 3.0 has 20 levels. The limit ends the walk in a wordnet whose links run in a circle.
MAX_DEPTH = 32
NOUN = POS.index("n")


@dataclass
class Hierarchy:
    """A row for each synset. Those of other parts of speech have no parents."""

    parents: csr_array
    ancestors: csr_array  # with the synset itself
    parent: np.ndarray  # the deepest of the parents; a root is its own
    depth: np.ndarray  # the synsets on the longest path from a root, which has 1

    @classmethod
    def of(cls, wordnet: WordNet) -> Self:
        size, links = len(wordnet), wordnet.links(*HYPERNYMS)
        links = links.where(wordnet.synset_pos[links.rows] == NOUN)
        below, above = links.rows, links.values
        parents = narrow(links.matrix(size))
        ancestors = step = eye_array(size, dtype=np.float32, format="csr")
        depth = np.ones(size, np.int8)
        for _ in range(MAX_DEPTH - 1):
            step = step @ parents
            if not step.nnz:
                break
            step.data[:] = 1
            depth += np.diff(step.indptr) > 0
            ancestors = ancestors + step
        ancestors.data[:] = 1
        parent = np.arange(size, dtype=np.int32)
        order = np.argsort(depth[above], kind="stable")
        parent[below[order]] = above[order]
        return cls(parents, narrow(ancestors), parent, depth)

    def paths(self, synsets: np.ndarray) -> np.ndarray:
        """Adds an axis: the synset at each depth on the way down to this one, then -1."""
        flat = synsets.ravel()
        paths = np.full((len(flat), int(self.depth[flat].max(initial=1))), -1, np.int32)
        for _ in range(paths.shape[1]):
            paths[np.arange(len(flat)), self.depth[flat] - 1] = flat
            flat = self.parent[flat]
        return paths.reshape(*synsets.shape, -1)

    def above(self, synset: int) -> np.ndarray:
        """The synset and its ancestors."""
        return row(self.ancestors, synset)[0]


def row(matrix: csr_array, at: int) -> tuple[np.ndarray, np.ndarray]:
    """The columns and values of one row. Indexing the matrix takes a hundred times as long."""
    span = slice(matrix.indptr[at], matrix.indptr[at + 1])
    return matrix.indices[span], matrix.data[span]


def rows_of(matrix: csr_array) -> np.ndarray:
    """The row of each stored value."""
    return np.repeat(np.arange(len(matrix.indptr) - 1), np.diff(matrix.indptr))


def narrow(matrix: csr_array) -> csr_array:
    """With 32-bit numbers. SciPy copies both matrices of a product if their types differ."""
    parts = matrix.data, matrix.indices, matrix.indptr
    types = np.float32, np.int32, np.int32
    narrowed = tuple(part.astype(kind, copy=False) for part, kind in zip(parts, types, strict=True))
    return csr_array(narrowed, matrix.shape)


def sparse(rows: np.ndarray, columns: np.ndarray, values: np.ndarray, *shape: int) -> csr_array:
    """Values at the same place are added, and zeros are left out."""
    kept = values != 0
    return narrow(csr_array((values[kept], (rows[kept], columns[kept])), shape))


def best_of_rows(matrix: csr_array, count: int) -> np.ndarray:
    """Rows x count: the columns of each row's highest values, the highest first, and then -1."""
    rows = rows_of(matrix)
    # Positive floats have the order of their bits, so one sort of integers does all rows.
    bits = matrix.data.astype(np.float32).view(np.int32)
    order = np.argsort((rows << 32) - bits, kind="stable")
    ranks = np.arange(len(order)) - matrix.indptr[rows]
    kept = ranks < count
    best = np.full((matrix.shape[0], count), -1, np.int32)
    best[rows[kept], ranks[kept]] = matrix.indices[order[kept]]
    return best
