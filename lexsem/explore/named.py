"""Contexts and relations by their names, as some tables counted them or as a file has them."""

import difflib
import re
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from functools import lru_cache

from lexsem.contexts import files
from lexsem.contexts.files import one_slot
from lexsem.contexts.parser import Definitions, Search, parse_query, parse_search
from lexsem.contexts.syntax import ANYTHING, MAX_QUERY_CHARACTERS, Context, Query
from lexsem.errors import LexsemError
from lexsem.storage import Path
from lexsem.store import Run

ANYWHERE = Context("", "", (Query((), ANYTHING, (), "@[]"),))
_STRING = re.compile(r""""(?:[^"\\]|\\.|"")*"|'(?:[^'\\]|\\.|'')*'""", re.DOTALL)
_LISTED_WORD = re.compile(r"(?:\\\W|[^][\\|(){}?*+^$.])+")


def search_of(query: str, path: Path | None) -> Search:
    """A query, with the macros and lists of a file, or else of the default contexts."""
    needs_definitions = path or re.search(r"/[\w-]+\[|\$[\w-]", query)
    return parse_search(query, files.load_definitions(path) if needs_definitions else None)


def named_context(name: str, path: Path | None, run: Run | None, is_pair: bool) -> Context:
    if run and not path and (run.has("counts") or run.has("collocates")):
        return counted_context(run, name, ("counts", "collocates")[:: 1 if is_pair else -1])
    defined = list(files.load_relations(path) if not path or files.has_relations(path) else ())
    with suppress(LexsemError) if defined else nullcontext():  # A file may hold only relations.
        defined += files.load_contexts(path)
    known = {context.name: context for context in defined}
    return known[choose_name(name, list(known))]


def counted_context(run: Run, name: str, tables: Sequence[str]) -> Context:
    """A context or relation by name, exactly as one of the tables counted it."""
    known = {
        context.name: (context, table)
        for table in filter(run.has, tables)
        for context in run.step(table).settings.contexts
    }
    described, table = known[choose_name(name, list(known))]
    queries = tuple(map(_parse_spelled_out, described.queries))
    context = Context(described.name, described.group, queries)
    return one_slot(context) if table == "counts" else context


@lru_cache(4096)
def _parse_spelled_out(text: str) -> Query:
    """run.json spells word lists out. Long ones become lists again, or the query is too long."""
    lists: dict[str, list[str]] = {}

    def shorten(string: re.Match[str]) -> str:
        pattern = string[0][1:-1].replace('""', '"')
        words = _LISTED_WORD.findall(pattern)
        if len(text) <= MAX_QUERY_CHARACTERS or len(words) < 2 or "|".join(words) != pattern:
            return string[0]
        lists[name := f"list{len(lists)}"] = [re.sub(r"\\(\W)", r"\1", word) for word in words]
        return f"${name}"

    return parse_query(_STRING.sub(shorten, text), Definitions({}, lists))


def choose_name(name: str, names: Sequence[str]) -> str:
    spelling = {known.lower(): known for known in names}
    if name.lower() in spelling:
        return spelling[name.lower()]
    close = [known for known in names if name.lower() in known.lower()]
    close = close or difflib.get_close_matches(name, names, 5, 0.5) or list(names)
    raise LexsemError(f"There is no context or relation {name!r}. Try: {', '.join(close[:12])}.")
