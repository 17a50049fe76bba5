"""Newspaper articles as Nexis exports them, in plain text or in a web page."""

import re
from collections.abc import Iterator

from lexsem.corpus.cleaning import unwrapped
from lexsem.corpus.formats.text import is_wrapped
from lexsem.corpus.layout import Layout
from lexsem.corpus.part import Document, Part, Sample

_NUMBER = re.compile(r"^[^\S\n]*(\d+) of \d+ DOCUMENTS?[^\S\n]*$", re.MULTILINE)
_FIELD = re.compile(
    r"\s*(BYLINE|SECTION|LENGTH|DATELINE|LOAD-DATE|LANGUAGE|PUB(?:LICATION)?-TYPE|DOCUMENT-TYPE"
    r"|JOURNAL-CODE|GRAPHIC|SUBJECT|PERSON|ORGANIZATION|COMPANY|INDUSTRY|GEOGRAPHIC|TICKER|URL"
    r"|CITY|STATE|COUNTRY|SOURCE|TYPE):(.*)"
)
_DATE = re.compile(r"\b(?:19|20)\d\d\b")


def is_export(text: str) -> bool:
    head = text[:20_000]
    return " DOCUMENT" in head and "LENGTH:" in text and bool(_NUMBER.search(head))


def recognise(sample: Sample) -> Layout | None:
    if not is_export(sample.text):
        return None
    return Layout("nexis", wrapped=is_wrapped(sample.lines), divisible=False)


def read(part: Part) -> Iterator[Document]:
    text = part.decoded(part.whole())
    return articles(unwrapped(text) if part.layout.wrapped else text, part.file.name)


def articles(text: str, name: str) -> Iterator[Document]:
    """Each article's headline and body. The cover page repeats the search, and is no text."""
    pieces = _NUMBER.split(text)
    for number, article in zip(pieces[1::2], pieces[2::2], strict=True):
        lines = [line.strip() for line in article.split("\n") if line.strip()]
        fields, prose = {}, []
        if len(lines) > 1 and _DATE.search(lines[1]):
            fields["source"], fields["date"], *lines = lines
        for line in lines:
            if field := _FIELD.match(line):
                fields[field[1].lower()] = field[2].strip()
            elif "load-date" not in fields:  # Only the copyright follows that.
                prose.append(line)
        yield Document(f"{name}#{number}", "\n".join(prose), fields)
