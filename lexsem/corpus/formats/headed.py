"""Raw text in which a line of markup heads each document.

That is wikiextractor's `<doc>` (or `<text>`), ukWaC's `CURRENT URL`, and the `##4000001` of COCA
and COHA.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lexsem.corpus import markup
from lexsem.corpus.chunks import Cuts, read_chunks
from lexsem.corpus.cleaning import unwrapped, without_markup
from lexsem.corpus.formats.text import is_wrapped
from lexsem.corpus.layout import Layout
from lexsem.corpus.part import Document, Part, Sample


class _Heading(NamedTuple):
    start: str  # Regular expressions: how a heading starts, and the rest of it.
    rest: str


_HEADINGS = {
    "wikiextractor": _Heading(
        "<(?:doc|text|DOC|TEXT)[ >]", r"(?:(?<=>)|[^\n]*?>(?=\s*$|<)|[^\n]*)"
    ),
    "ukwac-text": _Heading("CURRENT URL ", r"[^\n]*"),
    "coca-text": _Heading(r"(?:##|@@)\d+\b", ""),
}
NAMES = tuple(_HEADINGS)
_STARTS = {name: re.compile(rf"\s*{heading.start}") for name, heading in _HEADINGS.items()}
_SPLITTERS = {
    name: re.compile(rf"\n({start}{rest})", re.MULTILINE)
    for name, (start, rest) in _HEADINGS.items()
}
# Ten words in every 200 of COCA are blanked out, for copyright.
_BLANKED = re.compile(r"@(?: @){4,}")


def recognise(sample: Sample) -> Layout | None:
    found = (name for name, start in _STARTS.items() if start.match(sample.text))
    if not (name := sample.reading.format or next(found, None)):
        return None
    wrapped = sample.reading.wrapped
    if wrapped is None and name == "wikiextractor" and not sample.text.lstrip().startswith("<doc "):
        wrapped = is_wrapped(sample.lines)
    return Layout(name, wrapped=bool(wrapped))


def read(part: Part) -> Iterator[Document]:
    name, file = part.layout.format, part.file
    cut = rf"\n(?={_HEADINGS[name].start})".encode()
    for chunk in read_chunks(part, Cuts(cut, cut, is_prose=True)):
        first, *rest = _SPLITTERS[name].split(f"\n{part.decoded(chunk.data)}")
        yield Document(None if chunk.offset else file.name, _prose(first, part), {})
        for heading, body in zip(rest[::2], rest[1::2], strict=True):
            if name == "wikiextractor":
                fields = markup.attributes(heading)
            else:
                value = heading.removeprefix("CURRENT URL ").lstrip("#@").strip()
                fields = {"url" if name == "ukwac-text" else "id": value}
            yield Document(markup.id_among(fields) or file.name, _prose(body, part), fields)


def _prose(text: str, part: Part) -> str:
    if part.layout.format == "coca-text":
        text = _BLANKED.sub("<p>", text)
    return without_markup(unwrapped(text) if part.layout.wrapped else text)
