"""Finding hits: the index says where to look, and the matcher that counts says what is a hit."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from lexsem.batch import TYPE_SCHEMA
from lexsem.contexts.automaton import Automaton, compile_contexts
from lexsem.contexts.matcher import Hits, Matcher
from lexsem.contexts.syntax import ANYTHING, NOUN, All, Comparison, Context, Query, Test, Token
from lexsem.contexts.targets import Targets
from lexsem.corpus.index.segment import Segment
from lexsem.errors import LexsemError
from lexsem.explore.found import Found
from lexsem.explore.locator import Ranges
from lexsem.explore.parts import TOKENS_PER_PART, any_part_of, is_one_word, part_tests
from lexsem.explore.stretch import LARGEST_EXCERPT, Excerpt, Stretch

if TYPE_CHECKING:
    from lexsem.terms.targets import TermList


class TimeUp(LexsemError):
    """A search went on past its deadline."""


class Deadline:
    def __init__(self, seconds: float | None = None) -> None:
        self._seconds, self._start = seconds, time.monotonic()

    def check(self) -> None:
        if self._seconds is not None and time.monotonic() - self._start > self._seconds:
            raise TimeUp(
                f"The search was stopped after {self._seconds:g} seconds. Narrow it, or run it on"
                " the command line, which has no limit."
            )


def targets_for(terms: "TermList | None") -> Targets:
    if not terms:
        return Targets()
    from lexsem.terms.targets import TermTargets

    return TermTargets(terms)


class NounMatcher:
    """Matches nouns and terms as the counting jobs do, and names them as the tables do."""

    def __init__(self, contexts: Sequence[Context], terms: "TermList | None") -> None:
        self.automaton = compile_contexts(contexts)
        self._matcher, self._targets = Matcher(self.automaton), targets_for(terms)

    def find(self, stretch: Stretch, excerpt: Excerpt, nouns: list[str]) -> Iterator[Found]:
        """The hits of some nouns, or of all if none is given."""
        batch, targets = excerpt.batch, self._targets
        spans = targets.find(batch)
        chosen = spans.where(np.isin(spans.nouns, targets.ids(nouns))) if nouns else spans
        for hits in self._matcher.hits(batch, spans=chosen):
            collocates = targets.spell(targets.collocates(batch, spans, hits))
            found = _placed(stretch, excerpt, hits)
            yield replace(found, nouns=targets.spell(hits.nouns), collocates=collocates)


def _placed(stretch: Stretch, excerpt: Excerpt, hits: Hits) -> Found:
    shifts = excerpt.shifts(hits.tokens)
    others = np.where(hits.others < 0, -1, hits.others + shifts)
    return Found(stretch, hits.starts + shifts, hits.tokens + shifts + 1, others, hits.contexts)


def noun_ranges(
    stretch: Stretch, cues: Sequence[tuple[Context, str, str]], whole: bool = False
) -> Ranges:
    """Where any of some contexts may hold of a noun and a collocate. "" stands for any."""
    queries, slack = [], 0
    for context, noun, collocate in cues:
        first, *more = part_tests(noun) if noun else (ANYTHING,)
        slack = max(slack, TOKENS_PER_PART * len(more))
        for query in context.queries:
            query = _with_other(query, any_part_of(collocate)) if collocate else query
            queries.append(replace(query, target=first, after=(*map(Token, more), *query.after)))
    # A collocate is named by the longest term at its token, and a term may have any length.
    whole = whole or any(context.queries[0].has_other or not noun for context, noun, _ in cues)
    return stretch.ranges(queries, slack, whole)


def _with_other(query: Query, test: Test) -> Query:
    before, after = (
        tuple(
            Token(All((i.test, test)), i.slot) if isinstance(i, Token) and i.slot else i
            for i in side
        )
        for side in (query.before, query.after)
    )
    return replace(query, before=before, after=after)


@dataclass
class NounSearch:
    """A context's hits as the tables count them, perhaps only of one noun or collocate."""

    context: Context
    noun: str
    collocate: str
    terms: "TermList | None"

    @cached_property
    def _matcher(self) -> NounMatcher:
        return NounMatcher([self.context], self.terms)

    @cached_property
    def _word(self) -> "_WordTypes":
        return _WordTypes(self.noun, targets_for(self.terms))

    def find(self, stretch: Stretch, deadline: Deadline) -> Iterator[Found]:
        is_word = self.noun and len(part_tests(self.noun)) == 1
        if stretch.locator and is_word and _lone_test(self.context) == ANYTHING:
            found = _tokens_of(stretch, self._word.types(stretch))
            yield replace(found, nouns=pa.repeat(self.noun, len(found)))
            return
        ranges = noun_ranges(stretch, [(self.context, self.noun, self.collocate)])
        for excerpt in stretch.excerpts(ranges, _excerpt_size(self._matcher.automaton)):
            for found in self._matcher.find(stretch, excerpt, [self.noun] if self.noun else []):
                deadline.check()
                yield found.with_collocate(self.collocate) if self.collocate else found


class _WordTypes:
    """The types that are a noun of one word. Each spelling is judged once, not once a segment."""

    def __init__(self, noun: str, targets: Targets) -> None:
        self._noun, self._targets = noun, targets
        self._is_noun: dict[tuple[str, ...], bool] = {}

    def types(self, stretch: Stretch) -> np.ndarray:
        segment = stretch.tokens
        assert stretch.locator and isinstance(segment, Segment)
        likely = stretch.locator.types(part_tests(self._noun)[0])
        likely = likely[
            is_one_word(segment.spelled("word", likely))
            | is_one_word(segment.spelled("lemma", likely))
        ]
        columns = (segment.spelled(name, likely).to_pylist() for name in TYPE_SCHEMA.names)
        spellings = list(zip(*columns, strict=True))
        if not self._is_noun.keys() >= set(spellings):
            spans = self._targets.find(stretch.types_batch(likely))
            passed = set(spans.heads[spans.nouns == self._targets.ids([self._noun])[0]].tolist())
            self._is_noun |= {each: at in passed for at, each in enumerate(spellings)}
        return likely[np.array([self._is_noun[each] for each in spellings], bool)]


class TokenSearch:
    """A query's hits on single tokens or, for a phrase, from each match's start to its end."""

    def __init__(
        self, context: Context, is_phrase: bool, nouns_only: bool, lemma: str, collocate: str
    ) -> None:
        tests = [NOUN] if nouns_only and not is_phrase else []
        tests += [Comparison("lemma", True, values=frozenset([lemma]))] if lemma else []
        queries = [replace(q, target=All((*tests, q.target))) for q in context.queries]
        if collocate:
            test = Comparison("lemma", True, values=frozenset([collocate]))
            queries = [_with_other(query, test) for query in queries]
        self.context, self._is_phrase = replace(context, queries=tuple(queries)), is_phrase

    @cached_property
    def _automaton(self) -> Automaton:
        return compile_contexts([self.context], nouns_only=False)

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self._automaton)

    def find(self, stretch: Stretch, deadline: Deadline) -> Iterator[Found]:
        if stretch.locator and (test := _lone_test(self.context)):
            yield _tokens_of(stretch, stretch.locator.types(test))
            return
        ranges, covered = stretch.ranges(self.context.queries), 0
        for excerpt in stretch.excerpts(
            ranges, _excerpt_size(self._automaton), self._automaton.tests
        ):
            deadline.check()
            for hits in self._matcher.hits(excerpt.batch):
                deadline.check()
                found = _placed(stretch, excerpt, hits)
                if self._is_phrase:
                    found = _phrases(found, covered)
                    covered = found.ends.max(initial=covered)
                yield found if self.context.queries[0].has_other else replace(found, others=None)


def _phrases(found: Found, covered: int) -> Found:
    """Corpus Workbench's rule: the shortest match from each start, unless another holds it."""
    assert found.others is not None
    firsts = np.flatnonzero(np.diff(found.starts, prepend=-1))
    ends = np.minimum.reduceat(np.maximum(found.others + 1, found.ends), firsts)
    is_new = ends > np.maximum.accumulate(np.r_[covered, ends])[:-1]
    return Found(found.stretch, found.starts[firsts][is_new], ends[is_new])


def _lone_test(context: Context) -> Test | None:
    """The test of a query that is just one token. Its types then settle what is a hit."""
    query, *others = context.queries
    return None if others or query.before or query.after else query.target


def _tokens_of(stretch: Stretch, types: np.ndarray) -> Found:
    assert isinstance(stretch.tokens, Segment)
    positions = stretch.tokens.positions(types)
    positions = positions[stretch.is_chosen(positions)]
    return Found(stretch, positions, positions + 1)


def _excerpt_size(automaton: Automaton) -> int:
    """Smaller for a long query, so that the deadline is looked at often."""
    return LARGEST_EXCERPT // automaton.position_tests.shape[1]
