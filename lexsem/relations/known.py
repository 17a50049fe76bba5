"""What the labelled pairs say about a new pair. They are edges of a graph over their words.

    partners    "beak" is a part of "eagle", so it is likely a part of words similar to "eagle"
    analogies   the labels of pairs whose two words are both similar to the new pair's
    paths       an oak is a tree and a tree is a plant: two edges that join the pair's words

A pair's own label never counts.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexsem.kernels import kernel
from lexsem.vectors.cosines import dot_products, padded
from lexsem.wordnet import Ragged

NEIGHBOURS = 40
_PATH_LABELS = 8  # paths have a feature for every two labels, so only the commonest take part


@dataclass
class KnownPairs:
    words: list[str]
    pairs: np.ndarray  # rows of first word, second word, label
    labels: int

    def _path_labels(self) -> np.ndarray:
        counts = np.bincount(self.pairs[:, 2], minlength=self.labels)
        return np.argsort(-counts, kind="stable")[:_PATH_LABELS]

    def names(self, labels: Sequence[str]) -> list[str]:
        edges = [f"{label}{way}" for label in labels for way in ("", " reversed")]
        steps = [edges[2 * label + way] for label in self._path_labels() for way in (0, 1)]
        measures = ("share", "closest", "weighted share")
        return [
            *(
                f"labelled {edge}: {pattern} ({measure})"
                for pattern in ("word1 and a word like word2", "a word like word1 and word2")
                for edge in edges
                for measure in measures
            ),
            *(f"labelled {edge}: similar pairs ({m})" for edge in edges for m in measures[1:]),
            *(f"labelled path from word1 to word2: {a}, then {b}" for a in steps for b in steps),
        ]

    def features(
        self,
        own_vectors: np.ndarray,
        words: Sequence[str],
        vectors: np.ndarray,
        asked: np.ndarray,
        folds: np.ndarray | None = None,
    ) -> np.ndarray:
        """`asked` holds pairs of places in `words`. All vectors have length 1.

        For training, the asked pairs are the labelled ones, and see no pair of their own fold.
        """
        index = {word: at for at, word in enumerate(self.words)}
        ids = np.array([index.get(word, len(index)) for word in words])
        first, second, label = self.pairs.T
        edge_folds = np.zeros(len(label), np.int64) if folds is None else folds
        # Each pair is an edge of both its words: (other word, 2 * label + reversed, fold).
        forward, backward = [second, 2 * label, edge_folds], [first, 2 * label + 1, edge_folds]
        edges = np.hstack([forward, backward]).T
        order = np.argsort(edges[:, 0], kind="stable")
        by_word = Ragged.of_pairs(np.concatenate([first, second])[order], order, len(index) + 1)
        chosen = self._path_labels()
        steps = np.full((self.labels, 2), -1)
        steps[chosen] = np.arange(2 * len(chosen)).reshape(-1, 2)
        shapes = ((2, 2 * self.labels, 3), (2 * self.labels, 2), (2 * len(chosen),) * 2)
        found = [np.zeros((len(asked), *shape), np.float32) for shape in shapes]
        _describe(
            by_word.starts,
            edges[by_word.values],
            steps.ravel(),
            padded(np.vstack([vectors, own_vectors])),
            *nearest(vectors, own_vectors, NEIGHBOURS),
            ids,
            np.ascontiguousarray(asked, np.int64),
            np.full(len(asked), -1) if folds is None else folds,
            *found,
        )
        return np.hstack([part.reshape(len(asked), -1) for part in found])


def nearest(vectors: np.ndarray, among: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """For each vector, the rows of `among` with the highest products, and those. Unsorted."""
    count = min(count, len(among))
    rows = np.empty((len(vectors), count), np.int64)
    products = np.empty(rows.shape, np.float32)
    for start in range(0, len(vectors), 256):
        block = slice(start, start + 256)
        scores = vectors[block] @ among.T
        rows[block] = np.argpartition(scores, -count, axis=1)[:, -count:]
        products[block] = np.take_along_axis(scores, rows[block], axis=1)
    return rows, products


@kernel
def _describe(
    starts: np.ndarray,
    edges: np.ndarray,
    steps: np.ndarray,
    vectors: np.ndarray,
    neighbours: np.ndarray,
    cosines: np.ndarray,
    ids: np.ndarray,
    asked: np.ndarray,
    folds: np.ndarray,
    partners: np.ndarray,
    analogies: np.ndarray,
    paths: np.ndarray,
) -> None:
    closeness = np.zeros(len(starts), np.float32)
    for pair in range(len(asked)):
        fold, first, second = folds[pair], asked[pair, 0], asked[pair, 1]
        for side in range(2):
            word, other = ids[asked[pair, side]], asked[pair, 1 - side]
            count, mass = 1.0, 10.0
            for at in range(starts[word], starts[word + 1]):
                partner, kind = edges[at, 0], edges[at, 1] ^ side
                if edges[at, 2] != fold and (partner != ids[other] or kind & 1):
                    cosine = dot_products(vectors, (len(ids) + partner,), (other,))[0]
                    weight = np.exp(8 * cosine)
                    count, mass = count + 1, mass + weight
                    partners[pair, side, kind, 0] += 1
                    partners[pair, side, kind, 1] = max(partners[pair, side, kind, 1], cosine + 0.2)
                    partners[pair, side, kind, 2] += weight
            for kind in range(len(steps)):
                partners[pair, side, kind, 0] /= count
                partners[pair, side, kind, 2] /= mass

        for rank in range(neighbours.shape[1]):
            closeness[neighbours[second, rank]] = cosines[second, rank]
        mass = 0.003
        for rank in range(neighbours.shape[1]):
            word = neighbours[first, rank]
            for at in range(starts[word], starts[word + 1]):
                partner, kind = edges[at, 0], edges[at, 1]
                both = cosines[first, rank] * closeness[partner]
                source, target = (partner, word) if kind & 1 else (word, partner)
                is_itself = source == ids[first] and target == ids[second]
                if both > 0 and edges[at, 2] != fold and not is_itself:
                    analogies[pair, kind, 0] = max(analogies[pair, kind, 0], both)
                    analogies[pair, kind, 1] += both**3
                    mass += both**3
        for kind in range(len(steps)):
            analogies[pair, kind, 1] /= mass
        for rank in range(neighbours.shape[1]):
            closeness[neighbours[second, rank]] = 0

        # A word's edges are sorted by their other word.
        start, end = starts[ids[second]], starts[ids[second] + 1]
        for at in range(starts[ids[first]], starts[ids[first] + 1]):
            middle = edges[at, 0]
            while start < end and edges[start, 0] < middle:
                start += 1
            if edges[at, 2] == fold or middle in (ids[first], ids[second]):
                continue
            for back in range(start, end):
                if edges[back, 0] != middle:
                    break
                into, onward = steps[edges[at, 1]], steps[edges[back, 1] ^ 1]
                if edges[back, 2] != fold and min(into, onward) >= 0:
                    paths[pair, into, onward] += 1
