"""Matrices stored in four bits a number."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lexsem.vectors.words import norms, reciprocal

# The 16 values that stand for a standard normal variable with the least squared error (Max 1960).
_POSITIVE = np.array([0.1284, 0.3881, 0.6568, 0.9424, 1.2562, 1.6181, 2.0690, 2.7326], np.float32)
_LEVELS = np.concatenate([-_POSITIVE[::-1], _POSITIVE])
_PAIRS = np.stack([np.repeat(_LEVELS, 16), np.tile(_LEVELS, 16)], axis=1)


@dataclass(frozen=True)
class Quantised:
    """Rows keep their length, and a cosine of about 0.995 with the original."""

    codes: np.ndarray  # uint8, two columns a byte
    lengths: np.ndarray  # of each row
    deviations: np.ndarray  # of each column, once the rows have length 1

    @classmethod
    def of(cls, matrix: np.ndarray) -> Self:
        """`matrix` has an even number of columns."""
        lengths = norms(matrix)
        directions = matrix * reciprocal(lengths)[:, None]
        deviations = np.sqrt(np.mean(directions**2, axis=0))
        bounds = (_LEVELS[1:] + _LEVELS[:-1]) / 2
        levels = np.searchsorted(bounds, directions * reciprocal(deviations)).astype(np.uint8)
        return cls(levels[:, ::2] << 4 | levels[:, 1::2], lengths.astype(np.float16), deviations)

    def __getitem__(self, rows: np.ndarray | slice) -> np.ndarray:
        codes = self.codes[rows]
        found = _PAIRS.take(codes, axis=0).reshape(len(codes), len(self.deviations))
        found *= self.deviations
        found *= (self.lengths[rows] * reciprocal(norms(found)))[:, None]
        return found
