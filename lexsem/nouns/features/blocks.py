"""Features as named blocks of columns, each from one source of evidence."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self, TypeAlias

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array, issparse, vstack

from lexsem.kernels import kernel
from lexsem.nouns.records import CORPUS, ENCODER, KNOWLEDGE, SOURCES, SPELLING, WORDNET

Block: TypeAlias = Any  # a csr_array or an ndarray
Weights: TypeAlias = dict[str, np.ndarray]  # by block, a weight for each column

SOURCE_OF = {
    "collocates": CORPUS,
    "contexts": CORPUS,
    "profile": CORPUS,
    "frequency": CORPUS,
    "company": CORPUS,
    "coordination": CORPUS,
    "suffixes": SPELLING,
    "head": SPELLING,
    "words": SPELLING,
    "senses": WORDNET,
    "ancestors": WORDNET,
    "definitions": WORDNET,
    "knowledge": KNOWLEDGE,
    "vectors": KNOWLEDGE,
    "similarities": KNOWLEDGE,
    "encoder": ENCODER,
}

# Dense rows are no longer than 1, so a byte holds each value closely enough.
_BYTE_SCALE = 127
_CACHED_ROWS = 1000  # so many rows, as floats, stay in the processor's cache


@dataclass
class Features:
    """A row for each entry. Dense blocks are float32, or int8 once `packed`."""

    nouns: pa.Array
    freq: np.ndarray
    known: np.ndarray  # whether WordNet or word knowledge has the entry or its head
    blocks: dict[str, Block]

    def __len__(self) -> int:
        return len(self.freq)

    def __getitem__(self, rows: np.ndarray) -> "Features":
        blocks = {name: block[rows] for name, block in self.blocks.items()}
        return Features(self.nouns.take(rows), self.freq[rows], self.known[rows], blocks)

    @classmethod
    def joined(cls, parts: Sequence["Features"]) -> "Features":
        def stack(blocks: list[Block]) -> Block:
            return vstack(blocks, "csr") if issparse(blocks[0]) else np.vstack(blocks)

        return cls(
            pa.concat_arrays([part.nouns for part in parts]),
            np.concatenate([part.freq for part in parts]),
            np.concatenate([part.known for part in parts]),
            {name: stack([part.blocks[name] for part in parts]) for name in parts[0].blocks},
        )

    def packed(self) -> Self:
        def pack(block: Block) -> Block:
            if issparse(block):
                return block
            return np.rint(np.clip(block, -1, 1) * _BYTE_SCALE).astype(np.int8)

        return replace(self, blocks={name: pack(block) for name, block in self.blocks.items()})

    def values(self, name: str, rows: np.ndarray | None = None) -> Block:
        block = self.blocks[name] if rows is None else self.blocks[name][rows]
        return block * np.float32(1 / _BYTE_SCALE) if block.dtype == np.int8 else block

    def times(self, name: str, weights: np.ndarray) -> np.ndarray:
        """Each row's weighted sum in one block."""
        block = self.blocks[name]
        if block.dtype != np.int8:
            return block @ weights
        pieces = np.array_split(block, len(block) // _CACHED_ROWS + 1)
        return (
            np.concatenate([piece.astype(np.float32) @ weights for piece in pieces]) / _BYTE_SCALE
        )

    def dot_products(self, other: "Features", importance: Mapping[str, float]) -> np.ndarray:
        """Rows x the other's rows, as a weighted sum over blocks."""
        total = np.zeros((len(self), len(other)), np.float32)
        for name, weight in importance.items():
            # SciPy converts the transposed side, so that should be the smaller one.
            products = (other.values(name) @ self.values(name).T).T
            total += np.float32(weight) * (products.toarray() if issparse(products) else products)
        return total


def sources_of(blocks: Iterable[str]) -> list[str]:
    present = {SOURCE_OF.get(name) for name in blocks}
    return [source for source in SOURCES if source in present]


def indicators(columns: np.ndarray, width: int) -> csr_array:
    """Unit rows with equal values in the given columns of each row, of which -1 is none."""
    sizes = np.sum(columns >= 0, 1)
    values = np.repeat(np.maximum(sizes, 1).astype(np.float32) ** -0.5, sizes)
    starts = np.append(0, np.cumsum(sizes)).astype(np.int32)
    return csr_array((values, columns[columns >= 0].astype(np.int32), starts), (len(sizes), width))


def scaled_rows(matrix: csr_array, factors: np.ndarray) -> csr_array:
    values = matrix.data * np.repeat(factors.astype(np.float32), np.diff(matrix.indptr))
    return csr_array((values, matrix.indices, matrix.indptr), matrix.shape)


@kernel
def largest(starts: np.ndarray, values: np.ndarray, count: int, floor: float) -> np.ndarray:
    """For each row of `values`, the places of its largest values above `floor`, filled with -1."""
    places, best = np.full((len(starts) - 1, count), -1, np.int64), np.empty(count, np.float32)
    for row in range(len(places)):
        best[:] = floor
        for at in range(starts[row], starts[row + 1]):
            if values[at] > best[count - 1]:
                slot = count - 1
                while slot and values[at] > best[slot - 1]:
                    best[slot], places[row, slot] = best[slot - 1], places[row, slot - 1]
                    slot -= 1
                best[slot], places[row, slot] = values[at], at
    return places
