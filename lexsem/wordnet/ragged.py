"""Lists of integer lists, held as two arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Ragged:
    """Row `i` is `values[starts[i]:starts[i + 1]]`."""

    starts: np.ndarray
    values: np.ndarray

    @classmethod
    def of_sizes(cls, sizes: np.ndarray, values: np.ndarray) -> "Ragged":
        starts = np.zeros(len(sizes) + 1, np.int64)
        np.cumsum(sizes, out=starts[1:])
        return cls(starts, values.astype(np.int32, copy=False))

    @classmethod
    def of_lists(cls, lists: Sequence[Sequence[int] | np.ndarray]) -> "Ragged":
        sizes = np.fromiter(map(len, lists), np.int64, len(lists))
        return cls.of_sizes(sizes, np.fromiter(chain.from_iterable(lists), np.int32))

    @classmethod
    def of_pairs(cls, rows: np.ndarray, values: np.ndarray, length: int) -> "Ragged":
        """Group values by row. Within a row they keep their order."""
        order = np.argsort(rows, kind="stable")
        return cls.of_sizes(np.bincount(rows, minlength=length), values[order])

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, row: int) -> np.ndarray:
        return self.values[self.starts[row] : self.starts[row + 1]]

    @property
    def sizes(self) -> np.ndarray:
        return np.diff(self.starts)

    @property
    def rows(self) -> np.ndarray:
        """The row of each value."""
        return np.repeat(np.arange(len(self)), self.sizes)

    @property
    def ranks(self) -> np.ndarray:
        """The place of each value in its row."""
        return np.arange(len(self.values)) - np.repeat(self.starts[:-1], self.sizes)

    def take(self, rows: np.ndarray) -> "Ragged":
        sizes = self.starts[rows + 1] - self.starts[rows]
        shifts = np.repeat(self.starts[rows] - (np.cumsum(sizes) - sizes), sizes)
        return Ragged.of_sizes(sizes, self.values[np.arange(len(shifts)) + shifts])

    def where(self, keep: np.ndarray) -> "Ragged":
        """The same rows with only the values marked in `keep`."""
        return Ragged.of_sizes(np.bincount(self.rows[keep], minlength=len(self)), self.values[keep])

    def distinct(self) -> "Ragged":
        """Each row sorted, with no value twice."""
        keys = np.sort(self.rows << 32 | self.values)
        keys = keys[np.diff(keys, prepend=-1) != 0]
        return Ragged.of_sizes(np.bincount(keys >> 32, minlength=len(self)), keys & 0xFFFFFFFF)

    def follow(self, links: "Ragged") -> "Ragged":
        """For each row, the distinct values that `links` gives for its values."""
        reached = links.take(self.values)
        return Ragged(reached.starts[self.starts], reached.values).distinct()

    def matrix(self, width: int, weights: np.ndarray | None = None) -> Any:
        """A SciPy sparse matrix with a weight, by default 1, at each (row, value)."""
        from scipy.sparse import csr_array

        data = np.ones(len(self.values), np.float32) if weights is None else weights
        return csr_array((data, self.values, self.starts), (len(self), width), copy=True)
