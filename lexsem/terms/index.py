"""A set of terms as 64-bit hashes, which a kernel extends token by token from a term's head.

A text is hashed as its words and punctuation marks, from the last to the first. The hash of a
phrase follows from those of its tokens, so it does not depend on how the phrase was tokenized.
"""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from lexsem.interning import scramble
from lexsem.kernels import inlined, kernel
from lexsem.terms.spelling import buffers

_BASE = np.uint64(0x9E3779B97F4A7C15)
_ONE = np.uint64(1)
_SPACE = ord(" ")
_IN_WORD = np.array([byte > 127 or chr(byte).isalnum() for byte in range(256)])
_BITS_PER_TERM = 32


class TermIndex(NamedTuple):
    slots: np.ndarray  # A hash table, with rows of a hash and the term's number plus one.
    # A bit is set for each ending of each term. It is small enough to stay in the cache, and
    # turns away most phrases that are no terms.
    endings: np.ndarray


def build_index(keys: pa.Array) -> TermIndex:
    """Of equal keys, the first is kept."""
    size = 1 << max(6, (len(keys) * 3 // 2).bit_length())
    index = TermIndex(
        np.zeros((size, 2), np.uint64), np.zeros(size * _BITS_PER_TERM // 128, np.uint64)
    )
    _insert(*buffers(keys), index.slots, index.endings)
    return index


def hash_texts(texts: pa.Array) -> np.ndarray:
    """A row for each text: its hash, and the factor for the hash of what follows it."""
    return _hash_texts(*buffers(texts))


def look_up(index: TermIndex, keys: pa.Array) -> np.ndarray:
    """The number of each key's term, or -1."""
    return _look_up_all(index.slots, hash_texts(keys))


def may_be_heads(index: TermIndex, hashes: np.ndarray) -> np.ndarray:
    """False for nearly every word that ends no term of several words."""
    return _may_end_all(index.endings, hashes)


@inlined
def _last_word(data: np.ndarray, start: int, end: int) -> tuple[np.uint64, int]:
    """The hash of the last word or mark of a text, and where the text before it ends."""
    end -= 1
    value = scramble(np.uint64(data[end]) + _ONE)
    while _IN_WORD[data[end]] and end > start and _IN_WORD[data[end - 1]]:
        end -= 1
        value = (value ^ np.uint64(data[end])) * _BASE
        value ^= value >> np.uint64(29)
    return scramble(value), end - (end > start and data[end - 1] == _SPACE)


@inlined
def _bit(endings: np.ndarray, value: np.uint64) -> tuple[np.uint64, np.uint64]:
    place = value >> np.uint64(24)
    return place >> np.uint64(6) & np.uint64(len(endings) - 1), _ONE << (place & np.uint64(63))


@inlined
def may_end_a_term(endings: np.ndarray, value: np.uint64) -> bool:
    word, bit = _bit(endings, value)
    return endings[word] & bit != 0


@inlined
def _slot(slots: np.ndarray, value: np.uint64) -> np.uint64:
    last = np.uint64(len(slots) - 1)
    slot = value >> np.uint64(32) & last
    while slots[slot, 1] and slots[slot, 0] != value:
        slot = (slot + _ONE) & last
    return slot


@inlined
def term_number(slots: np.ndarray, value: np.uint64) -> np.int64:
    return np.int64(slots[_slot(slots, value), 1]) - 1


@kernel
def _insert(data: np.ndarray, bounds: np.ndarray, slots: np.ndarray, endings: np.ndarray) -> None:
    for term in range(len(bounds) - 1):
        value, end, words = np.uint64(0), bounds[term + 1], 0
        while end > bounds[term]:
            word, end = _last_word(data, bounds[term], end)
            value = value * _BASE + word
            if end > bounds[term] or words:  # A word alone is looked up once for its type.
                place, bit = _bit(endings, value)
                endings[place] |= bit
            words += 1
        slot = _slot(slots, value)
        if not slots[slot, 1]:
            slots[slot, 0], slots[slot, 1] = value, term + 1


@kernel
def _hash_texts(data: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    rows = np.empty((len(bounds) - 1, 2), np.uint64)
    for row in range(len(rows)):
        value, factor, end = np.uint64(0), _ONE, bounds[row + 1]
        while end > bounds[row]:
            word, end = _last_word(data, bounds[row], end)
            value, factor = value * _BASE + word, factor * _BASE
        rows[row, 0], rows[row, 1] = value, factor
    return rows


@kernel
def _may_end_all(endings: np.ndarray, values: np.ndarray) -> np.ndarray:
    return np.array([may_end_a_term(endings, value) for value in values])


@kernel
def _look_up_all(slots: np.ndarray, hashes: np.ndarray) -> np.ndarray:
    numbers = np.empty(len(hashes), np.int32)
    for row in range(len(hashes)):
        numbers[row] = term_number(slots, hashes[row, 0])
    return numbers
