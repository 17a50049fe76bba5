"""The methods, their settings, and what a classifier has to offer."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lexsem.errors import LexsemError
from lexsem.relations.features import PairFeatures
from lexsem.vectors import similarities
from lexsem.vectors.encoder import Encoder, load_encoder

Arrays = dict[str, np.ndarray]

COMBINATIONS = ("concat", "offset")
# What `without` may name, for each method.
PARTS = {
    "default": ("graph", "similarities", "known-pairs"),
    "paper": ("word", *similarities.SET_PAIRS, *similarities.METHODS, "similarities", "vectors"),
    "wece": (),
}


@dataclass(frozen=True)
class RelationMethod:
    name: str = "default"
    combine: str = "concat"  # how `paper` and `wece` join two vectors
    without: Sequence[str] = ()
    trees: int = 100  # in the forest of `paper` and `wece`
    seed: int = 0
    encoder: str | None = None  # a pretrained model's name or folder, for `default`

    def __post_init__(self) -> None:
        _check("method", self.name, PARTS)
        _check("way to combine vectors", self.combine, COMBINATIONS)
        for part in self.without:
            _check(f"part of the {self.name} method", part, PARTS[self.name])
        if self.name == "default" and (self.combine, self.trees) != (
            "concat",
            RelationMethod.trees,
        ):
            raise LexsemError("--combine and --trees need --method paper or wece.")
        if self.encoder and Path(self.encoder).exists():  # The model must find it from anywhere.
            object.__setattr__(self, "encoder", str(Path(self.encoder).resolve()))
        if self.name != "default" and self.encoder:
            raise LexsemError("--encoder needs the default method. Drop it, or --method.")

    def open_encoder(self) -> Encoder | None:
        return load_encoder(self.encoder) if self.encoder else None


def _check(what: str, value: str, allowed: Sequence[str] | Mapping[str, object]) -> None:
    if value not in allowed:
        raise LexsemError(f"{value!r} is no {what}. Choose from: {', '.join(allowed) or 'none'}.")


@dataclass
class PairClassifier(ABC):
    """Its whole state is its arrays. `rows` choose among the pairs of `features`."""

    method: RelationMethod
    labels: Sequence[str]
    arrays: Arrays

    @abstractmethod
    def fit(
        self,
        features: PairFeatures,
        rows: np.ndarray,
        targets: np.ndarray,
        only_for: np.ndarray | None = None,
    ) -> None:
        """`only_for` promises that no other rows will be asked about, which may save work."""

    @abstractmethod
    def probabilities(self, features: PairFeatures, rows: np.ndarray) -> np.ndarray: ...

    @abstractmethod
    def contributions(
        self, features: PairFeatures, row: int
    ) -> tuple[list[str], np.ndarray, np.ndarray]:
        """Names, values, and how far each feature moved the trees towards each label."""
