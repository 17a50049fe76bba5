"""CQL text -> a `Query`, or an error that points at the place.

>>> parse_query('[word="the"%c] [pos="JJ"]* @[]').before[1].most is None
True
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import lark

from lexsem.contexts import syntax, values
from lexsem.contexts.phrases import phrase_queries
from lexsem.contexts.syntax import ANYTHING, Pattern, Query, Series, Token
from lexsem.errors import LexsemError

_ATTRIBUTES = {"word": "word", "lemma": "lemma", "pos": "pos", "tag": "pos", "xpos": "pos"}
# Sketch Engine's attributes in lower case, the endings of its `lempos`, and its labels.
_LOWERED = {"lc": "word", "lemma_lc": "lemma"}
_LEMPOS_TAGS = {"n": "NN.*", "v": "VB.*|MD", "j": "JJ.*", "a": "RB.*", "i": "IN|TO"}
_LABELS = {"other:": "other", "1:": "target", "2:": "other"}
_EXPECTED = {
    "LSQB": "[",
    "RSQB": "]",
    "RPAR": ")",
    "STRING": 'a "quoted" value',
    "NAME": "word, lemma or pos",
    "COMPARISON": "= or !=",
}
_NAMES = re.compile(r"""("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|/([\w-]+)\[\s*\]|\$([\w-]+)""")


class QueryError(LexsemError):
    def __init__(self, text: str, at: int, problem: str) -> None:
        first = max(0, at - 60)
        shown = re.sub(r"\s", " ", text[first : at + 40])
        super().__init__(f"{problem} (column {at + 1})\n    {shown}\n    {' ' * (at - first)}^")


class _Part(NamedTuple):
    pattern: Pattern
    size: int
    depth: int
    slots: tuple[tuple[str, int], ...] = ()  # Each slot's name and offset in the text.
    within: syntax.Test | None = None


class Search(NamedTuple):
    """A query as a search takes it: it may lack a target, and may test the document's fields."""

    queries: tuple[Query, ...]  # Any may match.
    is_phrase: bool  # There was no target. So the target is a match's start, and `other` its end.
    within: syntax.Test | None


@cache
def _grammar() -> lark.Lark:
    return lark.Lark.open(
        "query.lark", rel_to=__file__, start="query", parser="lalr", propagate_positions=True
    )


class Definitions:
    """The macros and word lists that queries may name."""

    def __init__(self, macros: Mapping[str, str], lists: Mapping[str, Sequence[str]]) -> None:
        self.macros, self.lists = macros, lists
        self._parsed: dict[str, _Part | None] = {}
        self.word_list = cache(self._word_list)

    def _word_list(self, attribute: str, name: str, flags: str) -> syntax.Comparison:
        return values.one_of(attribute, self.lists[name], flags)

    def macro(self, name: str) -> _Part:
        if name not in self._parsed:
            if list(self._parsed.values()).count(None) > syntax.MAX_NESTING:
                raise LexsemError("macros are nested too deeply")
            self._parsed[name] = None
            try:
                self._parsed[name] = _parse(self.macros[name], self)
            except LexsemError:
                del self._parsed[name]
                raise
        if (part := self._parsed[name]) is None:
            raise LexsemError("it uses itself")
        return part

    def spell_out(self, text: str) -> str:
        def replace(found: re.Match[str]) -> str:
            if found[3]:
                return '"' + "|".join(map(re.escape, self.lists[found[3]])).replace('"', '""') + '"'
            return found[1] or self.spell_out(self.macros[found[2]]).join("()")

        return _NAMES.sub(replace, text)


def parse_query(text: str, definitions: Definitions | None = None) -> Query:
    definitions = definitions or Definitions({}, {})
    part = _parse(text, definitions)
    if part.within:
        raise QueryError(text, 0, "a context cannot choose documents: give the job --where")
    return _with_target(text, part, definitions)


def parse_search(text: str, definitions: Definitions | None = None) -> Search:
    definitions = definitions or Definitions({}, {})
    part = _parse(text, definitions)
    if part.slots:
        return Search((_with_target(text, part, definitions),), False, part.within)
    return Search(phrase_queries(part.pattern, text), True, part.within)


def _with_target(text: str, part: _Part, definitions: Definitions) -> Query:
    for slot in ("target", "other"):
        if len(places := [at for name, at in part.slots if name == slot]) > 1:
            raise QueryError(text, places[1], f"a query has only one {slot}")
    items = _items(part.pattern)
    for i, item in enumerate(items):
        if isinstance(item, Token) and item.slot == "target":
            return Query(items[:i], item.test, items[i + 1 :], definitions.spell_out(text))
    raise QueryError(text, 0, "the query has no target: put @ before the noun, as in @[]")


def _items(pattern: Pattern) -> tuple[Pattern, ...]:
    return pattern.items if isinstance(pattern, Series) else (pattern,)


def _parse(text: str, definitions: Definitions) -> _Part:
    if len(text) > syntax.MAX_QUERY_CHARACTERS:
        limit = f"{syntax.MAX_QUERY_CHARACTERS:,} characters"
        raise QueryError(text, 0, f"the query is over {limit}: move words to [lists]")
    try:
        tree: Any = _grammar().parse(text)
        pattern_end = tree.children[0].meta.end_pos
        return _Builder(text, definitions, pattern_end).transform(tree)
    except lark.exceptions.VisitError as error:
        raise error.orig_exc from None
    except lark.UnexpectedInput as error:
        ended = isinstance(error, lark.UnexpectedToken) and error.token.type == "$END"
        at = len(text) if ended else error.pos_in_stream or 0
        allowed: Any = getattr(error, "accepts", None) or getattr(error, "allowed", None) or ()
        expected = " or ".join(shown for name, shown in _EXPECTED.items() if name in allowed)
        problem = "the query ends too early" if ended else "this is not CQL that lexsem supports"
        raise QueryError(text, at, problem + f": expected {expected}" * bool(expected)) from None


@lark.v_args(meta=True)
class _Builder(lark.visitors.Transformer_NonRecursive):
    """Tests are built as (test, depth); patterns as `_Part`."""

    def __init__(self, text: str, definitions: Definitions, pattern_end: int) -> None:
        super().__init__(visit_tokens=False)
        self._text, self._definitions, self._pattern_end = text, definitions, pattern_end

    def _error(self, place: Any, problem: str) -> QueryError:
        return QueryError(self._text, place.start_pos, problem)

    def _deeper(self, place: Any, depths: list[int]) -> int:
        if max(depths) >= syntax.MAX_NESTING:
            raise self._error(place, f"brackets are nested over {syntax.MAX_NESTING} deep")
        return max(depths) + 1

    def _joined(self, place: Any, pattern: Pattern, parts: list[_Part], times: int = 1) -> _Part:
        slots = tuple(slot for part in parts for slot in part.slots)
        if slots and not isinstance(pattern, Series):
            problem = f"the {slots[0][0]} cannot be optional, repeated or one of alternatives"
            raise QueryError(self._text, slots[0][1], f"{problem}: give a list of queries")
        if (size := times * sum(part.size for part in parts)) > syntax.MAX_QUERY_SIZE:
            raise self._error(place, f"this spells out to over {syntax.MAX_QUERY_SIZE} tokens")
        return _Part(pattern, size, self._deeper(place, [part.depth for part in parts]), slots)

    def query(self, meta: Any, children: list[Any]) -> _Part:
        part, *tests = children
        return part._replace(within=syntax.All(tuple(tests))) if tests else part

    def constraint(self, meta: Any, children: list[Any]) -> syntax.Test:
        return children[1][0]

    def within(self, meta: Any, children: list[Any]) -> syntax.Test:
        test = syntax.All(tuple(test for test, _ in children[1:]))
        return syntax.Not(test) if children[0].startswith("!") else test

    def sequence(self, meta: Any, parts: list[_Part]) -> _Part:
        items = tuple(item for part in parts for item in _items(part.pattern))
        return self._joined(meta, Series(items), parts) if len(parts) > 1 else parts[0]

    def choice(self, meta: Any, parts: list[_Part]) -> _Part:
        return self._joined(meta, syntax.Choice(tuple(part.pattern for part in parts)), parts)

    def repeat(self, meta: Any, children: list[str]) -> tuple[int, int | None]:
        signs = {"?": "0,1", "*": "0,", "+": "1,"}
        bounds = signs.get(children[0], children[0].strip("{}")).split(",")
        if any(len(bound.strip()) > 9 for bound in bounds):
            raise self._error(meta, f"this spells out to over {syntax.MAX_QUERY_SIZE} tokens")
        least, most = int(bounds[0].strip() or 0), int(bounds[-1]) if bounds[-1].strip() else None
        if most is not None and most < least:
            raise self._error(meta, "the first number is larger than the second")
        return least, most

    def repeated(self, meta: Any, children: list[Any]) -> _Part:
        part, (least, most) = children
        pattern = syntax.Repeat(part.pattern, least, most)
        return self._joined(meta, pattern, [part], max(least, most or 1))

    def target(self, meta: Any, parts: list[_Part], slot: str = "target") -> _Part:
        token = parts[0].pattern
        if not isinstance(token, Token) or token.slot:
            raise self._error(meta, f"the {slot} must be a single token, such as []")
        return _Part(Token(token.test, slot), 1, parts[0].depth, ((slot, meta.start_pos),))

    def labelled(self, meta: Any, children: list[Any]) -> _Part:
        if children[0] not in _LABELS:
            raise self._error(meta, "the only labels are other:, and 1: and 2: for @ and other:")
        return self.target(meta, children[1:], _LABELS[children[0]])

    def macro(self, meta: Any, children: list[str]) -> _Part:
        name = children[0][1:].partition("[")[0]
        if name not in self._definitions.macros:
            raise self._error(meta, f"no macro {name!r}: define it under [macros]")
        try:
            part = self._definitions.macro(name)
        except LexsemError as error:
            raise self._error(meta, f"in macro {name!r}: {str(error).splitlines()[0]}") from None
        return part._replace(slots=tuple((slot, meta.start_pos) for slot, _ in part.slots))

    def edge(self, meta: Any, children: list[str]) -> _Part:
        return _Part(syntax.Edge(children[0] == "</s>"), 1, 0)

    def anything(self, meta: Any, children: list[Any]) -> _Part:
        return _Part(Token(ANYTHING), 1, 0)

    def token(self, meta: Any, tests: list[tuple[syntax.Test, int]]) -> _Part:
        return _Part(Token(tests[0][0]), 1, tests[0][1])

    def word(self, meta: Any, children: list[Any]) -> _Part:
        return self.token(meta, [self.comparison(meta, ["word", "=", children[0]])])

    def any_of(self, meta: Any, tests: list[Any], kind: Any = syntax.AnyOf) -> tuple[Any, int]:
        return kind(tuple(test for test, _ in tests)), self._deeper(meta, [d for _, d in tests])

    def all_of(self, meta: Any, tests: list[Any]) -> tuple[Any, int]:
        return self.any_of(meta, tests, syntax.All)

    def negation(self, meta: Any, tests: list[Any]) -> tuple[Any, int]:
        return syntax.Not(tests[0][0]), self._deeper(meta, [tests[0][1]])

    def string(self, meta: Any, children: list[Any]) -> tuple[Any, str]:
        flags = children[1][1:] if children[1:] else ""
        if set(flags) - set("cdl"):
            raise self._error(children[1], "the flags are %c, %d and %l")
        return children[0], flags

    def comparison(self, meta: Any, children: list[Any]) -> tuple[syntax.Test, int]:
        name, sign, (value, flags) = children
        if sign.endswith("=="):
            flags += "l"
        if meta.start_pos >= self._pattern_end:
            test = self._value(re.sub(r"^match\.(doc_|text_)?", "", name.lower()), value, flags)
        elif name in _LOWERED:
            test = self._value(_LOWERED[name], value, flags + "c")
        elif name == "lempos":
            test = self._lempos(value, flags)
        elif name in _ATTRIBUTES:
            test = self._value(_ATTRIBUTES[name], value, flags)
        else:
            raise self._error(meta, f"no attribute {str(name)!r}: use word, lemma or pos")
        return syntax.Not(test) if sign.startswith("!") else test, 0

    def _lempos(self, value: Any, flags: str) -> syntax.Test:
        if not (
            parts := re.fullmatch(rf"([^|]+|.\([^()]*\))-([{''.join(_LEMPOS_TAGS)}])(.)", value)
        ):
            raise self._error(value, 'a lempos is a lemma and one ending, as in "bus-n"')
        lemma = self._value("lemma", value.update(value=parts[1] + parts[3]), flags)
        return syntax.All((lemma, values.matching("pos", _LEMPOS_TAGS[parts[2]], "")))

    def _value(self, attribute: str, value: Any, flags: str) -> syntax.Test:
        if value.type == "LIST":
            if value[1:] not in self._definitions.lists:
                raise self._error(value, f"no list {value[1:]!r}: define it under [lists]")
            return self._definitions.word_list(attribute, value[1:], flags)
        quote = value[0]
        pattern = re.sub(rf"\\{quote}|{quote}{quote}|(\\.)", lambda m: m[1] or quote, value[1:-1])
        try:
            return values.matching(attribute, pattern, flags)
        except ValueError as error:
            hint = "lexsem uses RE2, which has no lookaround; %l takes a value literally"
            raise self._error(value, f"bad regular expression, {error} ({hint})") from None
