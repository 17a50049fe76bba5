"""scikit-learn's forests, kept as arrays."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier

from lexsem.learn.classifier import Classifier
from lexsem.learn.trees import Trees, rounded_down


@dataclass(eq=False, repr=False)
class Forest(Classifier):
    """Breiman's Random Forest, or with `random_cuts` extremely randomised trees."""

    trees: int = 100
    random_cuts: bool = False
    min_leaf: int = 1
    n_jobs: int = 1
    random_state: int = 0

    def _fit(self, x: np.ndarray, targets: np.ndarray) -> Trees:
        kind = ExtraTreesClassifier if self.random_cuts else RandomForestClassifier
        forest = kind(
            self.trees,
            min_samples_leaf=self.min_leaf,
            n_jobs=self.n_jobs,
            random_state=self.random_state,
        )
        # A split reads one column at a time.
        grown = forest.fit(np.asfortranarray(x), targets).estimators_
        sizes = [each.tree_.node_count for each in grown]
        roots = np.cumsum(sizes) - sizes
        nodes = zip(*(_nodes(each.tree_) for each in grown), strict=True)
        features, thresholds, left, shares = map(np.concatenate, nodes)
        return Trees(
            roots.astype(np.int32),
            np.zeros(self.trees, np.int32),
            np.maximum(features, -1).astype(np.int32),
            rounded_down(thresholds),
            (left + np.repeat(roots, sizes)).astype(np.int32),
            (shares / self.trees).astype(np.float32),
        )


def _nodes(tree: Any) -> tuple[np.ndarray, ...]:
    """A tree's arrays, in an order that puts each right child after its sibling."""
    children = np.column_stack([tree.children_left, tree.children_right])
    order = np.append(0, children[children >= 0])
    left = np.argsort(order)[tree.children_left[order]]
    return tree.feature[order], tree.threshold[order], left, tree.value[order, 0]
