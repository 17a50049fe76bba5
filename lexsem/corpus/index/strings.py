"""Finding numbered things by their text, without reading the text of the others."""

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
_PART_BIT = np.uint64(1 << 63)  # Flipped in the key of a part, to tell it from a whole text.


def keys_of(texts: pa.Array, ids: np.ndarray) -> np.ndarray:
    """The CRC-32 of each text in lower case, and below it an id. Look-ups need them sorted."""
    return hashes_of(texts) | ids.astype(np.uint64)


def part_keys_of(texts: pa.Array, ids: np.ndarray) -> np.ndarray:
    """Keys under which "t" and "cells" find "T-cells"."""
    compounds = pc.indices_nonzero(pc.match_substring_regex(texts, _BETWEEN_PARTS)).to_numpy()
    parts = parts_of(texts.take(compounds))
    keys = keys_of(parts.flatten(), ids[compounds][pc.list_parent_indices(parts)]) ^ _PART_BIT
    return keys[pc.not_equal(parts.flatten(), "").to_numpy(zero_copy_only=False)]


def parts_of(texts: pa.Array) -> pa.ListArray:
    """Each text cut at its spaces and punctuation. The first and last part may be empty."""
    return pc.split_pattern_regex(texts, _BETWEEN_PARTS)


def look_up(keys: np.ndarray, wanted: Iterable[str], or_parts: bool = False) -> np.ndarray:
    """The ids of texts that are among `wanted` but for case, and perhaps a few more, ascending."""
    places = places_of(keys, hashes_of(pa.array(wanted, pa.string()), or_parts))[0]
    return distinct(keys[places].astype(np.int32))


def places_of(keys: np.ndarray, hashes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The places of the keys that have each hash, and where each hash's begin among them."""
    return spans(keys.searchsorted(hashes), keys.searchsorted(hashes | _ID_MASK))


def distinct(numbers: np.ndarray) -> np.ndarray:
    """`np.unique`, which since NumPy 2.3 is several times slower."""
    ordered, is_new = np.sort(numbers), np.ones(len(numbers), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_new[1:])
    return ordered[is_new]


def hashes_of(texts: pa.Array, or_parts: bool = False) -> np.ndarray:
    """With `or_parts`, each text has two: as a whole, and as a part."""
    lowered = map(str.encode, pc.utf8_lower(texts).to_pylist())
    hashes = np.fromiter(map(zlib.crc32, lowered), np.uint64, len(texts)) << _ID_BITS
    return np.stack([hashes, hashes ^ _PART_BIT], axis=1).ravel() if or_parts else hashes


class Strings(NamedTuple):
    """Distinct strings, numbered."""

    values: pa.Array
    keys: np.ndarray

    @classmethod
    def of(cls, values: pa.Array) -> "Strings":
        return cls(values, np.sort(keys_of(values, np.arange(len(values)))))

    def find(self, value: str) -> int | None:
        similar = look_up(self.keys, [value]).tolist()
        return next((at for at in similar if self.values[at].as_py() == value), None)

    def find_all(self, wanted: pa.Array) -> np.ndarray:
        """The id of each string, or -1."""
        similar = look_up(self.keys, wanted.unique().cast(pa.string()))
        places = pc.index_in(wanted, self.values.take(similar)).fill_null(-1).to_numpy()
        return np.append(similar, np.int32(-1))[places]
