"""Logistic model trees (Landwehr, Hall and Frank 2005), with the settings that WEKA defaults to.

>>> LogisticModelTree().fit([[0], [1], [2], [3]], ["a", "a", "b", "b"]).predict([[3]]).tolist()
['b']
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.special import softmax, xlogy
from sklearn.utils import check_random_state

from lexsem.learn.classifier import Classifier
from lexsem.learn.folds import stratified
from lexsem.learn.lmt_kernels import best_cuts, boost

FOLDS = 5
PATIENCE = 50
MIN_BOOSTED_ROWS = 5


class Tree(NamedTuple):
    """Nodes in preorder: a node's left child follows it, and its subtree stops before `end`."""

    feature: np.ndarray  # -1 at a leaf
    threshold: np.ndarray
    end: np.ndarray
    models: np.ndarray  # nodes x classes x (features, then the intercept)

    def visits(self, x: np.ndarray) -> list[tuple[int, np.ndarray]]:
        """Each node that rows of `x` reach, with those rows."""
        found = [(0, np.arange(len(x)))]
        for node, rows in found:  # grows while it is read
            if self.feature[node] >= 0 and len(rows):
                left = x[rows, self.feature[node]] <= self.threshold[node]
                found += [(node + 1, rows[left]), (self.end[node + 1], rows[~left])]
        return found

    def leaves(self, x: np.ndarray) -> np.ndarray:
        leaves = np.zeros(len(x), np.int64)
        for node, rows in self.visits(x):
            leaves[rows] = node
        return leaves

    def scores(self, x: np.ndarray) -> np.ndarray:
        scores = np.zeros((len(x), self.models.shape[1]))
        for node, rows in self.visits(x):
            if self.feature[node] < 0:
                scores[rows] = self._node_scores(node, x[rows])
        return scores

    def probabilities(self, x: np.ndarray) -> np.ndarray:
        return softmax(self.scores(x), axis=1)

    def errors(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """How many rows each node's own model would get wrong, of those that reach it."""
        errors = np.zeros(len(self.feature), np.int64)
        for node, rows in self.visits(x):
            errors[node] = np.count_nonzero(self._node_scores(node, x[rows]).argmax(1) != y[rows])
        return errors

    def _node_scores(self, node: int, x: np.ndarray) -> np.ndarray:
        return x @ self.models[node, :, :-1].T + self.models[node, :, -1]


@dataclass(eq=False, repr=False)
class LogisticModelTree(Classifier):
    """A C4.5 tree with a LogitBoost model at each node, pruned by cost-complexity.

    `rounds` of boosting are added at each node; by default, cross-validation chooses up to
    `max_rounds`. Only nodes of more than `min_split` rows are split. `random_state` seeds the
    inner folds. After fitting, `tree_` is the pruned tree and `rounds_` the number of rounds.
    """

    _dtype = np.float64

    rounds: int | None = None
    max_rounds: int = 200
    min_split: int = 15
    random_state: Any = 0

    def _fit(self, x: np.ndarray, y: np.ndarray) -> Tree:
        for name in ("rounds", "max_rounds", "min_split"):
            if getattr(self, name) is not None and getattr(self, name) < 1:
                raise ValueError(f"{name} must be 1 or more, not {getattr(self, name)}.")
        centre = x.mean(0)  # least squares from raw sums loses digits far from zero
        x = np.ascontiguousarray(x - centre)
        folds = stratified(y, FOLDS, check_random_state(self.random_state))
        held_out = [folds == fold for fold in range(min(FOLDS, len(y)))]
        self.rounds_ = self.rounds or self._choose_rounds(x, y, held_out)
        tree = self._grow_pruned(x, y, held_out)
        tree.models[:, :, -1] -= tree.models[:, :, :-1] @ centre
        return tree._replace(threshold=tree.threshold + centre[tree.feature])

    @property
    def tree_(self) -> Tree:
        return self.model_

    def _no_model(self, x: np.ndarray) -> np.ndarray:
        return np.zeros((len(self.classes_), x.shape[1] + 1))

    def _choose_rounds(self, x: np.ndarray, y: np.ndarray, held_out: list[np.ndarray]) -> int:
        rounds, errors = self.max_rounds, np.zeros(self.max_rounds, np.int64)
        for test in held_out:
            rows, fitted = np.argsort(test, kind="stable"), int((~test).sum())
            found = boost(x[rows], y[rows], fitted, self._no_model(x), rounds, PATIENCE)
            rounds = len(found)
            errors[:rounds] += found
        return int(errors[:rounds].argmin()) + 1

    def _grow_pruned(self, x: np.ndarray, y: np.ndarray, held_out: list[np.ndarray]) -> Tree:
        columns = np.ascontiguousarray(x.T)
        order = np.argsort(columns, axis=1)
        tree = self._grow(x, y, columns, order)
        if len(tree.feature) == 1:
            return tree
        collapse = collapse_points(tree, tree.errors(x, y)) / len(y)
        alphas = np.unique(collapse)
        between = np.append(np.sqrt(alphas[:-1] * alphas[1:]), np.inf)
        errors = np.zeros(len(alphas), np.int64)
        for test in held_out:
            part = self._grow(x, y, columns, _keep(order, ~test))
            points = collapse_points(part, part.errors(x[~test], y[~test])) / (~test).sum()
            wrong = part.errors(x[test], y[test])
            errors += [wrong[_kept(part, points <= at) & (points <= at)].sum() for at in between]
        is_leaf = collapse <= alphas[::-1][errors[::-1].argmin()]  # ties go to the smaller tree
        kept = _kept(tree, is_leaf)
        end = np.append(0, kept.cumsum())[tree.end]
        feature = np.where(is_leaf, -1, tree.feature)
        return Tree(feature[kept], tree.threshold[kept], end[kept], tree.models[kept])

    def _grow(self, x: np.ndarray, y: np.ndarray, columns: np.ndarray, order: np.ndarray) -> Tree:
        counts = np.arange(len(y) + 1.0)
        n_log_n = xlogy(counts, counts) / np.log(2)
        features, thresholds = [], []
        models: list[np.ndarray] = []
        waiting = [(order, self._no_model(x))]
        while waiting:
            order, model = waiting.pop()
            rows, model, feature, threshold = order[0], model.copy(), -1, 0.0
            if len(rows) >= MIN_BOOSTED_ROWS or not models:
                boost(x[rows], y[rows], len(rows), model, self.rounds_, self.rounds_)
            totals = np.bincount(y[rows], minlength=len(model))
            if len(rows) > self.min_split and totals.max() < len(rows):
                gains, sizes = best_cuts(columns, y, order, totals, n_log_n)
                if gains.max() > 1e-9:
                    good = np.flatnonzero(gains >= gains[gains > 1e-9].mean() - 1e-12)
                    spread = n_log_n[len(rows)] - n_log_n[sizes] - n_log_n[len(rows) - sizes]
                    feature = good[(gains[good] / spread[good]).argmax()]
                    cut = sizes[feature]
                    threshold = columns[feature, order[feature, cut - 1 : cut + 1]].mean()
                    left = np.zeros(len(y), bool)
                    left[order[feature, :cut]] = True
                    waiting += [(_keep(order, ~left), model), (_keep(order, left), model)]
            features.append(feature)
            thresholds.append(threshold)
            models.append(model)
        end = np.arange(1, len(features) + 1)
        for node in np.flatnonzero(np.array(features) >= 0)[::-1]:
            end[node] = end[end[node + 1]]
        return Tree(np.array(features), np.array(thresholds), end, np.array(models))


def collapse_points(tree: Tree, errors: np.ndarray) -> np.ndarray:
    """CART's weakest-link pruning: the cost per leaf, in errors, at which each node is a leaf."""
    is_leaf = tree.feature < 0
    points, alpha = np.zeros(len(errors)), 0.0
    while not is_leaf[0]:
        kept = _kept(tree, is_leaf)
        inner = np.flatnonzero(kept & ~is_leaf)
        leaves = np.append(0, np.cumsum(kept & is_leaf))
        wrong = np.append(0, np.cumsum(errors * (kept & is_leaf)))
        saved = errors[inner] - (wrong[tree.end[inner]] - wrong[inner])
        costs = saved / (leaves[tree.end[inner]] - leaves[inner] - 1)
        alpha = max(alpha, costs.min())
        is_leaf[inner[costs <= alpha]] = True
        points[inner] = alpha  # final for nodes that collapse now, or vanish with an ancestor
    return points


def _kept(tree: Tree, is_leaf: np.ndarray) -> np.ndarray:
    """The nodes that lie below none of these leaves."""
    hidden_until = np.maximum.accumulate(np.where(is_leaf, tree.end, 0))
    return np.append(True, hidden_until[:-1] <= np.arange(1, len(is_leaf)))


def _keep(order: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    return order[wanted[order]].reshape(len(order), -1)
