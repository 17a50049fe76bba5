"""Ridge regression of a class against a background of random entries.

Most entries are outside any one class, so the background shows what a class is not. It is the same
for all classes and is solved once. Labels are then added by block elimination, which takes
milliseconds for a few seeds.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from lexsem.learn.inverse import inverse_of
from lexsem.nouns.features.blocks import Features, Weights
from lexsem.nouns.weighting import Weighting

BACKGROUND_ENTRIES = 2000
BIAS = 0.3  # added to every dot product


class Regression(NamedTuple):
    weights: Weights
    bias: float
    # The score of each example, then of each background entry, had it been left out.
    held_out: np.ndarray


@dataclass
class Background:
    rows: np.ndarray  # among the reference entries
    features: Features
    weighting: Weighting
    inverse: np.ndarray  # of the penalised dot products

    @classmethod
    def draw(cls, reference: Features, weighting: Weighting, seed: int) -> Self:
        rows = np.sort(np.random.default_rng(seed).permutation(len(reference))[:BACKGROUND_ENTRIES])
        drawn = cls(rows, reference[rows], weighting.of(reference.blocks), np.zeros(0))
        dots = drawn._dots(drawn.features, drawn.features)
        return replace(drawn, inverse=inverse_of(dots, weighting.background_penalty))

    def without(self, rows: np.ndarray) -> Self:
        """An entry that has a label leaves the background. Its row and column become zero."""
        if not len(gone := np.flatnonzero(np.isin(self.rows, rows))):
            return self
        inverse = self.inverse[gone].T @ np.linalg.solve(
            -self.inverse[np.ix_(gone, gone)], self.inverse[gone]
        )
        inverse += self.inverse
        inverse[gone], inverse[:, gone] = 0, 0
        return replace(self, inverse=inverse)

    def residual(self, first: Features, second: Features) -> tuple[np.ndarray, np.ndarray]:
        """The dot products of two sets of entries, less what the background accounts for; and
        the matrix that predicts the first set's targets from the background's."""
        across = self._dots(first, self.features)
        other = across if second is first else self._dots(second, self.features)
        prediction = across @ self.inverse
        return self._dots(first, second) - prediction @ other.T, prediction

    def _dots(self, first: Features, second: Features) -> np.ndarray:
        return first.dot_products(second, self.weighting.importance) + np.float32(BIAS)


class LabelledRidge:
    """The regression for one set of labels, solved once for any targets of the background."""

    def __init__(self, background: Background, examples: Features, member: np.ndarray) -> None:
        self.background, self.examples = background, examples
        self.targets = member.astype(np.float32)
        dots, self.prediction = background.residual(examples, examples)
        self.inverse = inverse_of(dots, background.weighting.label_penalty)
        through_labels = np.einsum("ij,ij->j", self.inverse @ self.prediction, self.prediction)
        self.diagonal = np.maximum(background.inverse.diagonal() + through_labels, 1e-9)

    def fit(self, others: np.ndarray) -> Regression:
        """`others` are the background's targets, from 0 for a non-member to 1 for a member."""
        background, others = self.background, others.astype(np.float32)
        duals = self.inverse @ (self.targets - self.prediction @ others)
        other_duals = background.inverse @ others - duals @ self.prediction
        weights = {
            name: np.float32(importance)
            * (duals @ self.examples.values(name) + other_duals @ background.features.values(name))
            for name, importance in background.weighting.importance.items()
        }
        held_out = np.append(
            self.targets - duals / self.inverse.diagonal(), others - other_duals / self.diagonal
        )
        return Regression(weights, BIAS * float(duals.sum() + other_duals.sum()), held_out)
