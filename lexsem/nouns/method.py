"""What evaluation, training and prediction ask of a method."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from lexsem.nouns.corpus import Corpus, Evidence

Arrays = dict[str, np.ndarray]


@dataclass
class Features:
    """A row for each noun. Only the sparse columns have names that a person can read."""

    sparse: csr_array
    dense: np.ndarray

    def __getitem__(self, at: np.ndarray) -> "Features":
        return Features(self.sparse[at], self.dense[at])

    def __len__(self) -> int:
        return len(self.dense)


# Learns from the given rows, which ascend, and gives a classifier as arrays.
Trainer = Callable[[np.ndarray], Arrays]


class Method(Protocol):
    about: dict[str, Any]  # with `arrays` and `names`, all that a model keeps of the method
    arrays: Arrays
    names: pa.Array  # of the sparse columns

    def read(self, corpus: Corpus, rows: np.ndarray) -> Evidence: ...

    def features(self, evidence: Evidence) -> Features: ...

    def trainer(self, name: str, features: Features, member: np.ndarray) -> Trainer:
        """`features` has the labelled rows, then the background."""

    def scores(self, classifier: Arrays, features: Features) -> np.ndarray:
        """Log-odds, at the training list's share of members."""

    def contributions(self, classifier: Arrays, features: Features) -> csr_array:
        """What each named feature adds to each score."""
