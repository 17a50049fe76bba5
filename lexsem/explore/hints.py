"""What to tell someone whose query asks for a tag that no corpus has once lexsem has read it."""

from collections.abc import Iterator, Sequence

import pyarrow as pa

from lexsem.contexts import values
from lexsem.contexts.syntax import Choice, Comparison, Pattern, Query, Repeat, Series, Token
from lexsem.corpus.tagsets import TO_PENN, to_upos

_PENN = sorted(set(TO_PENN["penn"].values()))


def tag_hints(queries: Sequence[Query]) -> list[str]:
    items = (
        item for query in queries for item in (*query.before, Token(query.target), *query.after)
    )
    hints = []
    for test in dict.fromkeys(c for item in items for c in _comparisons(item)):
        if test.attribute != "pos":
            continue
        if test.regex:
            if not values.compare(test, pa.array(_PENN)).any():
                hints.append(_hint(test.regex[:-1].partition(":")[2], test))
        else:
            known = set(values.fold(pa.array(_PENN), test.ignore_case, False).to_pylist())
            for tag in sorted(test.values - known):
                hints.append(_hint(tag, Comparison("pos", values=frozenset([tag.upper()]))))
    return list(dict.fromkeys(hints))


def _hint(written: str, test: Comparison) -> str:
    start = "Tags are Penn's, whatever the corpus had, and"
    for tagset, to_penn in TO_PENN.items():
        passed = values.compare(test, pa.array(list(to_penn)))
        if tags := [tag for tag, passes in zip(to_penn, passed, strict=True) if passes]:
            penn = {to_penn[tag] for tag in tags}
            penn |= {tag for tag in _PENN if tagset == "upos" and to_upos(tag) in tags}
            return f"{start} {written} is {'|'.join(sorted(penn))} there."
    return f"{start} {written} is none of them. --tags shows each word's."


def _comparisons(pattern: Pattern) -> Iterator[Comparison]:
    match pattern:
        case Token(test):
            yield from values.comparisons_in(test)
        case Series(items) | Choice(items):
            for item in items:
                yield from _comparisons(item)
        case Repeat(item):
            yield from _comparisons(item)
