"""Counts and example lines for the cues of nouns, for one noun or for a whole lexicon.

A cue is a context's name, `relation=collocate`, or a suffix such as `-ist`, which has no lines. The
empty cue stands for any use of the noun.
"""

import logging
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.batch import MAX_SENTENCE_TOKENS
from lexsem.contexts.syntax import Context
from lexsem.corpus.index.segment import Segment
from lexsem.corpus.index.strings import distinct
from lexsem.errors import LexsemError
from lexsem.explore.found import LINES, WIDTH, Found
from lexsem.explore.named import ANYWHERE, counted_context
from lexsem.explore.pairs import open_pairs
from lexsem.explore.parts import TOKENS_PER_PART, Meetings, words_of
from lexsem.explore.search import NounMatcher, noun_ranges
from lexsem.explore.stretch import Stretch
from lexsem.explore.text import Paths, Subcorpus, Text
from lexsem.explore.words import rows_of, terms_with
from lexsem.store import Run

Line = dict[str, str]

# Tokens that a scan reads for examples: of one noun, and of many. An index has no such limit.
QUICK_SEARCH, LONG_SEARCH = 16_000_000, 100_000_000
_LOOKED_UP = 40  # Up to this many nouns or cues are looked up one by one.
# The sentences that a first round reads for all cues together, and how much more the next does.
_FIRST_SENTENCES, _GROWTH = 100, 6


class Cue(NamedTuple):
    noun: str
    name: str


def count_cues(run: Run, cues: Sequence[Cue]) -> list[int]:
    """Each cue's hits, from the tables."""
    counts = dict.fromkeys(cues, 0)
    for table, columns in (("counts", ["context"]), ("collocates", ["relation", "collocate"])):
        wanted = [cue for cue in counts if ("=" in cue.name) == (table == "collocates")]
        if not wanted or not run.has(table):
            continue
        nouns = list({cue.noun for cue in wanted})
        if table == "collocates" and run.has("sketches") and len(nouns) <= _LOOKED_UP:
            pairs = open_pairs(run)
            counts |= {cue: pairs.count(cue.noun, *cue.name.split("=", 1)) for cue in wanted}
            continue
        rows, keys = rows_of(run, table, "noun", nouns), [f"{c.noun}={c.name}" for c in wanted]
        key = pc.binary_join_element_wise(*rows.select(["noun", *columns]).columns, "=")
        for row in rows.filter(pc.is_in(key, pa.array(keys))).to_pylist():
            counts[Cue(row["noun"], "=".join(row[name] for name in columns))] = row["count"]
    return [counts[cue] for cue in cues]


def readable_text(run: Run, inputs: Paths = (), table: str = "counts") -> Text | None:
    """Tables often outlive their corpus, or travel without it."""
    try:
        return Text.given(inputs) if inputs else Text.of(run, table)
    except LexsemError as error:
        if inputs:
            raise
        logging.getLogger("lexsem").warning("Warning: there are no example lines. %s", error)
        return None


def examples_if_readable(
    run: Run, needed: dict[Cue, int], inputs: Paths = (), budget: float = QUICK_SEARCH
) -> dict[Cue, list[Line]]:
    text = readable_text(run, inputs) if any(needed.values()) else None
    return find_examples(run, text, needed, budget) if text else {}


def find_examples(
    run: Run, text: Text, needed: dict[Cue, int], budget: float, width: int = WIDTH
) -> dict[Cue, list[Line]]:
    """The first lines of each cue, up to its number. A scan gives up after `budget` tokens."""
    examples: dict[Cue, list[Line]] = {cue: [] for cue in needed}
    for cues, found in first_hits(run, text, needed, budget):
        for cue, line in zip(cues, found.lines(width).select(LINES.names).to_pylist(), strict=True):
            examples[cue].append(line)
    return examples


def first_hits(
    run: Run, text: Text, needed: dict[Cue, int], budget: float, subcorpus: Subcorpus | None = None
) -> Iterator[tuple[list[Cue], Found]]:
    """Hits in the order of the corpus, and the cue of each, until every cue has its number."""
    if not (cues := [cue for cue in needed if needed[cue]]):
        return
    wanted = _Wanted(run, cues, np.array([needed[cue] for cue in cues]))
    table = "collocates" if any("=" in cue.name for cue in cues) else "counts"
    matcher = NounMatcher(wanted.contexts, terms_with(run, table if run.has(table) else None))
    for stretch in text.stretches(subcorpus, budget=budget):
        for sentences in wanted.rounds(stretch):
            bounds = stretch.tokens.sentences
            sentences = sentences[stretch.is_chosen(bounds[sentences])]
            nouns = wanted.nouns() if len(sentences) else []
            for excerpt in stretch.excerpts((bounds[sentences], bounds[sentences + 1])):
                yield from map(wanted.take, matcher.find(stretch, excerpt, nouns))
                if not wanted.left.any():
                    return


class _Wanted:
    """Cues, and how many hits each still needs."""

    def __init__(self, run: Run, cues: list[Cue], left: np.ndarray) -> None:
        self._cues, self.left = cues, left
        parts = [cue.name.partition("=") for cue in cues]
        kinds, self._kind_of = _numbered([name + sign for name, sign, _ in parts])
        self.contexts = [_context(run, kind) for kind in kinds.to_pylist()]
        self._nouns, self._noun_of = _numbered([cue.noun for cue in cues])
        self._collocates, self._collocate_of = _numbered([collocate for *_, collocate in parts])
        self._keys = pa.array(self._key(self._noun_of, self._kind_of, self._collocate_of))
        self._is_context = np.array([bool(name and not sign) for name, sign, _ in parts])
        # The part of the stretch in which this round sees all of each cue's hits.
        self._starts, self._stops = np.zeros((2, len(cues)), np.int64)

    def _key(self, nouns: np.ndarray, kinds: np.ndarray, collocates: np.ndarray) -> np.ndarray:
        pairs = nouns.astype(np.int64) * len(self.contexts) + kinds
        return pairs * (len(self._collocates) + 1) + collocates + 1

    @cached_property
    def _meetings(self) -> Meetings:
        nouns, others = (words_of(names.to_pylist()) for names in (self._nouns, self._collocates))
        pairs = [
            (nouns[n], others[c]) for n, c in zip(self._noun_of, self._collocate_of, strict=True)
        ]
        reaches = [MAX_SENTENCE_TOKENS if b else TOKENS_PER_PART * (len(a) - 1) for a, b in pairs]
        return Meetings([a + b for a, b in pairs], np.array(reaches))

    def nouns(self) -> list[str]:
        return self._nouns.take(distinct(self._noun_of[self.left > 0])).to_pylist()

    def rounds(self, stretch: Stretch) -> Iterator[np.ndarray]:
        """Sentences to read. Each cue that still lacks hits gets more of them in the next round."""
        self._starts[:], self._stops[:] = 0, len(stretch)
        if not isinstance(segment := stretch.tokens, Segment):
            yield np.arange(len(segment.sentences) - 1)
            return
        tries = max(_FIRST_SENTENCES // int(np.count_nonzero(self.left)), 1)
        while len(waiting := np.flatnonzero((self.left > 0) & (self._starts < len(stretch)))):
            # A context has words of its own, which the planner of queries knows how to use.
            is_planned = self._is_context[waiting] & (self._starts[waiting] > 0)
            is_planned &= is_planned.sum() <= _LOOKED_UP
            met, counts = waiting[~is_planned], tries * self.left
            found, stops = self._meetings.first(segment, met, self._starts[met], counts[met])
            self._stops[met] = stops
            for at in waiting[is_planned]:
                cue = self.contexts[self._kind_of[at]], self._cues[at].noun, ""
                starts, ends = noun_ranges(stretch, [cue], whole=True)
                first = starts.searchsorted(self._starts[at])
                found[stretch.sentence_at(starts[first : (end := first + counts[at])])] = True
                self._stops[at] = ends[end - 1] if end < len(ends) else len(stretch)
            yield np.flatnonzero(found)
            self._starts[:], tries = self._stops, min(tries * _GROWTH, len(stretch))

    def take(self, found: Found) -> tuple[list[Cue], Found]:
        """Those of the hits that are still needed."""
        assert found.contexts is not None
        nouns, collocates = (
            _places(found.nouns, self._nouns),
            _places(found.collocates, self._collocates),
        )
        places = _places(self._key(nouns, found.contexts, collocates), self._keys)
        is_due = (self._starts[places] <= found.starts) & (found.starts < self._stops[places])
        at = np.flatnonzero((places >= 0) & (self.left[places] > 0) & is_due)
        at = at[np.argsort(places[at], kind="stable")]
        at = at[np.arange(len(at)) - places[at].searchsorted(places[at]) < self.left[places[at]]]
        np.subtract.at(self.left, places[at], 1)
        return [self._cues[place] for place in places[at].tolist()], found[at]


def _context(run: Run, kind: str) -> Context:
    table = "collocates" if kind.endswith("=") else "counts"
    return counted_context(run, kind.removesuffix("="), [table]) if kind else ANYWHERE


def _numbered(values: list[str]) -> tuple[pa.Array, np.ndarray]:
    encoded = pa.array(values).dictionary_encode()
    return encoded.dictionary, encoded.indices.to_numpy().astype(np.int64)


def _places(values: pa.Array | np.ndarray, among: pa.Array) -> np.ndarray:
    return pc.index_in(values, among).fill_null(-1).to_numpy()
