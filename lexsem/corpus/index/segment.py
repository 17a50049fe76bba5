"""One segment of the index, opened: its tokens, the positions of each type, and its documents."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

import numpy as np
import pyarrow as pa

from lexsem.batch import TYPE_SCHEMA, TokenBatch, Vocabulary
from lexsem.corpus.index import codec
from lexsem.corpus.index.arrays import read_records

FORMAT_VERSION = 1
# Pages that were read count as the process's memory for as long as their file is open.
OPEN_SEGMENTS = 3


class Segment:
    """Positions count from the segment's first token, as int32."""

    def __init__(self, uri: str) -> None:
        (arrays,) = read_records(uri, FORMAT_VERSION, "Make it again with `lexsem index`.")
        self._documents = arrays.pop("documents")
        self.strings, self.tags = arrays.pop("strings"), arrays.pop("tags")
        numbers = {name: array.to_numpy() for name, array in arrays.items()}
        self.tokens: codec.Tokens = numbers["codes"], numbers["rare"], numbers["blocks"]
        self.postings = numbers["postings"], numbers["posting_offsets"]
        self.counts: np.ndarray = numbers["counts"]  # The tokens of each type.
        self.tag_counts: np.ndarray = numbers["tag_counts"]
        self.keys: np.ndarray = numbers["keys"]  # For `strings.look_up` of types.
        # Each type's word and lemma among `strings`, and its pos among `tags`.
        self.attributes: dict[str, np.ndarray] = {n: numbers[n] for n in TYPE_SCHEMA.names}
        self.sentences: np.ndarray = numbers["sentences"]  # From 0 to the segment's length.
        self.document_starts: np.ndarray = numbers["document_starts"]
        self.continues = bool(numbers["continues"][0])  # Its first document began earlier.

    def __len__(self) -> int:
        return len(self.tokens[0])

    @cached_property
    def documents(self) -> pa.Table:
        return pa.Table.from_struct_array(self._documents)

    def spelled(self, name: str, types: np.ndarray) -> pa.Array:
        """The word, pos or lemma of some types."""
        values = self.tags if name == "pos" else self.strings
        return values.take(self.attributes[name][types])

    def attribute(self, name: str, positions: np.ndarray) -> pa.Array:
        return self.spelled(name, codec.types_at(self.tokens, positions.astype(np.int32)))

    def positions(self, types: np.ndarray) -> np.ndarray:
        """All tokens of some distinct types, ascending."""
        count = int(self.counts[types].sum())
        positions = codec.unpack_postings(*self.postings, types.astype(np.int32), count)
        positions.sort()
        return positions

    def add_types(self, vocabulary: Vocabulary, types: np.ndarray) -> None:
        vocabulary.extend(*(self.spelled(f.name, types).cast(f.type) for f in TYPE_SCHEMA))


class Excerpts:
    """Ranges of a segment as batches, whose vocabulary has only the types that they hold.

    With the mask `is_apart`, all other types keep only their tag, and so are few.
    """

    def __init__(self, segment: Segment, is_apart: np.ndarray | None = None) -> None:
        self._segment, self._vocabulary = segment, Vocabulary()
        self._numbers = np.zeros(len(segment.counts), np.int32)
        is_apart = np.empty(0, bool) if is_apart is None else is_apart
        self._merging = is_apart, segment.attributes["pos"], np.full(len(segment.tags), -1)

    def batch(self, starts: np.ndarray, ends: np.ndarray) -> TokenBatch:
        """Each range becomes a sentence."""
        starts, ends = np.array(starts, np.int32), np.array(ends, np.int32)
        state = self._numbers, len(self._vocabulary), self._merging
        types, new = codec.renumber_ranges(self._segment.tokens, starts, ends, *state)
        self._segment.add_types(self._vocabulary, new)
        return TokenBatch(self._vocabulary, types, np.concatenate([[0], np.cumsum(ends - starts)]))


def runs_of(starts: np.ndarray, ends: np.ndarray, first: int, most: int) -> Iterator[slice]:
    """Runs of ranges, of about `first` tokens and then four times more each time, up to `most`."""
    sums, done, size = np.cumsum(ends - starts), 0, first
    while done < len(sums):
        end = int(sums.searchsorted(sums[done] + size, "right"))
        yield slice(done, end)
        done, size = end, min(4 * size, most)


@lru_cache(OPEN_SEGMENTS)
def open_segment(uri: str) -> Segment:
    """A file is never rewritten under one name."""
    return Segment(uri)
