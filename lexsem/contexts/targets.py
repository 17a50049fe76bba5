"""Which tokens are counted, and under what name. `lexsem.terms.targets` adds terms."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.batch import TokenBatch, Vocabulary
from lexsem.contexts.classes import is_common_noun
from lexsem.contexts.matcher import Hits, Spans
from lexsem.contexts.tally import new_names


class Targets:
    """Each common noun, named by its lemma in lower case.

    Nouns and collocates are ids in `names`, which starts afresh with each vocabulary.
    """

    def __init__(self) -> None:
        self._start(Vocabulary())

    def _start(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self.names = vocabulary, new_names()
        self._lemmas = np.empty(0, np.int32)
        self._nouns = np.empty(0, np.int32)  # 0 for a type that is no target.

    def find(self, batch: TokenBatch) -> Spans:
        if batch.vocabulary is not self._vocabulary:
            self._start(batch.vocabulary)
        if len(self._lemmas) < len(batch.vocabulary):
            self._add_types(batch.vocabulary.since(len(self._lemmas)))
        return self._spans(batch)

    def _add_types(self, types: pa.RecordBatch) -> None:
        lemmas = self.names.intern_strings(pc.utf8_lower(types["lemma"]))
        self._lemmas = np.r_[self._lemmas, lemmas]
        self._nouns = np.r_[self._nouns, lemmas * is_common_noun(types)]

    def _spans(self, batch: TokenBatch) -> Spans:
        nouns = self._nouns.take(batch.types)
        tokens = np.flatnonzero(nouns != 0).astype(np.int32)
        return Spans(tokens, tokens, nouns.take(tokens))

    def collocates(self, batch: TokenBatch, spans: Spans, hits: Hits) -> np.ndarray:
        """The id of each hit's collocate, or 0. `spans` are all that `find` gave for the batch."""
        return self._lemmas.take(batch.types.take(hits.others)) * (hits.others >= 0)

    def ids(self, nouns: list[str]) -> np.ndarray:
        """The ids of these nouns in the latest batch."""
        return self.names.intern_strings(pa.array(nouns, pa.large_string()))

    def spell(self, ids: np.ndarray) -> pa.Array:
        return self.names.values().take(ids).cast(pa.string())
