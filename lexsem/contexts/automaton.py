"""Queries -> two Glushkov automata that read outwards from a target, one to each side.

A position is a token test; a state is a bit set of positions. Queries that begin alike, seen from
the target, share positions. Cues mostly differ only at their far end, so few bits are ever set.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from lexsem.contexts import syntax
from lexsem.contexts.syntax import Choice, Context, Edge, Pattern, Repeat, Series, Test, Token
from lexsem.errors import LexsemError

LEFT, RIGHT = 0, 1
_MAX_QUERIES = 4 * syntax.MAX_CONTEXTS


@dataclass(frozen=True)
class Automaton:
    """Bit sets are rows of uint64. The first axis of each is the side. Position 0 is the start."""

    tests: tuple[Test, ...]
    position_tests: np.ndarray  # [side, position]: an index into `tests`, or -1.
    follow: np.ndarray  # [side, position]: the positions that may come next.
    accepts: np.ndarray  # [side, position]: the queries whose side may end here.
    edges: np.ndarray  # [side]: the positions that match the edge of the sentence.
    others: np.ndarray  # [side]: the positions that are `other:` slots.
    edge_steps: int  # How many such edges one match may pass.
    target_tests: np.ndarray  # [query]: an index into `tests`.
    query_contexts: np.ndarray  # [query]: its context, ascending.


class _Side:
    """Sets of positions are Python integers."""

    def __init__(self, side: int, tests: dict[Test, int]) -> None:
        self._side, self._known_tests = side, tests
        self.tests, self.follow, self.accepts = [-1], [0], [0]
        self.edges = self.others = self.edge_steps = 0
        self._trie: dict[tuple[int, Pattern], int] = {}

    def add(self, items: Sequence[Pattern], query: int) -> None:
        frontier = 1
        for item in self._outwards(items):
            if (frontier, item) not in self._trie:
                self._trie[frontier, item] = self._after(frontier, item)
            frontier = self._trie[frontier, item]
        for position in _members(frontier):
            self.accepts[position] |= 1 << query
        self.edge_steps = max(self.edge_steps, _edge_count(Series(tuple(items))))

    def _outwards(self, items: Sequence[Pattern]) -> Sequence[Pattern]:
        return items[::-1] if self._side == LEFT else items

    def _after(self, frontier: int, pattern: Pattern) -> int:
        """Attach `pattern` to the positions in `frontier`, and return those where it may end."""
        match pattern:
            case Token(test, slot):
                new = self._position(self._known_tests.setdefault(test, len(self._known_tests)))
                self.others |= new * bool(slot)
                return self._link(frontier, new)
            case Edge(is_end):
                new = self._position(-1)
                self.edges |= new * (is_end == (self._side == RIGHT))
                return self._link(frontier, new)
            case Series(items):
                for item in self._outwards(items):
                    frontier = self._after(frontier, item)
                return frontier
            case Choice(items):
                ends = 0
                for item in items:
                    ends |= self._after(frontier, item)
                return ends
        return self._repeated(frontier, pattern)

    def _repeated(self, frontier: int, repeat: Repeat) -> int:
        copies = max(repeat.least, 1) if repeat.most is None else repeat.most
        ends = 0
        for copy in range(copies):
            ends |= frontier * (copy >= repeat.least)
            first_new = len(self.tests)
            before, frontier = frontier, self._after(frontier, repeat.item)
        if repeat.most is None:
            entries = self.follow[next(iter(_members(before)))] >> first_new << first_new
            self._link(frontier >> first_new << first_new, entries)
        return ends | frontier

    def _position(self, test: int) -> int:
        if len(self.tests) > syntax.MAX_AUTOMATON_SIZE:
            raise LexsemError(
                f"The queries spell out to over {syntax.MAX_AUTOMATON_SIZE:,} distinct tokens on"
                " one side of the target. Count them in several runs."
            )
        self.tests.append(test)
        self.follow.append(0)
        self.accepts.append(0)
        return 1 << len(self.tests) - 1

    def _link(self, sources: int, targets: int) -> int:
        for position in _members(sources):
            self.follow[position] |= targets
        return targets


def _members(bits: int) -> Iterable[int]:
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


def _edge_count(pattern: Pattern) -> int:
    match pattern:
        case Series(items) | Choice(items):
            return sum(map(_edge_count, items))
        case Repeat(item, least, _):
            return _edge_count(item) * max(least, 1)
    return isinstance(pattern, Edge)


def _rows(sets: list[int], rows: int, bits: int) -> np.ndarray:
    words = -(-bits // 64)
    padded = (members.to_bytes(8 * words, "little") for members in sets + [0] * (rows - len(sets)))
    return np.frombuffer(b"".join(padded), np.uint64).reshape(rows, words)


def compile_contexts(contexts: Sequence[Context], nouns_only: bool = True) -> Automaton:
    tests: dict[Test, int] = {}
    sides = _Side(LEFT, tests), _Side(RIGHT, tests)
    queries = [(i, query) for i, context in enumerate(contexts) for query in context.queries]
    if len(queries) > _MAX_QUERIES:
        raise LexsemError(f"There are over {_MAX_QUERIES:,} queries. Count them in several runs.")
    targets = []
    for number, (_, query) in enumerate(queries):
        sides[LEFT].add(query.before, number)
        sides[RIGHT].add(query.after, number)
        target = syntax.All((syntax.NOUN, query.target)) if nouns_only else query.target
        targets.append(tests.setdefault(target, len(tests)))
    size = max(len(side.tests) for side in sides)
    return Automaton(
        tests=tuple(tests),
        position_tests=np.array([s.tests + [-1] * (size - len(s.tests)) for s in sides]),
        follow=np.stack([_rows(side.follow, size, size) for side in sides]),
        accepts=np.stack([_rows(side.accepts, size, len(queries)) for side in sides]),
        edges=_rows([side.edges for side in sides], 2, size).copy(),
        others=_rows([side.others for side in sides], 2, size).copy(),
        edge_steps=max(side.edge_steps for side in sides),
        target_tests=np.array(targets),
        query_contexts=np.array([i for i, _ in queries], np.int32),
    )
