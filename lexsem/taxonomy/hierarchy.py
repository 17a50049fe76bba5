"""WordNet's noun hierarchy as sparse matrices, so that votes move up it by multiplication."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array, eye_array

from lexsem.taxonomy.matrices import narrow, row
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

    def wu_palmer(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """For each row, the similarity of each of its first synsets to each of its second."""
        shared = np.zeros((*first.shape, second.shape[1]), np.int8)
        paths = (np.moveaxis(self.paths(synsets), 2, 0) for synsets in (first, second))
        for left, right in zip(*paths, strict=False):
            shared += np.where(left < 0, -2, left)[:, :, None] == right[:, None, :]
        depths = self.depth[first][:, :, None] + self.depth[second][:, None, :]
        return np.divide(2 * shared, depths, dtype=np.float32)
