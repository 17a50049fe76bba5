"""The boosted trees that judge candidates. `tools/related/train.py` trains those that ship."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexsem.learn.trees import Trees

PACKAGED = Path(__file__).parents[1] / "data" / "ranker.npz"
RELATIONS = ("hypernym", "hyponym", "coordinate", "part", "attribute", "event")
# Below this, a list is better short than filled with guesses.
MIN_PROBABILITY = 0.1


class Ranker(NamedTuple):
    features: list[str]
    trees: Trees  # The last label is for unrelated words.
    unrelated_weight: float  # makes up for those that were left out of training

    def probabilities(self, columns: Mapping[str, np.ndarray]) -> np.ndarray:
        """Candidates x RELATIONS."""
        odds = self.trees.probabilities(np.column_stack([columns[name] for name in self.features]))
        odds[:, -1] *= self.unrelated_weight
        return (odds / odds.sum(axis=1, keepdims=True))[:, :-1]

    def best(self, columns: Mapping[str, np.ndarray], top: int) -> Iterator[tuple[str, int, float]]:
        """Relation, candidate and probability. A candidate stands under its likeliest relation."""
        found = self.probabilities(columns)
        for label, relation in enumerate(RELATIONS):
            own = found[:, label]
            chosen = np.flatnonzero((found.argmax(axis=1) == label) & (own >= MIN_PROBABILITY))
            for at in chosen[np.argsort(-own[chosen], kind="stable")[:top]].tolist():
                yield relation, at, float(own[at])

    def save(self, path: Path) -> None:
        names, weight = self.features, self.unrelated_weight
        np.savez_compressed(path, names=names, unrelated_weight=weight, **self.trees._asdict())


@cache
def load_ranker() -> Ranker:
    with np.load(PACKAGED, allow_pickle=False) as arrays:
        trees = Trees(*(arrays[name] for name in Trees._fields))
        return Ranker(arrays["names"].tolist(), trees, float(arrays["unrelated_weight"]))
