"""A pattern without a target -> queries whose target is a match's start, and `other:` its end."""

from collections.abc import Iterator
from itertools import islice

from lexsem.contexts.syntax import Choice, Edge, Pattern, Query, Repeat, Series, Token
from lexsem.errors import LexsemError

MAX_ALTERNATIVES = 200

Items = tuple[Pattern, ...]


def phrase_queries(pattern: Pattern, text: str) -> tuple[Query, ...]:
    """One query for each pair of tokens that a match can start and end with."""

    def queries() -> Iterator[Query | None]:
        for before, first, rest in ways_to_start((pattern,)):
            for after, last, middle in ways_to_start(_mirrored(rest)):
                end = (Token(last.test, "other"),) if last else ()
                tail = (*_mirrored(middle), *end, *_mirrored(after))
                yield Query(before, first.test, tail, text) if first else None

    found = list(islice(queries(), MAX_ALTERNATIVES + 1))
    if len(found) > MAX_ALTERNATIVES:
        raise LexsemError(
            f"The query can start and end in over {MAX_ALTERNATIVES} ways. Put @ before the token"
            " that it is about."
        )
    if not any(found):
        raise LexsemError("The query has no token to show. Add one, such as [].")
    return tuple(dict.fromkeys(filter(None, found)))


def ways_to_start(items: Items) -> Iterator[tuple[Items, Token | None, Items]]:
    """Each way to begin: the edges passed, the first token (None for no token), and the rest."""
    if not items:
        yield (), None, ()
        return
    first, rest = items[0], items[1:]
    match first:
        case Token():
            yield (), first, rest
        case Edge():
            for edges, token, inner in ways_to_start(rest):
                yield (first, *edges), token, inner
        case Series(inner):
            yield from ways_to_start(inner + rest)
        case Choice(options):
            for option in options:
                yield from ways_to_start((option, *rest))
        case Repeat(item, least, most):
            again = (Repeat(item, max(least - 1, 0), most and most - 1),) if most != 1 else ()
            for edges, token, inner in ways_to_start((item,)) if most != 0 else ():
                if token:
                    yield edges, token, inner + again + rest
                elif least:
                    yield from ways_to_start(edges + again + rest)
            if not least:
                yield from ways_to_start(rest)


def _mirrored(items: Items) -> Items:
    def mirror(pattern: Pattern) -> Pattern:
        match pattern:
            case Series(inner) | Choice(inner):
                return type(pattern)(_mirrored(inner))
            case Repeat(item, least, most):
                return Repeat(mirror(item), least, most)
        return pattern

    return tuple(map(mirror, reversed(items)))
