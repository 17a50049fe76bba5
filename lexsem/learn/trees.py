"""Decision trees as arrays: how forests and boosted trees are stored and applied.

scikit-learn's own trees can be restored only by pickle, and LightGBM does not load on a machine
without OpenMP. These open anywhere.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from lexsem.kernels import kernel


class Trees(NamedTuple):
    """A row goes to node `left` if its feature is at most the threshold, else to `left + 1`."""

    roots: np.ndarray
    first_labels: np.ndarray  # the label of each tree's first column of `values`
    features: np.ndarray  # -1 at a leaf
    thresholds: np.ndarray
    left: np.ndarray
    values: np.ndarray  # inner nodes have them too, to explain a decision

    @property
    def labels(self) -> int:
        return int(self.first_labels.max()) + self.values.shape[1]

    def scores(self, inputs: np.ndarray) -> np.ndarray:
        """For each row, the sum of the values of its leaves."""
        scores = np.zeros((len(inputs), self.labels), np.float32)
        nodes = self.features, self.thresholds, self.left, self.values
        _add_leaves(self.roots, self.first_labels, *nodes, np.ascontiguousarray(inputs), scores)
        return scores

    def probabilities(self, inputs: np.ndarray) -> np.ndarray:
        """A forest's leaves hold a share for every label, and a boosted tree's one log-odds."""
        scores = self.scores(inputs).astype(np.float64)
        if self.values.shape[1] > 1:
            return scores / scores.sum(axis=1, keepdims=True)
        return softmax(scores, axis=1)

    def contributions(self, row: np.ndarray) -> np.ndarray:
        """Features x labels: how far the splits on each feature moved one row's scores."""
        moved = np.zeros((len(row), self.labels))
        nodes, labels = self.roots, self.first_labels[:, None] + np.arange(self.values.shape[1])
        while (inner := self.features[nodes] >= 0).any():
            nodes, labels = nodes[inner], labels[inner]
            features = self.features[nodes]
            children = self.left[nodes] + (row[features] > self.thresholds[nodes])
            np.add.at(
                moved, (features[:, None], labels), self.values[children] - self.values[nodes]
            )
            nodes = children
        return moved


def rounded_down(thresholds: np.ndarray) -> np.ndarray:
    """As float32, such that every float32 input takes the same branch."""
    rounded = thresholds.astype(np.float32)
    return np.where(rounded > thresholds, np.nextafter(rounded, np.float32(-np.inf)), rounded)


@kernel
def _add_leaves(
    roots: np.ndarray,
    first_labels: np.ndarray,
    features: np.ndarray,
    thresholds: np.ndarray,
    left: np.ndarray,
    values: np.ndarray,
    inputs: np.ndarray,
    scores: np.ndarray,
) -> None:
    for start in range(0, len(inputs), 64):
        for tree, root in enumerate(roots):
            for row in range(start, min(start + 64, len(inputs))):
                node = root
                while features[node] >= 0:
                    node = left[node] + (inputs[row, features[node]] > thresholds[node])
                for label in range(values.shape[1]):
                    scores[row, first_labels[tree] + label] += values[node, label]
