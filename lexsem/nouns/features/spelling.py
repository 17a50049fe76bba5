"""What an entry's spelling says: its ending, its head, and its other words."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from lexsem.nouns.features.blocks import Block, indicators
from lexsem.vectors.collocates import unit_rows

SUFFIX_LENGTHS = (1, 2, 3, 4, 5)
MIN_ENTRIES = 3  # that share a suffix or a word, for it to be a feature


@dataclass
class Spelling:
    suffixes: pa.Array
    words: pa.Array

    @classmethod
    def fit(cls, frequent: pa.Array, entries: pa.Array) -> Self:
        endings = pa.concat_arrays(_endings(heads(frequent))).drop_null()
        return cls(_shared(endings), _shared(pc.split_pattern(entries, " ").flatten()))

    def blocks(self, nouns: pa.Array) -> dict[str, Block]:
        head, words = heads(nouns), pc.split_pattern(nouns, " ")
        rows, columns = (
            words.value_parent_indices().to_numpy(),
            _places(words.flatten(), self.words),
        )
        at, shape = (rows[columns >= 0], columns[columns >= 0]), (len(nouns), len(self.words))
        return {
            "suffixes": suffix_block(head, self.suffixes),
            "head": indicators(_places(head, self.words)[:, None], len(self.words)),
            "words": unit_rows(csr_array((np.ones(len(at[0]), np.float32), at), shape)),
        }


def heads(nouns: pa.Array) -> pa.Array:
    """The last word before any "of", but not a label such as the "b" of "hepatitis b"."""
    phrase = pc.replace_substring_regex(nouns, r" of .*|( (\w|\d+|[ivx]+|\w\d+))+$", "")
    return pc.replace_substring_regex(phrase, r"^.* ", "")


def suffix_block(words: pa.Array, suffixes: pa.Array) -> csr_array:
    columns = np.column_stack([_places(endings, suffixes) for endings in _endings(words)])
    return indicators(columns, len(suffixes))


def _endings(words: pa.Array) -> list[pa.Array]:
    """The endings of each length; null where a word is shorter."""
    lengths = pc.utf8_length(words)
    return [
        pc.if_else(pc.greater_equal(lengths, size), pc.utf8_slice_codeunits(words, -size), None)
        for size in SUFFIX_LENGTHS
    ]


def _shared(texts: pa.Array) -> pa.Array:
    found = pc.value_counts(texts)
    return found.field(0).filter(pc.greater_equal(found.field(1), MIN_ENTRIES))


def _places(texts: pa.Array, among: pa.Array) -> np.ndarray:
    return pc.index_in(texts, among).fill_null(-1).to_numpy()
