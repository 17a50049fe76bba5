"""Distinct strings, with sorted keys that find one without reading the others."""

import zlib
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.corpus.index.arrays import spans

_ID_BITS = np.uint64(32)
_ID_MASK = np.uint64((1 << 32) - 1)
_BETWEEN_PARTS = r"[\x00-/:-@\[-`{-\x{bf}\x{1680}\x{2000}-\x{206f}\x{3000}]+"


class Strings(NamedTuple):
    values: pa.Array
    keys: np.ndarray  # Sorted: the CRC-32 of a value in lower case, and below it the value's id.

    @classmethod
    def of(cls, values: pa.Array, with_parts: bool = False) -> "Strings":
        """`with_parts` makes "T-cells" like "t" and "cells" too."""
        keys = _hashes(values) | np.arange(len(values), dtype=np.uint64)
        if with_parts:
            compounds = pc.indices_nonzero(pc.match_substring_regex(values, _BETWEEN_PARTS))
            parts = parts_of(values.take(compounds))
            owners = compounds.take(pc.list_parent_indices(parts)).to_numpy()
            is_part = pc.not_equal(parts.flatten(), "").to_numpy(zero_copy_only=False)
            keys = np.r_[keys, (_hashes(parts.flatten()) | owners)[is_part]]
        return cls(values, np.sort(keys))

    def like(self, wanted: Iterable[str]) -> np.ndarray:
        """The ids of all strings that are among `wanted` but for case, and perhaps a few more."""
        hashes = np.unique(_hashes(pa.array(wanted, pa.string())))
        bounds = self.keys.searchsorted(hashes), self.keys.searchsorted(hashes | _ID_MASK)
        return (self.keys[spans(*bounds)[0]] & _ID_MASK).astype(np.int32)

    def find(self, value: str) -> int | None:
        similar = self.like([value]).tolist()
        return next((at for at in similar if self.values[at].as_py() == value), None)

    def find_all(self, wanted: pa.Array) -> np.ndarray:
        """The id of each string, or -1."""
        similar = self.like(wanted.unique())
        places = pc.index_in(wanted, self.values.take(similar)).fill_null(-1).to_numpy()
        return np.append(similar, np.int32(-1))[places]


def parts_of(values: pa.Array) -> pa.ListArray:
    """Each string cut at its spaces and punctuation. The first and last part may be empty."""
    return pc.split_pattern_regex(values, _BETWEEN_PARTS)


def _hashes(values: pa.Array) -> np.ndarray:
    lowered = pc.utf8_lower(values).cast(pa.large_binary()).to_pylist()
    return np.fromiter(map(zlib.crc32, lowered), np.uint64, len(lowered)) << _ID_BITS
