"""The paper's classifier: a Random Forest on 22 similarities and the vectors that gave them.

WECE, the paper's rival, is the same with the two word vectors alone.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from lexsem.errors import LexsemError
from lexsem.relations.features import PairFeatures
from lexsem.relations.forest import train_forest
from lexsem.relations.methods import Arrays, Method
from lexsem.relations.trees import Trees
from lexsem.vectors.similarities import CHOOSING, NAMES, SET_PAIRS, node_sets
from lexsem.wordnet.reach import Reach

# Names of some columns, and a function from rows to their values.
Block = tuple[list[str], Callable[[np.ndarray], np.ndarray]]
_ROWS_AT_ONCE = 512


class ForestClassifier:
    def __init__(self, method: Method, labels: Sequence[str], arrays: Arrays) -> None:
        self.method, self.labels, self.arrays = method, labels, arrays

    def fit(
        self,
        features: PairFeatures,
        rows: np.ndarray,
        targets: np.ndarray,
        only_for: np.ndarray | None = None,
    ) -> None:
        # Rows that will share a node then lie together in memory.
        method, order = self.method, np.lexsort([features.second[rows], targets])
        rows, targets = rows[order], targets[order]
        columns = (values(rows) for _, values in blocks(features, method))
        self.arrays = vars(
            train_forest(columns, targets, len(self.labels), method.trees, method.seed)
        )

    def probabilities(self, features: PairFeatures, rows: np.ndarray) -> np.ndarray:
        trees, parts = Trees(**self.arrays), blocks(features, self.method)
        pieces = np.split(rows, range(_ROWS_AT_ONCE, len(rows), _ROWS_AT_ONCE))
        return np.vstack(
            [trees.scores(np.hstack([values(piece) for _, values in parts])) for piece in pieces]
        )

    def contributions(
        self, features: PairFeatures, row: int
    ) -> tuple[list[str], np.ndarray, np.ndarray]:
        parts = blocks(features, self.method)
        inputs = np.concatenate([values(np.array([row]))[0] for _, values in parts])
        names = [name for names, _ in parts for name in names]
        return names, inputs, Trees(**self.arrays).contributions(inputs)


def blocks(features: PairFeatures, method: Method) -> list[Block]:
    """Section 4.2's features, less the ablated ones, then any corpus evidence."""
    without = set(method.without)
    found: list[Block] = []
    names = [
        name
        for name in (NAMES if method.name == "paper" else ["word"])
        if not without & set(name.rsplit("_", 1))
    ]
    if method.name == "paper" and "similarities" not in without and names:
        values = features.similarities.values[:, [NAMES.index(name) for name in names]]
        found.append(([f"sim_{name}" for name in names], values.__getitem__))
    if "vectors" not in without:
        found += _vector_blocks(features, names, method.combine)
    if not found:
        raise LexsemError("--without leaves no features. Name fewer parts.")
    if features.evidence:
        names, values = features.group("corpus")
        found.append((names, values.__getitem__))
    return found


def _vector_blocks(features: PairFeatures, names: list[str], combine: str) -> Iterator[Block]:
    nodes, sums = features.senses.nodes, {}
    for kind, members in node_sets(features.senses, features.entries).items():
        sums[kind] = Reach.unweighted(members).sum_of(features.senses.padded)[:, : nodes.shape[1]]

    def vectors(name: str, side: int, rows: np.ndarray) -> np.ndarray:
        words = (features.first, features.second)[side][rows]
        if name == "word":
            return features.entries.vectors[words]
        if name not in CHOOSING:
            return sums[SET_PAIRS[name.removesuffix("_sum")][side]][words]
        chosen = features.similarities.nodes[rows, CHOOSING.index(name), side]
        found = nodes[np.maximum(chosen, 0)]
        found[chosen < 0] = 0
        return found

    def block(name: str, side: int | None) -> Block:
        if side is None:
            titles = [f"offset of the vectors of {name}"] * nodes.shape[1]
            return titles, lambda rows: vectors(name, 1, rows) - vectors(name, 0, rows)
        titles = [f"word{side + 1}'s vector of {name}"] * nodes.shape[1]
        return titles, lambda rows: vectors(name, side, rows)

    for name in names:
        yield from (block(name, side) for side in ([None] if combine == "offset" else [0, 1]))
