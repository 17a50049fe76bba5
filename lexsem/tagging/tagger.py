"""Raw paragraphs -> token batches. Subclasses say how a block of sentences is tagged."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lexsem.batch import TokenBatch
from lexsem.tagging.features import buffers
from lexsem.tagging.sentences import BLOCK_TOKENS, Block
from lexsem.tagging.type_table import TypeTable

# Raise this with any change to what the cleaning, the tokenizer or the lemmatizer gives, so that
# old and new counts are never added up. tests/tagging/test_rules_version.py notices such a change.
RULES_VERSION = 2


class Tagger(ABC):
    """Successive batches share one Vocabulary until it is full. Not for use by several threads."""

    def __init__(self, name: str, tags: list[str]) -> None:
        self.identity = f"{name}-rules{RULES_VERSION}"  # Equal only if the output is.
        self._table = TypeTable(tags)

    def annotate(self, text: bytes, paragraphs: np.ndarray) -> TokenBatch:
        """Tag NFC UTF-8 text, in which paragraph `p` is `text[paragraphs[p]:paragraphs[p + 1]]`."""
        self._table.start_batch()
        data = np.frombuffer(text, np.uint8)
        data.flags.writeable = False
        types, lengths = [np.empty(0, np.int32)], [np.zeros(1, np.int64)]
        sizes = np.zeros(len(paragraphs), np.int64)
        for block in self._split(data, np.array(paragraphs, np.int64)):
            types.append(self._types(data, block))
            lengths.append(np.diff(block.sentences))
            np.add.at(sizes, block.paragraphs + 1, lengths[-1])
        sentences = np.cumsum(np.concatenate(lengths))
        vocabulary = self._table.vocabulary
        return TokenBatch(vocabulary, np.concatenate(types), sentences, np.cumsum(sizes)[:-1])

    def retag(self, batch: TokenBatch) -> TokenBatch:
        """The same words and boundaries, with new tags and lemmas."""
        self._table.start_batch()
        types = np.empty(len(batch.types), np.int32)
        if len(types):
            data, offsets = buffers(batch.vocabulary.since()["word"])
            cuts = np.searchsorted(batch.sentences, np.arange(0, len(types), BLOCK_TOKENS))
            cuts = np.unique(np.append(cuts, len(batch.sentences) - 1))
            for first, last in zip(cuts, cuts[1:], strict=False):
                sentences = batch.sentences[first : last + 1]
                old = batch.types[sentences[0] : sentences[-1]]
                block = Block(offsets[old], offsets[old + 1], sentences - sentences[0], cuts[:0])
                types[sentences[0] : sentences[-1]] = self._types(data, block)
        return replace(batch, vocabulary=self._table.vocabulary, types=types)

    def _types(self, data: np.ndarray, block: Block) -> np.ndarray:
        self._table.make_room(len(block.starts))
        seen = len(self._table.words)
        words = self._table.words.intern(data, block.starts, block.ends)
        return self._table.types(words, self._tag(words, block, seen))

    @abstractmethod
    def _split(self, text: np.ndarray, paragraphs: np.ndarray) -> Iterator[Block]: ...

    @abstractmethod
    def _tag(self, words: np.ndarray, block: Block, seen: int) -> np.ndarray:
        """A uint8 tag for each word id. Ids from `seen` on are new."""
