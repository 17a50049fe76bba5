"""Token batches -> tallies of hits by lemma, in bounded memory."""

from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow.compute as pc

from lexsem.batch import TokenBatch, Vocabulary
from lexsem.contexts.automaton import Automaton
from lexsem.contexts.matcher import Matcher
from lexsem.contexts.tally import Tally, new_names, pack

MAX_ENTRIES = 1_800_000  # Under half of 4M slots, so the table stays at 64 MB.


class Counter:
    def __init__(self, automaton: Automaton, max_entries: int = MAX_ENTRIES) -> None:
        self._matcher, self._max_entries = Matcher(automaton), max_entries
        self._use(Vocabulary())

    def _use(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._names = vocabulary, new_names()
        self._name_of_type = np.empty(0, np.int32)

    def count(self, batches: Iterable[TokenBatch]) -> Iterator[Tally]:
        """Partial sums. Use each before asking for the next."""
        tally = Tally(self._names)
        for batch in batches:
            if batch.vocabulary is not self._vocabulary:
                yield from [tally] * bool(tally)
                self._use(batch.vocabulary)
                tally = Tally(self._names)
            lemmas = pc.utf8_lower(batch.vocabulary.since(len(self._name_of_type))["lemma"])
            self._name_of_type = np.r_[self._name_of_type, self._names.intern_strings(lemmas)]
            names = np.append(self._name_of_type.take(batch.types), np.int32(0))  # For offset -1.
            for hits in self._matcher.hits(batch):
                tally.add(pack(names[hits.tokens], hits.contexts, names[hits.others]))
                if len(tally) >= self._max_entries:
                    yield tally
                    tally = Tally(self._names)
        yield from [tally] * bool(tally)
