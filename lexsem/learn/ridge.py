"""Ridge regression on targets of -1 and 1, solved in the dual: examples are fewer than features."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy.linalg import cholesky, lapack, solve
from scipy.sparse import csr_array, issparse
from scipy.sparse.linalg import LinearOperator, cg
from scipy.special import expit
from sklearn.utils import Tags

from lexsem.learn.calibration import fit_sigmoid
from lexsem.learn.classifier import Classifier

Columns: TypeAlias = csr_array | np.ndarray  # some of the features of all examples


class Duals(NamedTuple):
    duals: np.ndarray  # a weight for each training example
    sigmoid: np.ndarray  # the slope and intercept that make log-odds of a score

    def probabilities(self, dots: np.ndarray) -> np.ndarray:
        odds = self.sigmoid[0] * (dots @ self.duals) + self.sigmoid[1]
        return expit(np.column_stack([-odds, odds]))


class BackgroundRidge(Classifier):
    """Tells two classes apart from `dot_products`, calibrated on leave-one-out scores.

    `fit` takes a mask `background` of unlabelled examples. They join the first class at
    `background_weight`, except those that the labelled examples alone score `likely_member` or
    more.
    """

    _dtype = (np.float64, np.float32)

    def __init__(
        self, penalty: float = 0.3, background_weight: float = 0.15, likely_member: float = 0.35
    ) -> None:
        self.penalty = penalty
        self.background_weight = background_weight
        self.likely_member = likely_member

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise, tags.classifier_tags.multi_class = True, False
        return tags

    def _fit(
        self, dots: np.ndarray, member: np.ndarray, background: np.ndarray | None = None
    ) -> Duals:
        if len(self.classes_) != 2:
            found = len(self.classes_)
            raise ValueError(f"Only binary classification is supported, not {found} class(es).")
        if len(dots) != dots.shape[1]:
            raise ValueError("X must be a square matrix of dot products.")
        unlabelled = np.zeros(len(member), bool) if background is None else background
        targets = np.where(member & ~unlabelled, 1, -1).astype(dots.dtype)
        penalties = self.penalty / np.where(unlabelled, self.background_weight, 1)

        def penalised(rows: np.ndarray) -> np.ndarray:
            chosen = dots[rows][:, rows]
            chosen[np.diag_indices(len(rows))] += penalties[rows]
            return chosen

        labelled, others = np.flatnonzero(~unlabelled), np.flatnonzero(unlabelled)
        first = solve(penalised(labelled), targets[labelled], assume_a="pos")
        used = np.append(labelled, others[dots[others][:, labelled] @ first < self.likely_member])
        invert = lapack.get_lapack_funcs("trtri", [dots])
        root, _ = invert(cholesky(penalised(used), overwrite_a=True))
        duals = np.zeros_like(targets)
        duals[used] = root @ (targets[used] @ root)
        # What each example would score had it been left out, in closed form.
        left_out = targets[used] - duals[used] / np.einsum("ij,ij->i", root, root)
        return Duals(duals, np.array(fit_sigmoid(left_out[: len(labelled)], targets[labelled] > 0)))


def dot_products(*blocks: Columns) -> np.ndarray:
    """Of all examples with each other. The 1 that is added stands for the bias."""
    products = (block @ block.T for block in blocks)
    return np.asarray(1 + sum(each.toarray() if issparse(each) else each for each in products))


def iterative_duals(
    blocks: Sequence[Columns], member: np.ndarray, penalties: np.ndarray
) -> np.ndarray:
    """The regression by conjugate gradients, for more examples than dot products would suit."""

    def times(duals: np.ndarray) -> np.ndarray:
        dotted = sum(block @ (duals @ block) for block in blocks) + duals.sum()
        return (dotted + penalties * duals).astype(np.float32)

    operator = LinearOperator((len(member), len(member)), times, dtype=np.float32)
    return cg(operator, np.where(member, 1, -1).astype(np.float32), rtol=1e-3)[0]
