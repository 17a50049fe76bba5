"""Token batches -> tallies of hits by noun, in bounded memory."""

from collections.abc import Iterable, Iterator

from lexsem.batch import TokenBatch
from lexsem.contexts.automaton import Automaton
from lexsem.contexts.matcher import Matcher
from lexsem.contexts.tally import Tally, pack
from lexsem.contexts.targets import Targets

MAX_ENTRIES = 1_800_000  # Under half of 4M slots, so the table stays at 64 MB.


class Counter:
    def __init__(
        self, automaton: Automaton, max_entries: int = MAX_ENTRIES, targets: Targets | None = None
    ) -> None:
        self._matcher, self._max_entries = Matcher(automaton), max_entries
        self._has_collocates = bool(automaton.others.any())
        self._targets = targets or Targets()

    def count(self, batches: Iterable[TokenBatch]) -> Iterator[Tally]:
        """Partial sums. Use each before asking for the next."""
        targets = self._targets
        tally = Tally(targets.names)
        for batch in batches:
            spans = targets.find(batch)
            if tally.names is not targets.names:
                if tally:
                    yield tally
                tally = Tally(targets.names)
            for hits in self._matcher.hits(batch, spans=spans):
                collocates = targets.collocates(batch, spans, hits) if self._has_collocates else 0
                tally.add(pack(hits.nouns, hits.contexts, collocates))
                if len(tally) >= self._max_entries:
                    yield tally
                    tally = Tally(targets.names)
        if tally:
            yield tally
