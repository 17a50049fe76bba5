"""Byte strings -> dense ids, so that all later work is done once per distinct string.

>>> Interner().intern_strings(pa.array(["cat", "dog", "cat"])).tolist()
[0, 1, 0]
"""

import numpy as np
import pyarrow as pa

from lexsem.kernels import inlined, kernel, load_word, with_room

# A slot is four words: the string's first 24 bytes, then its length and id. Most strings are
# compared without leaving that cache line.
INLINE_BYTES = 24
_MASKS = np.array([(1 << 8 * n) - 1 for n in range(9)], np.uint64)
_MIX = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93], np.uint64)
_HALF = np.uint64(32)
_GROUP = 64


class Interner:
    """Numbers byte strings in order of first appearance."""

    def __init__(self) -> None:
        self._slots = np.zeros((1 << 10, 4), np.uint64)
        self._offsets = np.zeros(1 << 10, np.int64)
        self._bytes = np.zeros(1 << 14, np.uint8)
        self._count = 0

    def __len__(self) -> int:
        return self._count

    @property
    def nbytes(self) -> int:
        """The total length of the distinct strings."""
        return int(self._offsets[self._count])

    def intern(
        self, data: np.ndarray, starts: np.ndarray, ends: np.ndarray, add: bool = True
    ) -> np.ndarray:
        """The int32 id of each `data[start:end]`. `data` is uint8; the bounds are int64."""
        data = data.view()
        data.flags.writeable = False  # One array type, so the kernel is compiled once.
        ids = np.empty(len(starts), np.int32)
        done = 0
        while True:
            tables = self._slots, self._offsets, self._bytes
            done, self._count = _intern(data, starts, ends, ids, done, *tables, self._count, add)
            if done == len(ids):
                return ids
            self._bytes = with_room(self._bytes, self.nbytes + ends[done] - starts[done] + 32)
            if 2 * self._count >= len(self._slots):
                self._grow_slots()

    def intern_strings(self, strings: pa.Array) -> np.ndarray:
        """The id of each value of an Arrow string or binary array without nulls."""
        return self.intern(*_spans(strings))

    def find_strings(self, strings: pa.Array) -> np.ndarray:
        """Like `intern_strings`, but a new string gets -1 and is not added."""
        return self.intern(*_spans(strings), add=False)

    def values(self, first: int = 0) -> pa.LargeBinaryArray:
        """The strings with ids from `first` on, without copying."""
        buffers = [None, pa.py_buffer(self._offsets), pa.py_buffer(self._bytes)]
        return pa.Array.from_buffers(pa.large_binary(), self._count - first, buffers, offset=first)

    def hashes(self, ids: np.ndarray) -> np.ndarray:
        """A uint64 for each of these strings, which is the same in every process."""
        return _hash_all(self._bytes, self._offsets[ids], self._offsets[ids + 1])

    def _grow_slots(self) -> None:
        size = len(self._slots) * (4 if len(self._slots) < 1 << 19 else 2)
        self._offsets = with_room(self._offsets, size // 2 + 1)
        old, self._slots = self._slots, np.zeros((size, 4), np.uint64)
        _rehash(old, self._slots, self._offsets, self._bytes)


def _spans(strings: pa.Array) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    _, offsets, data = (strings := strings.cast(pa.large_binary())).buffers()
    bounds = np.zeros(1, np.int64)
    if len(strings):
        bounds = np.frombuffer(offsets, np.int64)[strings.offset :][: len(strings) + 1].copy()
    return np.frombuffer(data or b"", np.uint8), bounds[:-1], bounds[1:]


@inlined
def _word(data: np.ndarray, start: int, end: int) -> np.uint64:
    """Up to eight bytes from `start`, zero-padded after `end`."""
    if start + 8 <= len(data):
        return load_word(data, start) & _MASKS[max(0, min(8, end - start))]
    word = np.uint64(0)
    for i in range(start, min(end, start + 8)):
        word |= np.uint64(data[i]) << np.uint64(8 * (i - start))
    return word


@inlined
def _hash(
    a: np.uint64, b: np.uint64, c: np.uint64, data: np.ndarray, start: int, end: int
) -> np.int64:
    mixed = a * _MIX[0] + (b ^ b >> _HALF) * _MIX[1] + (c ^ c >> _HALF) * _MIX[2]
    for at in range(start + INLINE_BYTES, end, 8):
        mixed = (mixed ^ mixed >> _HALF) * _MIX[1] + _word(data, at, end)
    return np.int64(((mixed ^ mixed >> _HALF) + np.uint64(end - start)) * _MIX[2] >> _HALF)


@kernel
def _intern(
    data: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    ids: np.ndarray,
    first: int,
    slots: np.ndarray,
    offsets: np.ndarray,
    arena: np.ndarray,
    count: int,
    add: bool,
) -> tuple[int, int]:
    """Fill `ids` from `first` on. Stops early when a table is full."""
    mask = len(slots) - 1
    keys = np.empty((_GROUP, 3), np.uint64)
    homes = np.empty(_GROUP, np.int64)
    entries = np.empty(_GROUP, np.uint64)
    for group in range(first, len(ids), _GROUP):
        size = min(_GROUP, len(ids) - group)
        for k in range(size):
            start, end = starts[group + k], ends[group + k]
            a, b, c = (
                _word(data, start, end),
                _word(data, start + 8, end),
                _word(data, start + 16, end),
            )
            keys[k, 0], keys[k, 1], keys[k, 2] = a, b, c
            homes[k] = _hash(a, b, c, data, start, end) & mask
        # Loads that depend on no branch: the group's cache misses overlap.
        for k in range(size):
            entries[k] = slots[homes[k], 3]
        for k in range(size):
            i, slot = group + k, homes[k]
            start, length = starts[i], ends[i] - starts[i]
            entry = entries[k] or slots[slot, 3]
            while entry:
                differs = slots[slot, 0] ^ keys[k, 0] | slots[slot, 1] ^ keys[k, 1]
                differs |= slots[slot, 2] ^ keys[k, 2] | entry >> _HALF ^ np.uint64(length)
                if not differs:
                    ids[i] = np.int32(entry) - 1
                    for at in range(INLINE_BYTES, length, 8):
                        stored = _word(arena, offsets[ids[i]] + at, offsets[ids[i] + 1])
                        differs |= stored ^ _word(data, start + at, start + length)
                    if not differs:
                        break
                slot = (slot + 1) & mask
                entry = slots[slot, 3]
            if entry:
                continue
            if not add:
                ids[i] = -1
                continue
            used = offsets[count]
            if 2 * count >= len(slots) or used + length + 32 > len(arena):
                return i, count
            for at in range(length):
                arena[used + at] = data[start + at]
            ids[i] = count
            count += 1
            offsets[count] = used + length
            slots[slot, 0], slots[slot, 1], slots[slot, 2] = keys[k, 0], keys[k, 1], keys[k, 2]
            slots[slot, 3] = np.uint64(length) << _HALF | np.uint64(count)
    return len(ids), count


@kernel
def _rehash(old: np.ndarray, new: np.ndarray, offsets: np.ndarray, arena: np.ndarray) -> None:
    mask = len(new) - 1
    for i in range(len(old)):
        if old[i, 3]:
            length = np.int64(old[i, 3] >> _HALF)
            start = offsets[np.int32(old[i, 3]) - 1] if length > INLINE_BYTES else 0
            slot = _hash(old[i, 0], old[i, 1], old[i, 2], arena, start, start + length) & mask
            while new[slot, 3]:
                slot = (slot + 1) & mask
            for word in range(4):
                new[slot, word] = old[i, word]


@inlined
def scramble(value: np.uint64) -> np.uint64:
    """Spread every bit of `value` over the whole word, without losing any."""
    value = (value ^ value >> _HALF) * _MIX[2]
    value = (value ^ value >> _HALF) * _MIX[2]
    return value ^ value >> _HALF


@kernel
def _hash_all(arena: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    hashes = np.empty(len(starts), np.uint64)
    for i in range(len(hashes)):
        mixed = scramble(np.uint64(ends[i] - starts[i] + 1))
        for at in range(starts[i], ends[i], 8):
            mixed = scramble(mixed + _word(arena, at, ends[i]))
        hashes[i] = mixed
    return hashes
