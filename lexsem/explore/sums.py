"""Sums by keys that are strings, in memory that grows only with the number of distinct keys."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from lexsem.interning import Interner

_WAITING_ROWS = 1 << 20


class Sums:
    def __init__(self, columns: int) -> None:
        self._names = [Interner() for _ in range(columns)]
        self._rows = [np.empty((columns + 1, 0), np.int64)]  # Each key's id, then the sum.

    def add(self, keys: Sequence[pa.Array], numbers: np.ndarray | pa.ChunkedArray) -> None:
        ids = [names.intern_strings(key) for names, key in zip(self._names, keys, strict=True)]
        self._rows.append(np.array([*ids, numbers], np.int64))
        if sum(rows.shape[1] for rows in self._rows[1:]) > max(
            self._rows[0].shape[1], _WAITING_ROWS
        ):
            self._merge()

    def _merge(self) -> None:
        rows = np.hstack(self._rows)
        groups = rows[0]
        for names, ids in zip(self._names[1:], rows[1:], strict=False):
            groups = np.unique(groups * len(names) + ids, return_inverse=True)[1]
        merged = np.empty((len(rows), groups.max(initial=-1) + 1), np.int64)
        merged[:, groups], merged[-1] = rows, np.bincount(groups, rows[-1])
        self._rows = [merged]

    def table(self, names: Sequence[str]) -> pa.Table:
        """The keys and their sums, under these names."""
        self._merge()
        columns = zip(self._names, self._rows[0], strict=False)
        keys = [each.values().take(ids).cast(pa.string()) for each, ids in columns]
        return pa.table([*keys, self._rows[0][-1]], list(names))
