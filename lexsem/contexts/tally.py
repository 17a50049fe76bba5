"""Sums of (noun, context, collocate), which tasks exchange as Arrow bytes."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.errors import LexsemError
from lexsem.interning import Interner, scramble
from lexsem.kernels import kernel, prefetch

# A key is the noun's id, then the context, then the collocate's id. 0 marks an empty slot.
_NAME_BITS, _CONTEXT_BITS = 25, 13
_GROUP = 64


def pack(nouns: np.ndarray, contexts: np.ndarray, collocates: np.ndarray | int) -> np.ndarray:
    keys = (nouns.astype(np.int64) + 1) << _CONTEXT_BITS | contexts
    return keys << _NAME_BITS | collocates


def unpack(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    return (
        (keys >> _NAME_BITS + _CONTEXT_BITS).astype(np.int32) - 1,
        (keys >> _NAME_BITS & (1 << _CONTEXT_BITS) - 1).astype(np.int16),
        (keys & (1 << _NAME_BITS) - 1).astype(np.int32),
    )


def new_names() -> Interner:
    """Name 0 is the empty string: the collocate of a query with one slot."""
    names = Interner()
    names.intern_strings(pa.array([""]))
    return names


class Tally:
    """A hash table of 64-bit counts. Nouns and collocates are ids in `names`."""

    def __init__(self, names: Interner) -> None:
        self.names = names
        self._slots = np.zeros((1 << 12, 2), np.int64)
        self._size = 0

    def __len__(self) -> int:
        return self._size

    @property
    def total(self) -> int:
        return int(self._slots[:, 1].sum())

    def add(self, keys: np.ndarray, counts: np.ndarray | None = None) -> None:
        if len(self.names) >= (1 << _NAME_BITS) - 1:
            raise LexsemError("One partition has over 33 million words. Raise --partitions.")
        counts = np.ones(len(keys), np.int64) if counts is None else counts
        done = 0
        while done < len(keys):
            if 2 * self._size >= len(self._slots):
                old = self._entries()
                growth = 4 if len(self._slots) < 1 << 20 else 2
                self._slots = np.zeros((growth * len(self._slots), 2), np.int64)
                _add(self._slots, *old)
            room = done + len(self._slots) * 5 // 8 - self._size
            self._size += _add(self._slots, keys[done:room], counts[done:room])
            done = room

    def add_rows(
        self, nouns: pa.Array, contexts: np.ndarray, collocates: pa.Array | None, counts: pa.Array
    ) -> None:
        ids = np.zeros(1, np.int32) if collocates is None else self.names.intern_strings(collocates)
        self.add(pack(self.names.intern_strings(nouns), contexts, ids), counts.to_numpy().copy())

    def _entries(self) -> tuple[np.ndarray, np.ndarray]:
        filled = np.flatnonzero(self._slots[:, 0] != 0)
        return self._slots[filled, 0], self._slots[filled, 1]

    def pieces(self, partitions: int) -> Iterator[tuple[int, bytes]]:
        """The sums, divided by noun. Each piece carries the names that it uses."""
        keys, counts = self._entries()
        nouns, contexts, collocates = unpack(keys)
        hashes = self.names.hashes(np.arange(len(self.names)))
        homes = (hashes % np.uint64(partitions)).astype(np.uint16)[nouns]
        order = np.argsort(homes, kind="stable")
        bounds = np.cumsum(np.r_[0, np.bincount(homes, minlength=partitions)])
        names = self.names.values()

        def encoded(ids: np.ndarray) -> pa.DictionaryArray:
            local = pa.array(ids).dictionary_encode()
            return pa.DictionaryArray.from_arrays(local.indices, names.take(local.dictionary))

        for partition in np.flatnonzero(np.diff(bounds)).tolist():
            rows = order[bounds[partition] : bounds[partition + 1]]
            columns = [
                encoded(nouns[rows]),
                contexts[rows],
                encoded(collocates[rows]),
                counts[rows],
            ]
            batch = pa.record_batch(columns, ["noun", "context", "collocate", "count"])
            sink = pa.BufferOutputStream()
            with pa.ipc.new_stream(sink, batch.schema) as writer:
                writer.write_batch(batch)
            yield partition, sink.getvalue().to_pybytes()

    def add_piece(self, piece: bytes) -> None:
        noun, context, collocate, count = pa.ipc.open_stream(piece).read_next_batch().columns
        nouns, collocates = (
            self.names.intern_strings(column.dictionary)[column.indices.to_numpy()]
            for column in (noun, collocate)
        )
        self.add(pack(nouns, context.to_numpy(), collocates), count.to_numpy().copy())

    def sorted(self) -> tuple[pa.Array, np.ndarray, np.ndarray]:
        """The names in alphabetical order, ascending keys into those, and their counts."""
        names = self.names.values().cast(pa.large_string())
        order = pc.sort_indices(names).to_numpy()
        ranks = np.empty(len(order), np.int32)
        ranks[order] = np.arange(len(order))
        keys, counts = self._entries()
        nouns, contexts, collocates = unpack(keys)
        keys = pack(ranks[nouns], contexts, ranks[collocates])
        rows = np.argsort(keys)
        return names.take(order), keys[rows], counts[rows]


@kernel
def _add(slots: np.ndarray, keys: np.ndarray, counts: np.ndarray) -> int:
    """Returns the number of new keys."""
    mask, new = len(slots) - 1, 0
    homes = np.empty(_GROUP, np.int64)
    # Each size has its own hash: keys copied in slot order would pile up otherwise.
    salt = np.uint64(len(slots))
    for group in range(0, len(keys), _GROUP):
        size = min(_GROUP, len(keys) - group)
        for k in range(size):
            homes[k] = np.int64(scramble(np.uint64(keys[group + k]) + salt)) & mask
            prefetch(slots, homes[k])
        for k in range(size):
            key, slot = keys[group + k], homes[k]
            while slots[slot, 0] and slots[slot, 0] != key:
                slot = (slot + 1) & mask
            new += slots[slot, 0] == 0
            slots[slot, 0] = key
            slots[slot, 1] += counts[group + k]
    return new
