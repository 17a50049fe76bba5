"""The tree of a parsed query. Nodes compare by value, so that queries can share work."""

from dataclasses import dataclass

# Limits, far above any real cue. A size is the number of token tests once repeats are spelled out.
MAX_QUERY_CHARACTERS = 20_000
MAX_TOTAL_CHARACTERS = 1_000_000
MAX_QUERY_SIZE = 500
MAX_NESTING = 40
MAX_CONTEXTS = 4_000
MAX_AUTOMATON_SIZE = 20_000


@dataclass(frozen=True)
class Comparison:
    """An attribute is one of `values`, or matches the whole of `regex`."""

    attribute: str
    ignore_case: bool = False
    ignore_accents: bool = False
    values: frozenset[str] = frozenset()
    regex: str | None = None


@dataclass(frozen=True)
class Not:
    test: "Test"


@dataclass(frozen=True)
class All:
    tests: tuple["Test", ...]


@dataclass(frozen=True)
class AnyOf:
    tests: tuple["Test", ...]


Test = Comparison | Not | All | AnyOf
ANYTHING = All(())
NOUN = Comparison("pos", values=frozenset(("NN", "NNS")))


@dataclass(frozen=True)
class Token:
    test: Test
    slot: str | None = None  # "target" or "other".


@dataclass(frozen=True)
class Edge:
    is_end: bool


@dataclass(frozen=True)
class Series:
    items: tuple["Pattern", ...]


@dataclass(frozen=True)
class Choice:
    items: tuple["Pattern", ...]


@dataclass(frozen=True)
class Repeat:
    item: "Pattern"
    least: int
    most: int | None


Pattern = Token | Edge | Series | Choice | Repeat


@dataclass(frozen=True)
class Query:
    before: tuple[Pattern, ...]
    target: Test
    after: tuple[Pattern, ...]
    text: str  # With macros and lists spelled out.

    @property
    def has_other(self) -> bool:
        return any(isinstance(item, Token) and item.slot for item in self.before + self.after)


@dataclass(frozen=True)
class Context:
    name: str
    group: str  # "unmarked", "relations", or a class such as "EVT".
    queries: tuple[Query, ...]  # Any may match.

    def describe(self) -> dict[str, object]:
        return {"name": self.name, "group": self.group, "queries": [q.text for q in self.queries]}
