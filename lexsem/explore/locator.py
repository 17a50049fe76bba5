"""Where in a segment of the index a query can match. The matcher then reads only those places.

A query starts from the rarest token that every match has. Where that leaves many places, its other
tokens are looked for beside them.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import islice
from typing import NamedTuple

import numpy as np

from lexsem.batch import MAX_SENTENCE_TOKENS
from lexsem.contexts import values
from lexsem.contexts.phrases import MAX_ALTERNATIVES, ways_to_start
from lexsem.contexts.syntax import (
    ANYTHING,
    All,
    AnyOf,
    Choice,
    Comparison,
    Edge,
    Not,
    Pattern,
    Query,
    Repeat,
    Series,
    Test,
    Token,
)
from lexsem.corpus.index import codec
from lexsem.corpus.index.segment import Segment
from lexsem.corpus.index.strings import distinct, look_up

# What it takes to find a test's types: a look-up, a pass over their tags, or one over their text.
_LOOK_UP, _TAGS, _TEXT = range(3)
# For each, the places to rule out that make it worth its time, as a share of the segment's types.
_WORTH = (0.0005, 0.0005, 0.05)
_WIDEST_GAP = 24
_DENSE = 0.3  # With more of a segment's tokens as places, reading it all is quicker.

_NOT_LITERAL = re.compile(
    r"\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]|\\[pPx]\{.*?\}|\\x..|\\[pP]?.\d*"
)
_GROUP = re.compile(r"\([^()]*\)")
_OPTIONAL = re.compile(r".(?:[*?]|\{[\d,]+\})+", re.DOTALL)

# An attribute that only a locator knows: it passes tokens whose word or lemma has one of the values
# as a part, in any case.
PART = "part"

Ranges = tuple[np.ndarray, np.ndarray]


class _Required(NamedTuple):
    """A token that every match has, and the fewest and most tokens of the match before it."""

    test: Test
    least: int
    most: int


class Locator:
    """It keeps what it has looked up, so make one for each search."""

    def __init__(self, segment: Segment) -> None:
        self._segment = segment
        self._types: dict[Test, np.ndarray] = {}
        self._tags: dict[Test, np.ndarray] = {}

    def types(self, test: Test) -> np.ndarray:
        """The types that pass a test, ascending."""
        if test not in self._types:
            self._types[test] = self._find(test)
        return self._types[test]

    def _find(self, test: Test) -> np.ndarray:
        segment = self._segment
        if _is_of_tags(test):
            return codec.types_with(segment.attributes["pos"], self._passing_tags(test))
        match test:
            case All():
                first, *rest = sorted(_conjuncts(test), key=_selective_first)
                return self._passing(All(tuple(rest)), self.types(first))
            case AnyOf(tests):
                return distinct(np.concatenate(list(map(self.types, tests))))
            case Not(inner):
                return np.flatnonzero(~self._mask(inner))
        if _cost(test) == _LOOK_UP:
            likely = look_up(segment.keys, test.values, or_parts=test.attribute == PART)
            if test.attribute == PART:
                return likely
            return likely[values.compare(test, segment.spelled(test.attribute, likely))]
        return codec.types_with(segment.attributes[test.attribute], self._passing_strings(test))

    def _passing(self, test: Test, types: np.ndarray) -> np.ndarray:
        def holds(comparison: Comparison) -> np.ndarray:
            if comparison.attribute == "pos":
                return self._passing_tags(comparison)[self._segment.attributes["pos"][types]]
            if comparison.attribute == PART or 16 * len(types) > len(self._segment.counts):
                return self._mask(comparison)[types]
            return values.compare(comparison, self._segment.spelled(comparison.attribute, types))

        return types[values.evaluate(test, len(types), holds)]

    def _mask(self, test: Test) -> np.ndarray:
        mask = np.zeros(len(self._segment.counts), bool)
        mask[self.types(test)] = True
        return mask

    def named_types(self, tests: Sequence[Test]) -> np.ndarray | None:
        """A mask outside which the tests go only by the tag, if that is quick to work out."""
        named = [c for test in tests for c in values.comparisons_in(test) if c.attribute != "pos"]
        if any(_cost(each) != _LOOK_UP and each not in self._types for each in named):
            return None
        mask = np.zeros(len(self._segment.counts), bool)
        for comparison in named:
            mask[self.types(comparison)] = True
        return mask

    def _passing_tags(self, test: Test) -> np.ndarray:
        if test not in self._tags:
            tags = self._segment.tags
            self._tags[test] = values.evaluate(test, len(tags), lambda c: values.compare(c, tags))
        return self._tags[test]

    def _passing_strings(self, comparison: Comparison) -> np.ndarray:
        """A pattern is tried only on the strings that have its fixed text."""
        strings = self._segment.strings
        needles = required_text(comparison.regex) if comparison.regex else ()
        if comparison.ignore_accents or not all(needles):
            return values.compare(comparison, strings)
        _, offsets, data = strings.buffers()
        text = np.frombuffer(data, np.uint8), np.frombuffer(offsets, np.int32, len(strings) + 1)
        found = (codec.containing(*text, np.frombuffer(n.encode(), np.uint8)) for n in needles)
        likely = np.flatnonzero(passed := reduce(np.logical_or, found))
        passed[likely] = values.compare(comparison, strings.take(likely))
        return passed

    def _count(self, test: Test) -> int:
        if _is_of_tags(test):
            return int(self._segment.tag_counts[self._passing_tags(test)].sum())
        return int(self._segment.counts[self.types(test)].sum())

    def ranges(self, queries: Sequence[Query], slack: int, whole: bool) -> Ranges:
        """Ranges within sentences, ascending and apart, that hold every match.

        With `slack`, a match may be that many tokens longer or shorter than its pattern, as when
        its target is a term. With `whole`, the ranges are sentences.
        """
        sentences, places, before, after = self._segment.sentences, [], 0, 0
        for query in queries:
            items = (*query.before, Token(query.target), *query.after)
            if not (found := self._places(list(_required(items)), slack)):
                return sentences[:-1], sentences[1:]
            positions, anchor = found
            # The matcher takes the end of a range for that of a sentence.
            is_whole = whole or _has_edge(Series(items))
            reach = anchor.most + slack, _lengths(Series(items))[1] - anchor.most - 1 + slack
            before = max(before, MAX_SENTENCE_TOKENS if is_whole else reach[0])
            after = max(after, MAX_SENTENCE_TOKENS if is_whole else reach[1])
            places.append(positions)
        merged = np.sort(np.concatenate(places)) if places[1:] else places[0]
        reach = min(before, MAX_SENTENCE_TOKENS), min(after, MAX_SENTENCE_TOKENS)
        return codec.merge_windows(merged, sentences, *reach)

    def _places(self, tokens: list[_Required], slack: int) -> tuple[np.ndarray, _Required] | None:
        segment, counts = self._segment, dict[_Required, int]()
        for token in sorted(tokens, key=lambda token: _cost(token.test)):
            fewest = min(counts.values(), default=len(segment))
            if fewest > _WORTH[_cost(token.test)] * len(segment.counts):
                counts[token] = self._count(token.test)
        rare = [token for token in counts if counts[token] <= _DENSE * len(segment)]
        if not rare:
            return None
        anchor, *others = sorted(rare, key=counts.__getitem__)
        positions = segment.positions(self.types(anchor.test))
        for token in others:
            gaps = token.least - anchor.least, token.most - anchor.most
            if max(gaps) - min(gaps) <= _WIDEST_GAP and len(positions):
                if _is_of_tags(token.test):
                    test = segment.attributes["pos"], self._passing_tags(token.test)
                else:
                    test = self._mask(token.test).view(np.uint8), np.array([False, True])
                gaps = min(gaps) - slack, max(gaps) + slack
                positions = codec.with_neighbour(segment.tokens, positions, gaps, *test)
        return positions, anchor


def _is_of_tags(test: Test) -> bool:
    return all(comparison.attribute == "pos" for comparison in values.comparisons_in(test))


def _selective_first(test: Test) -> tuple[bool, int]:
    return isinstance(test, Not) or _is_of_tags(test), _cost(test)


def _required(items: Sequence[Pattern]) -> Iterator[_Required]:
    least = most = 0
    for item in items:
        ways = list(islice(ways_to_start((item,)), MAX_ALTERNATIVES))
        tests = tuple(dict.fromkeys(token.test for _, token, _ in ways if token))
        if len(ways) < MAX_ALTERNATIVES and all(way[1] for way in ways) and ANYTHING not in tests:
            yield _Required(AnyOf(tests) if tests[1:] else tests[0], least, most)
        shortest, longest = _lengths(item)
        least, most = least + shortest, most + longest


def _lengths(pattern: Pattern) -> tuple[int, int]:
    """The fewest and the most tokens of a match."""
    match pattern:
        case Series(items):
            return sum(_lengths(i)[0] for i in items), sum(_lengths(i)[1] for i in items)
        case Choice(items):
            shortest, longest = zip(*map(_lengths, items), strict=True)
            return min(shortest), max(longest)
        case Repeat(item, least, most):
            fewest, greatest = _lengths(item)
            return fewest * least, MAX_SENTENCE_TOKENS if most is None else greatest * most
    return (0, 0) if isinstance(pattern, Edge) else (1, 1)


def _has_edge(pattern: Pattern) -> bool:
    match pattern:
        case Series(items) | Choice(items):
            return any(map(_has_edge, items))
        case Repeat(item):
            return _has_edge(item)
    return isinstance(pattern, Edge)


def _conjuncts(test: Test) -> list[Test]:
    return (
        [c for inner in test.tests for c in _conjuncts(inner)] if isinstance(test, All) else [test]
    )


def _cost(test: Test) -> int:
    match test:
        case All(tests):
            return min(map(_cost, tests), default=_TAGS)
        case AnyOf(tests):
            return max(map(_cost, tests))
        case Not(inner):
            return _TEXT if _cost(inner) == _LOOK_UP else _cost(inner)  # It rules out little.
        case Comparison(attribute="pos"):
            return _TAGS
    return _TEXT if test.regex or test.ignore_accents else _LOOK_UP


@cache
def required_text(regex: str) -> tuple[str, ...]:
    """For each alternative of a `Comparison.regex`, some text that its matches hold, or ""."""
    flags, _, pattern = regex[:-1].partition(":")
    if "(?" in pattern.replace("(?:", "") or r"\Q" in pattern:
        return ("",)
    pattern, groups = _NOT_LITERAL.sub(".", pattern), 1
    while groups:
        pattern, groups = _GROUP.subn(".", pattern)
    # The search for the text knows only ASCII's cases, and k and s have a third form.
    breaks = r"[.+^${}]" + (r"|[kKsS]|[^ -~]" if "i" in flags else "")
    branches = (_OPTIONAL.sub(".", branch) for branch in pattern.split("|"))
    return tuple(max(re.split(breaks, branch), key=len) for branch in branches)
