"""A stretch of the corpus, whether a segment of the index or a batch that a scan has read."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.batch import TokenBatch, Vocabulary
from lexsem.contexts.syntax import Query, Test
from lexsem.corpus.documents import document_starts, documents_of
from lexsem.corpus.index.arrays import spans
from lexsem.corpus.index.segment import Excerpts, Segment, runs_of
from lexsem.explore.locator import Locator, Ranges

# Tokens in the first excerpt, which is small so that first lines come early, and in the largest.
FIRST_EXCERPT, LARGEST_EXCERPT = 1 << 17, 1 << 21


class Scanned:
    """A batch, with those of a segment's attributes that lines are made from."""

    def __init__(self, batch: TokenBatch) -> None:
        self.batch, self.sentences = batch, batch.sentences
        self.document_starts = document_starts(batch)[0]
        self.continues = 0 not in batch.documents[:1]

    def __len__(self) -> int:
        return len(self.batch.types)

    @cached_property
    def documents(self) -> pa.Table:
        return documents_of(self.batch)

    def attribute(self, name: str, positions: np.ndarray) -> pa.Array:
        values = self.batch.vocabulary.since()[name]
        return values.take(self.batch.types[positions]).cast(pa.string())


class Excerpt(NamedTuple):
    batch: TokenBatch
    starts: np.ndarray  # Where in the stretch each of the batch's sentences begins.

    def shifts(self, offsets: np.ndarray) -> np.ndarray:
        """What to add to offsets in the batch, and to others in their sentences, for positions."""
        bounds = self.batch.sentences
        return np.repeat((self.starts - bounds[:-1]).astype(np.int32), np.diff(bounds)).take(
            offsets
        )


class Stretch:
    """Positions count from its start, which is token `first` of the corpus."""

    def __init__(self, tokens: Segment | Scanned, first: int, chosen: np.ndarray | None) -> None:
        self.tokens, self.first = tokens, first
        self.chosen = chosen  # A mask of the documents to search, or None for all.
        self.locator = Locator(tokens) if isinstance(tokens, Segment) else None

    def __len__(self) -> int:
        return len(self.tokens)

    def document_at(self, positions: np.ndarray) -> np.ndarray:
        """Rows of `tokens.documents`."""
        return _interval(self.tokens.document_starts, positions)

    def sentence_at(self, positions: np.ndarray) -> np.ndarray:
        return _interval(self.tokens.sentences, positions)

    def is_chosen(self, positions: np.ndarray) -> np.ndarray | slice:
        return slice(None) if self.chosen is None else self.chosen[self.document_at(positions)]

    def chosen_mask(self) -> np.ndarray:
        return np.ones(len(self.tokens.documents), bool) if self.chosen is None else self.chosen

    def chosen_documents(self) -> pa.Table:
        documents = self.tokens.documents
        return documents if self.chosen is None else documents.filter(self.chosen)

    def ranges(self, queries: Sequence[Query] = (), slack: int = 0, whole: bool = False) -> Ranges:
        """Ranges in the chosen documents that hold all matches; without queries, all sentences."""
        starts, ends = self.tokens.sentences[:-1], self.tokens.sentences[1:]
        if self.locator and queries:
            starts, ends = self.locator.ranges(queries, slack, whole)
        kept = self.is_chosen(starts)
        return starts[kept], ends[kept]

    def excerpts(
        self, ranges: Ranges, most: int = LARGEST_EXCERPT, tests: Sequence[Test] = ()
    ) -> Iterator[Excerpt]:
        """With `tests`, tokens that these cannot tell apart may come as one type."""
        starts, ends = ranges
        if self.locator and isinstance(self.tokens, Segment):
            is_apart = self.locator.named_types(tests) if tests and len(starts) else None
            batch = (self._excerpts if is_apart is None else Excerpts(self.tokens, is_apart)).batch
        else:
            batch = self._scanned_batch
        for run in runs_of(starts, ends, min(FIRST_EXCERPT, most) if self.locator else most, most):
            yield Excerpt(batch(starts[run], ends[run]), starts[run])

    def _scanned_batch(self, starts: np.ndarray, ends: np.ndarray) -> TokenBatch:
        assert isinstance(self.tokens, Scanned)
        if np.sum(ends - starts) == len(self):
            return self.tokens.batch
        kept, offsets = spans(starts, ends)
        return TokenBatch(self.tokens.batch.vocabulary, self.tokens.batch.types[kept], offsets)

    @cached_property
    def _excerpts(self) -> Excerpts:
        assert isinstance(self.tokens, Segment)
        return Excerpts(self.tokens)

    def types_batch(self, types: np.ndarray) -> TokenBatch:
        """Some types of a segment, each as a sentence."""
        assert isinstance(self.tokens, Segment)
        self.tokens.add_types(vocabulary := Vocabulary(), types)
        return TokenBatch(
            vocabulary, np.arange(len(types), dtype=np.int32), np.arange(len(types) + 1)
        )

    def phrases(
        self,
        starts: np.ndarray,
        ends: np.ndarray,
        attribute: str = "word",
        tags: bool = False,
        backwards: bool = False,
    ) -> pa.Array:
        """Each range's tokens, with spaces between them."""
        positions, offsets = spans(starts, ends)
        if backwards:
            positions = np.repeat(starts + ends - 1, ends - starts) - positions
        words = self.tokens.attribute(attribute, positions)
        if tags:
            words = pc.binary_join_element_wise(words, self.tokens.attribute("pos", positions), "/")
        return pc.binary_join(pa.LargeListArray.from_arrays(offsets, words), " ")


def _interval(starts: np.ndarray, positions: np.ndarray) -> np.ndarray:
    # With two types of integer, NumPy would first copy all of `starts`.
    return starts.searchsorted(np.asarray(positions, starts.dtype), "right") - 1
