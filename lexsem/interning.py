"""Byte strings -> dense ids, so that all later work is done once per distinct string.

>>> Interner().intern_strings(pa.array(["cat", "dog", "cat"])).tolist()
[0, 1, 0]
"""

import numpy as np
import pyarrow as pa

from lexsem.kernels import aligned_zeros, inlined, kernel, load_word, prefetch, with_room

# A slot is four words: the string's first 24 bytes, then its length and id. Most strings are
# compared without leaving that cache line.
INLINE_BYTES = 24
_MASKS = np.array([(1 << 8 * n) - 1 for n in range(9)], np.uint64)
_HEAD_MASKS = _MASKS[np.clip(np.arange(INLINE_BYTES + 1)[:, None] - [0, 8, 16], 0, 8)]
_MIX = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93], np.uint64)
_HALF = np.uint64(32)
_GROUP = 64


class Interner:
    """Numbers byte strings in order of first appearance."""

    def __init__(self) -> None:
        self._slots = aligned_zeros(1 << 10, 4, np.uint64)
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
        self._slots = aligned_zeros(size, 4, np.uint64)
        # In order of appearance, which leaves the frequent strings in their first-choice slots.
        bounds, self._count = self._offsets[: self._count + 1], 0
        self.intern(self._bytes, bounds[:-1], bounds[1:])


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
def _head(data: np.ndarray, start: int, end: int) -> tuple[np.uint64, np.uint64, np.uint64]:
    """The first `INLINE_BYTES` bytes, zero-padded."""
    if start + INLINE_BYTES > len(data):
        return _word(data, start, end), _word(data, start + 8, end), _word(data, start + 16, end)
    length = np.uint64(min(end - start, INLINE_BYTES))
    return (
        load_word(data, start) & _HEAD_MASKS[length, 0],
        load_word(data, start + 8) & _HEAD_MASKS[length, 1],
        load_word(data, start + 16) & _HEAD_MASKS[length, 2],
    )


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
) -> tuple[int | np.int64, int]:
    """Fill `ids` from `first` on. Stops early when a table is full."""
    # Unsigned indices spare Numba its test for negative ones.
    mask = np.uint64(len(slots) - 1)
    keys = np.empty((_GROUP, 4), np.uint64)
    for group in range(first, len(ids), _GROUP):
        size = np.uint64(min(_GROUP, len(ids) - group))
        for k in range(size):
            start, end = starts[np.uint64(group) + k], ends[np.uint64(group) + k]
            a, b, c = _head(data, start, end)
            mixed = a * _MIX[0] + (b ^ b >> _HALF) * _MIX[1] + (c ^ c >> _HALF) * _MIX[2]
            for at in range(start + INLINE_BYTES, end, 8):
                mixed = (mixed ^ mixed >> _HALF) * _MIX[1] + _word(data, at, end)
            slot = ((mixed ^ mixed >> _HALF) + np.uint64(end - start)) * _MIX[2] >> _HALF & mask
            keys[k, 0], keys[k, 1], keys[k, 2], keys[k, 3] = a, b, c, slot
            prefetch(slots, np.int64(slot))
        for k in range(size):
            i, slot = np.uint64(group) + k, keys[k, 3]
            start, length = starts[i], ends[i] - starts[i]
            entry = slots[slot, 3]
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
                slot = (slot + np.uint64(1)) & mask
                entry = slots[slot, 3]
            if entry:
                continue
            if not add:
                ids[i] = -1
                continue
            used = offsets[count]
            if 2 * count >= len(slots) or used + length + 32 > len(arena):
                return group + np.int64(k), count
            for at in range(length):
                arena[used + at] = data[start + at]
            ids[i] = count
            count += 1
            offsets[count] = used + length
            slots[slot, 0], slots[slot, 1], slots[slot, 2] = keys[k, 0], keys[k, 1], keys[k, 2]
            slots[slot, 3] = np.uint64(length) << _HALF | np.uint64(count)
    return len(ids), count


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
