"""Calls about the corpus. They need no lexicon."""

from typing import Annotated, Any

from msgspec import Meta

from lexsem.corpus.documents import Field
from lexsem.explore.explorer import Page, Passage
from lexsem.web.calls.arguments import Count, Position, Term, Where
from lexsem.web.workbench import Workbench

SECONDS = 10.0  # After which a search is stopped.
KEYWORDS = 200


def lines(
    workbench: Workbench,
    what: str | None = None,
    noun: Term | None = None,
    context: str | None = None,
    where: Where = (),
    start: Position = 0,
    size: Count = 50,
    sort: str | None = None,
    sample: Count | None = None,
    width: Annotated[int, Meta(ge=0, le=100)] = 10,
) -> Page:
    """Of an entry, the `noun`, or of `what` the user typed."""
    options: dict[str, Any] = {"context": context, "where": where, "start": start, "size": size}
    options |= {"sort": sort, "sample": sample, "width": width, "seconds": SECONDS}
    if noun and not what:
        return workbench.now.explorer().page(noun=noun, **options)
    with workbench.searching() as explorer:
        page = explorer.page(what, **options)
        if page.total or context:
            return page
        other = explorer.page(what, any_pos=True, **options)  # A verb, say.
        return other if other.total else page


def passage(workbench: Workbench, position: Position, length: Count) -> Passage:
    return workbench.now.explorer().passage(position, length)


def frequencies(
    workbench: Workbench, what: str | None, context: str | None, where: Where, by: str
) -> list[dict[str, Any]]:
    with workbench.searching() as explorer:
        found = explorer.frequencies(what, [by], context=context, where=where, seconds=SECONDS)
    return found.to_pylist()


def sketch(workbench: Workbench, word: Term, where: Where = ()) -> dict[str, Any]:
    found = workbench.now.explorer().sketch(word, where=where, seconds=SECONDS).to_dict()
    _add_forms(workbench, found["similar"], "noun")
    return found


def difference(
    workbench: Workbench, word: Term, word2: Term | None, where: Where, against: Where
) -> dict[str, Any]:
    with workbench.searching() as explorer:
        found = explorer.difference(
            word, word2, where=where, against=against, top=6, seconds=SECONDS
        )
    return found.to_dict()


def keywords(workbench: Workbench, where: Where, against: Where) -> list[dict[str, Any]]:
    with workbench.searching() as explorer:
        rows = explorer.keywords(where=where, against=against, top=KEYWORDS).to_pylist()
    _add_forms(workbench, rows, "term")
    return rows


def fields(workbench: Workbench) -> list[Field]:
    return workbench.now.fields()


def _add_forms(workbench: Workbench, rows: list[dict[str, Any]], column: str) -> None:
    forms = workbench.now.forms().headwords([row[column] for row in rows])
    for row, form in zip(rows, forms, strict=True):
        row["form"] = form


CALLS = (lines, passage, frequencies, sketch, difference, keywords, fields)
