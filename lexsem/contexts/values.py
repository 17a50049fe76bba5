"""What a quoted value means, with its flags: a set of strings where possible, else RE2."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.contexts.syntax import All, AnyOf, Comparison, Not, Test

_PLAIN_BRANCH = r"(?:[^\\.^$*+?{}\[\]()|]|\\[^\w\s])*"
_PLAIN = re.compile(rf"{_PLAIN_BRANCH}(?:\|{_PLAIN_BRANCH})*")
_BRANCH = re.compile(rf"\|({_PLAIN_BRANCH})")
_ONE_OPTIONAL = re.compile(r"{0}(?:\|{0})*".format(r"[a-zA-Z]+(?:\?[a-zA-Z]*)?"))
# RE2's shorthands and named classes know only ASCII, so "\w+" would miss "café".
_SHORTHANDS = {"w": r"\pL\pN\pM_", "d": r"\p{Nd}"}
_NAMED_CLASSES = {
    "[:alpha:]": r"\pL\pM",
    "[:alnum:]": r"\pL\pM\p{Nd}",
    "[:lower:]": r"\p{Ll}",
    "[:upper:]": r"\p{Lu}",
    "[:digit:]": r"\p{Nd}",
    "[:punct:]": r"[:punct:]\pP",
    "[:word:]": _SHORTHANDS["w"],
    "[:^alpha:]": r"\PL",
    "[:^lower:]": r"\P{Ll}",
    "[:^upper:]": r"\P{Lu}",
    "[:^digit:]": r"\P{Nd}",
}
_MEMBER = re.compile(r"\\(.)|\[:\^?\w+:\]")
_PIECE = re.compile(r"\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]|\\.")


def fold(values: pa.Array, case: bool, accents: bool) -> pa.Array:
    if accents:
        values = pc.replace_substring_regex(pc.utf8_normalize(values, "NFD"), r"\p{Mn}", "")
    return pc.utf8_lower(values) if case else values


def one_of(attribute: str, values: Iterable[str], flags: str) -> Comparison:
    case, accents = "c" in flags, "d" in flags
    composed = pa.array([unicodedata.normalize("NFC", value) for value in values], pa.string())
    return Comparison(
        attribute, case, accents, frozenset(fold(composed, case, accents).to_pylist())
    )


def matching(attribute: str, pattern: str, flags: str) -> Comparison:
    """Raises ValueError for a regular expression that RE2 refuses."""
    if "l" in flags:
        return one_of(attribute, [pattern], flags)
    bare = pattern[1:-1] if pattern[:1] + pattern[-1:] == "()" else pattern
    if _PLAIN.fullmatch(bare):
        branches = (re.sub(r"\\(.)", r"\1", branch) for branch in _BRANCH.findall(f"|{bare}"))
        return one_of(attribute, branches, flags)
    if attribute != "pos" and _ONE_OPTIONAL.fullmatch(bare):  # An index looks such words up.
        branches = (
            re.sub(r".\?", way, b) for b in bare.split("|") for way in ("", lambda m: m[0][0])
        )
        return one_of(attribute, branches, flags)
    composed = pa.array([unicodedata.normalize("NFC", pattern)])
    regex = _PIECE.sub(_with_unicode, fold(composed, False, "d" in flags)[0].as_py())
    try:
        pc.match_substring_regex(composed, regex)
    except pa.ArrowInvalid as error:
        raise ValueError(str(error).removeprefix("Invalid regular expression: ")) from None
    return Comparison(attribute, False, "d" in flags, regex=f"(?{'i' * ('c' in flags)}:{regex})")


def _with_unicode(piece: re.Match[str]) -> str:
    text = piece[0]
    if text[0] == "[":
        return _MEMBER.sub(lambda m: _SHORTHANDS.get(m[1]) or _NAMED_CLASSES.get(m[0], m[0]), text)
    members = _SHORTHANDS.get(text[1].lower())
    return f"[{'^' * text[1].isupper()}{members}]" if members else text


def matches_any(values: pa.Array, regexes: Iterable[str]) -> pa.BooleanArray:
    return pc.match_substring_regex(values, f"^(?:{'|'.join(regexes)})$")


def compare(comparison: Comparison, values: pa.Array) -> np.ndarray:
    """Whether each of some strings passes the comparison."""
    values = fold(values, comparison.ignore_case, comparison.ignore_accents)
    if comparison.regex:
        passed = matches_any(values, [comparison.regex])
    else:
        passed = pc.is_in(values, pa.array(comparison.values, values.type))
    return passed.to_numpy(zero_copy_only=False)


def evaluate(test: Test, size: int, holds: Callable[[Comparison], np.ndarray]) -> np.ndarray:
    """Whether each of `size` things passes the test, given which pass each comparison."""
    match test:
        case Not(inner):
            return ~evaluate(inner, size, holds)
        case All(tests):
            passed = (evaluate(inner, size, holds) for inner in tests)
            return reduce(np.logical_and, passed, np.ones(size, bool))
        case AnyOf(tests):
            return reduce(np.logical_or, (evaluate(inner, size, holds) for inner in tests))
    return holds(test)


def comparisons_in(test: Test) -> Iterator[Comparison]:
    if isinstance(test, Comparison):
        yield test
    else:
        for inner in (test.test,) if isinstance(test, Not) else test.tests:
            yield from comparisons_in(inner)
