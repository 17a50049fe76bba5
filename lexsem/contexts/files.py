"""A TOML file of queries -> contexts. All of a file's errors are reported together."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from lexsem import storage
from lexsem.contexts.parser import Definitions, parse_query
from lexsem.contexts.syntax import (
    MAX_CONTEXTS,
    MAX_TOTAL_CHARACTERS,
    Context,
    Pattern,
    Query,
    Token,
)
from lexsem.corpus.streams import read_text
from lexsem.errors import LexsemError

RELATIONS = "relations"
UNMARKED = "unmarked"
TERMS = "terms"
MAX_FILE_BYTES = 16 << 20

_DATA = Path(__file__).with_name("data")
_TABLES = (UNMARKED, "marked", RELATIONS, TERMS, "macros", "lists")
_NAME = re.compile(r"[\w-]+")
_SHOWN_ERRORS = 100


def load_contexts(path: storage.Path | None = None) -> tuple[Context, ...]:
    """The marked and unmarked contexts of a file, or the default ones."""
    found = _load(path or _DATA / "contexts.toml")
    if contexts := tuple(one_slot(c) for c in found if c.group not in (RELATIONS, TERMS)):
        return contexts
    raise LexsemError(f"{path} has no contexts. Add queries under [unmarked] or [marked.CLASS].")


def one_slot(context: Context) -> Context:
    """A context counts once per target, however many tokens fill its `other:` slot."""

    def plain(items: tuple[Pattern, ...]) -> tuple[Pattern, ...]:
        return tuple(Token(item.test) if isinstance(item, Token) else item for item in items)

    queries = (replace(q, before=plain(q.before), after=plain(q.after)) for q in context.queries)
    return replace(context, queries=tuple(queries))


def load_relations(path: storage.Path | None = None) -> tuple[Context, ...]:
    """The two-slot queries of a file, or the default ones."""
    found = _load(path or _DATA / "relations.toml")
    if relations := tuple(context for context in found if context.queries[0].has_other):
        return relations
    raise LexsemError(f"{path} has no query with an other:[] slot. Add some under [relations].")


def load_term_patterns(path: storage.Path) -> tuple[Context, ...]:
    """A file's patterns for terms. Each is all that stands before the target of its query."""
    return tuple(context for context in _load(path) if context.group == TERMS)


def has_relations(path: storage.Path) -> bool:
    return any(context.queries[0].has_other for context in _load(path))


def load_definitions(path: storage.Path | None = None) -> Definitions:
    """The macros and lists of a file, for a query that is given apart from it."""
    return _definitions(_read(path or _DATA / "contexts.toml")[1], [])


def _read(path: storage.Path) -> tuple[str, dict[str, Any]]:
    text = read_text(path, MAX_FILE_BYTES)
    try:
        return text, tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise LexsemError(
            f"{path} is not valid TOML: {error}. Write each query once, as name = '[...] @[]'."
        ) from None


def _load(path: storage.Path) -> list[Context]:
    text, tables = _read(path)
    if len(str({**tables, "lists": ""})) > MAX_TOTAL_CHARACTERS:
        raise LexsemError(
            f"{path} has over {MAX_TOTAL_CHARACTERS:,} characters of queries. Move words to"
            " [lists], or count the queries in several runs."
        )
    problems: list[tuple[str, str, str]] = []  # Table, key and message.
    definitions = _definitions(tables, problems)
    entries = list(_entries(tables, problems))
    if len(entries) > MAX_CONTEXTS:
        raise LexsemError(f"{path} has over {MAX_CONTEXTS:,} contexts. Count them in several runs.")
    contexts: dict[str, Context] = {}
    for table, key, value in entries:
        try:
            context = _context(table.removeprefix("marked."), key, value, definitions)
            # Spark ignores the case of column names.
            if contexts.setdefault(context.name.lower(), context) is not context:
                raise LexsemError(f"the name {context.name} is taken: rename one of the two")
        except LexsemError as error:
            problems.append((table, key, str(error)))
    if problems:
        shown = [
            f"  {_line(text, table, key)}[{table}] {key}: {message}"
            for table, key, message in problems[:_SHOWN_ERRORS]
        ]
        count = f"{len(problems)} error{'s' * (len(problems) > 1)}"
        raise LexsemError("\n".join([f"{path} has {count}:", *shown]))
    return list(contexts.values())


def _table(tables: dict[str, Any], name: str, problems: list[Any]) -> dict[str, Any]:
    if isinstance(table := tables.get(name, {}), dict):
        return table
    problems.append((name, name, "this must be a table of names and values"))
    return {}


def _is_texts(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, str) for v in value)


def _definitions(tables: dict[str, Any], problems: list[Any]) -> Definitions:
    macros, lists = (dict(_table(tables, name, problems)) for name in ("macros", "lists"))
    for name in [name for name, words in lists.items() if not _is_texts(words)]:
        problems.append(("lists", name, 'a list is words in quotes, as in ["cat", "dog"]'))
        lists[name] = [""]
    for name in [name for name, text in macros.items() if not isinstance(text, str)]:
        problems.append(("macros", name, "a macro is a piece of a query, in quotes"))
        macros[name] = "[]"
    definitions = Definitions(macros, lists)
    for name in macros:
        try:
            definitions.macro(name)
        except LexsemError as error:
            problems.append(("macros", name, str(error)))
    return definitions


def _entries(tables: dict[str, Any], problems: list[Any]) -> Iterator[tuple[str, str, Any]]:
    for name in tables:
        if name not in _TABLES:
            problems.append((name, name, f"unknown table: use {', '.join(_TABLES)}"))
        elif name in (UNMARKED, RELATIONS, TERMS):
            yield from ((name, *entry) for entry in _table(tables, name, problems).items())
    for group, cues in _table(tables, "marked", problems).items():
        if isinstance(cues, dict) and group not in (UNMARKED, RELATIONS, TERMS):
            yield from ((f"marked.{group}", *entry) for entry in cues.items())
        else:
            problems.append(("marked", group, "put cues under a class, as in [marked.FOOD]"))


def _context(group: str, key: str, value: Any, definitions: Definitions) -> Context:
    name = key if group == RELATIONS else f"{group}_{key}"
    if not _NAME.fullmatch(name):
        raise LexsemError("a name has only letters, digits, _ and -")
    if not _is_texts(texts := [value] if isinstance(value, str) else value):
        raise LexsemError("give a query in quotes, or a list of them")
    parse = _parse_term_pattern if group == TERMS else parse_query
    queries = tuple(parse(text, definitions) for text in texts)
    slots = {query.has_other for query in queries}
    if group == RELATIONS and False in slots:
        raise LexsemError('a relation needs a second slot, as in other:[pos="JJ"] @[]')
    if len(slots) > 1:
        raise LexsemError("either all or none of its queries must have an other:[] slot")
    return Context(name, group, queries)


def _parse_term_pattern(text: str, definitions: Definitions) -> Query:
    if re.search(r"(?:^|[\s(|])(?:@|other:)\s*\[", text):
        raise LexsemError('a pattern is the whole term, with no @ or other:, as in [pos="NN"]+')
    return parse_query(f"({text}) @[]", definitions)


def _line(text: str, table: str, key: str) -> str:
    start = max(text.find(f"[{table}]"), 0)
    found = re.compile(rf"^[ \t\"'\[]*{re.escape(key)}\b", re.MULTILINE).search(text, start)
    return f"line {text.count(chr(10), 0, found.start()) + 1}, " if found else ""
