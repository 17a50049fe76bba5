"""What the tagger knows of a word on its own: hashes of its spelling, endings and shape."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.kernels import kernel
from lexsem.tagging.skeleton import (
    DIGIT,
    FILL,
    FOREIGN,
    KINDS,
    LOWER,
    PICTURE,
    SMALL,
    UPPER,
    skeleton,
)

EXACT, FOLDED, SHAPE, LENGTH, CASED_SUFFIX = range(5)
_SUFFIXES, _PREFIXES = 5, 3
FEATURES = 5 + _SUFFIXES + _PREFIXES
_SHAPE_RUNS = 6
# What spelling alone settles. A URL, a mark or another script's word is no common noun.
ANYTHING, NO_COMMON_NOUN, ONLY_SYMBOL = range(3)
_MIX = np.uint64(0x9E3779B97F4A7C15)


def buffers(strings: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """The read-only bytes of a large string array, and its offsets into them from 0."""
    _, offsets, data = strings.buffers()
    bounds = np.frombuffer(offsets, np.int64)[strings.offset :][: len(strings) + 1]
    content = np.frombuffer(data or b"", np.uint8)[bounds[0] : bounds[-1]]
    content.flags.writeable = False
    return content, bounds - bounds[0]


def fold(words: pa.Array) -> pa.Array:
    """Lower case, with straight apostrophes."""
    return pc.replace_substring(pc.utf8_lower(words), "’", "'")


def describe(words: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """Each word's FEATURES keys, and the limit on its tags."""
    text, offsets = buffers(words)
    keys, limits = np.empty((len(words), FEATURES), np.int64), np.empty(len(words), np.uint8)
    _describe(text, offsets, skeleton(text, offsets), *buffers(fold(words)), keys, limits)
    return keys, limits


@kernel
def _mix(key: int, value: int) -> np.int64:
    mixed = np.uint64(key ^ value + 1) * _MIX
    return np.int64(mixed ^ mixed >> np.uint64(29))


@kernel
def _describe(
    text: np.ndarray,
    offsets: np.ndarray,
    kinds: np.ndarray,
    folded: np.ndarray,
    folded_offsets: np.ndarray,
    keys: np.ndarray,
    limits: np.ndarray,
) -> None:
    for word in range(len(keys)):
        for feature in range(FEATURES):
            keys[word, feature] = feature << 32
        exact, shape = keys[word, EXACT], keys[word, SHAPE]
        runs, previous, length = 0, 0, 0
        has_latin, is_address = False, False
        for at in range(offsets[word], offsets[word + 1]):
            exact = _mix(exact, np.int64(text[at]))
            code = int(kinds[at + word + 1])
            if code == FILL:
                continue
            length += 1
            kind = KINDS[code]
            has_latin |= kind & (LOWER | UPPER) > 0
            is_address |= code == ord("@") or (code == ord("/") and previous == ord(":"))
            if kind & (LOWER | UPPER | DIGIT):
                code = SMALL if kind & LOWER else ord("X") if kind & UPPER else ord("0")
            # A second capital is a run of its own, to tell "A" and "Ab" from "AB".
            if runs < _SHAPE_RUNS and (code != previous or (length == 2 and kind & UPPER)):
                shape, runs = _mix(shape, code), runs + 1
            previous = code
        first = kinds[offsets[word] + word + 1]
        case = np.int64(KINDS[first] & (LOWER | UPPER | DIGIT) | (first == FOREIGN) << 3)
        keys[word, EXACT], keys[word, SHAPE] = exact, shape
        keys[word, LENGTH] = _mix(keys[word, LENGTH], min(length, 14) << 4 | case)
        if has_latin and not is_address:
            limits[word] = ANYTHING
        elif first == PICTURE or (length == 1 and first == ord("%")):
            limits[word] = ONLY_SYMBOL
        else:
            limits[word] = NO_COMMON_NOUN

        start, end = folded_offsets[word], folded_offsets[word + 1]
        whole, suffix = keys[word, FOLDED], np.int64(0)
        for k in range(max(end - start, _SUFFIXES)):
            if k < end - start:
                head, tail = np.int64(folded[start + k]), np.int64(folded[end - 1 - k])
                whole = _mix(whole, ord("0") if 48 <= head <= 57 and end - start > 1 else head)
                suffix = _mix(suffix, ord("0") if 48 <= tail <= 57 else tail)
            if k < _SUFFIXES:
                keys[word, 5 + k] = _mix(suffix, k)
            if k == 1:
                keys[word, CASED_SUFFIX] = _mix(suffix, 8 + case)
            if 1 <= k <= _PREFIXES:
                keys[word, 4 + _SUFFIXES + k] = _mix(whole, k)
        keys[word, FOLDED] = whole


class FeatureIndex:
    """Finds keys among distinct, sorted ones. Keys are evenly spread, so their top bits locate."""

    def __init__(self, keys: np.ndarray) -> None:
        self._keys = np.append(keys, 0)
        self._shift = 64 - max(len(keys), 1).bit_length()
        buckets = (keys >> self._shift) + (1 << 63 - self._shift)
        sizes = np.bincount(buckets + 1, minlength=(1 << 64 - self._shift) + 1)
        self._firsts = np.cumsum(sizes).astype(np.int32)

    def rows(self, keys: np.ndarray) -> np.ndarray:
        """The position of each key, or one past the last position if it is unknown."""
        rows = np.empty(keys.shape, np.int32)
        _find(keys.ravel(), self._keys, self._firsts, self._shift, rows.ravel())
        return rows


@kernel
def _find(
    wanted: np.ndarray, keys: np.ndarray, firsts: np.ndarray, shift: int, rows: np.ndarray
) -> None:
    for i in range(len(wanted)):
        bucket = (wanted[i] >> shift) + (1 << 63 - shift)
        found = len(keys) - 1
        for row in range(firsts[bucket], firsts[bucket + 1]):
            found = row if keys[row] == wanted[i] else found
        rows[i] = found
