"""The paper's classifier: a Random Forest on 22 similarities and the vectors that gave them.

WECE, the paper's rival, is the same with the two word vectors alone.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from lexsem.errors import LexsemError
from lexsem.learn.forest import Forest
from lexsem.learn.trees import Trees
from lexsem.relations.features import PairFeatures
from lexsem.relations.methods import PairClassifier, RelationMethod
from lexsem.vectors.similarities import CHOOSING, NAMES, SET_PAIRS, node_sets
from lexsem.vectors.threads import threads
from lexsem.wordnet.reach import Reach

Block = tuple[list[str], Callable[[np.ndarray], np.ndarray]]  # names, and rows to their values
_ROWS_AT_ONCE = 512


class ForestClassifier(PairClassifier):
    def fit(
        self,
        features: PairFeatures,
        rows: np.ndarray,
        targets: np.ndarray,
        only_for: np.ndarray | None = None,
    ) -> None:
        forest = Forest(self.method.trees, n_jobs=threads(), random_state=self.method.seed)
        forest.fit(_inputs(blocks(features, self.method), rows), targets)
        self.arrays = forest.model_._asdict()

    def probabilities(self, features: PairFeatures, rows: np.ndarray) -> np.ndarray:
        trees, parts = Trees(**self.arrays), blocks(features, self.method)
        pieces = np.split(rows, range(_ROWS_AT_ONCE, len(rows), _ROWS_AT_ONCE))
        return np.vstack([trees.scores(_inputs(parts, piece)) for piece in pieces])

    def contributions(
        self, features: PairFeatures, row: int
    ) -> tuple[list[str], np.ndarray, np.ndarray]:
        parts = blocks(features, self.method)
        inputs = _inputs(parts, np.array([row]))[0]
        names = [name for names, _ in parts for name in names]
        return names, inputs, Trees(**self.arrays).contributions(inputs)


def _inputs(parts: Sequence[Block], rows: np.ndarray) -> np.ndarray:
    """Column by column in memory, as a split reads them. The blocks are never all held twice."""
    ends = np.cumsum([len(names) for names, _ in parts])
    inputs = np.empty((len(rows), ends[-1]), np.float32, "F")
    for (names, values), end in zip(parts, ends, strict=True):
        inputs[:, end - len(names) : end] = values(rows)
    return inputs


def blocks(features: PairFeatures, method: RelationMethod) -> list[Block]:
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
        ids = (features.first, features.second)[side][rows]
        if name == "word":
            table = features.entries.vectors
        elif name in CHOOSING:
            table, ids = nodes, features.similarities.nodes[rows, CHOOSING.index(name), side]
        else:
            table = sums[SET_PAIRS[name.removesuffix("_sum")][side]]
        return table[ids] * (ids >= 0)[:, None]

    def offsets(name: str, rows: np.ndarray) -> np.ndarray:
        return vectors(name, 1, rows) - vectors(name, 0, rows)

    width = nodes.shape[1]
    for name in names:
        if combine == "offset":
            yield [f"offset of the vectors of {name}"] * width, partial(offsets, name)
        else:
            for side in (0, 1):
                yield [f"word{side + 1}'s vector of {name}"] * width, partial(vectors, name, side)
