"""Ridge regression on targets of 0 and 1, solved in the dual: examples are fewer than features."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit
from sklearn.utils import Tags

from lexsem.learn.calibration import fit_sigmoid
from lexsem.learn.classifier import Classifier
from lexsem.learn.inverse import inverse_of


class Duals(NamedTuple):
    duals: np.ndarray  # a weight for each training example
    sigmoid: np.ndarray  # the slope and intercept that make log-odds of a score

    def probabilities(self, dots: np.ndarray) -> np.ndarray:
        odds = self.sigmoid[0] * (dots @ self.duals) + self.sigmoid[1]
        return expit(np.column_stack([-odds, odds]))


class KernelRidge(Classifier):
    """Tells two classes apart from dot products, calibrated on leave-one-out scores."""

    _dtype = (np.float64, np.float32)

    def __init__(self, penalty: float = 0.3) -> None:
        self.penalty = penalty

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise, tags.classifier_tags.multi_class = True, False
        return tags

    def _fit(self, dots: np.ndarray, targets: np.ndarray) -> Duals:
        if len(self.classes_) != 2:
            found = len(self.classes_)
            raise ValueError(f"Only binary classification is supported, not {found} class(es).")
        if len(dots) != dots.shape[1]:
            raise ValueError("X must be a square matrix of dot products.")
        inverse = inverse_of(dots, self.penalty)
        duals = inverse @ targets.astype(dots.dtype)
        left_out = targets - duals / inverse.diagonal()
        return Duals(duals, np.array(fit_sigmoid(left_out, targets > 0)))
