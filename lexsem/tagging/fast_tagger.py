"""lexsem's own tokenizer and tagger."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.kernels import aligned_zeros, with_room
from lexsem.tagging.decoder import HIDDEN, WINDOW
from lexsem.tagging.headings import casing_of, heading_tokens
from lexsem.tagging.model import Model
from lexsem.tagging.sentences import Block, split
from lexsem.tagging.tagger import Tagger
from lexsem.tagging.type_table import MAX_WORDS


class FastTagger(Tagger):
    def __init__(self, model: Model) -> None:
        super().__init__(f"lexsem-{model.fingerprint}", model.tags)
        self._model = model
        # Memory is only taken as rows are written.
        rows = aligned_zeros(MAX_WORDS, WINDOW * HIDDEN // 8, np.int64)
        self._rows = rows.view(np.int8).reshape(MAX_WORDS, WINDOW, HIDDEN)
        self._candidates = np.empty(MAX_WORDS, np.uint64)
        self._casing = np.empty(MAX_WORDS, np.uint8)

    def _split(self, text: np.ndarray, paragraphs: np.ndarray) -> Iterator[Block]:
        return split(text, paragraphs)

    def _tag(self, words: np.ndarray, block: Block, seen: int) -> np.ndarray:
        known = self._table.words
        self._learn_words(seen if seen > 1 else 0)  # word 0 is the edge
        if len(tokens := heading_tokens(words, block.sentences, self._casing)):
            seen, words = len(known), words.copy()
            spelled = known.values().take(words[tokens]).view(pa.large_string())
            words[tokens] = known.intern_strings(pc.utf8_lower(spelled))
            self._learn_words(seen)
        return self._model.tag(words, block.sentences, self._rows, self._candidates)

    def _learn_words(self, first: int) -> None:
        if (count := len(self._table.words)) > first:
            self._rows = with_room(self._rows, count)
            self._candidates = with_room(self._candidates, count)
            self._casing = with_room(self._casing, count)
            new = self._table.words.values(first).view(pa.large_string())
            self._model.fill_rows(new, self._rows[first:count], self._candidates[first:count])
            self._casing[first:count] = casing_of(new)
