"""A small network that shares one unit of probability among a term's candidates.

Each candidate has two outcomes: it is the direct hypernym, or that lies somewhere below it and is
no candidate. So a candidate's probability, with those of all below it, is that of an ancestor.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexsem.taxonomy.features import Candidates

PACKAGED = Path(__file__).parent / "data" / "ranker.npz"


class Ranker(NamedTuple):
    """`tools/placing_ranker.py` trains it. Features enter as they are, without scaling."""

    of_pair: np.ndarray
    of_term: np.ndarray
    first_bias: np.ndarray
    second: np.ndarray
    second_bias: np.ndarray
    output: np.ndarray
    output_bias: np.ndarray

    def layers(self, candidates: Candidates) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The two hidden layers, and the probabilities: terms x candidates x outcomes."""
        size, width, features = candidates.pair_features.shape
        first = candidates.pair_features.reshape(-1, features) @ self.of_pair
        by_term = first.reshape(size, width, -1)
        by_term += (candidates.term_features @ self.of_term + self.first_bias)[:, None]
        np.maximum(first, 0, out=first)
        second = np.maximum(first @ self.second + self.second_bias, 0)
        scores = (second @ self.output + self.output_bias).reshape(size, width, 2)
        is_candidate = candidates.synsets[..., None] >= 0
        scores = np.where(is_candidate, scores, -1e9)
        # Subnormal numbers are slow.
        odds = np.exp(np.maximum(scores - scores.max((1, 2), keepdims=True), -30)) * is_candidate
        return first, second, odds / np.maximum(odds.sum((1, 2), keepdims=True), 1)

    def probabilities(self, candidates: Candidates) -> np.ndarray:
        return self.layers(candidates)[2]


@cache
def load_ranker() -> Ranker:
    with np.load(PACKAGED, allow_pickle=False) as arrays:
        return Ranker(*(arrays[name] for name in Ranker._fields))
