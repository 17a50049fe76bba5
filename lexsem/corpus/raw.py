"""Chunks of untagged files -> documents and their paragraphs."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree

import orjson

from lexsem.corpus import markup
from lexsem.corpus.chunks import Chunk
from lexsem.corpus.layout import Reading
from lexsem.corpus.receipt import Receipt
from lexsem.corpus.streams import decode
from lexsem.corpus.wikitext import prose_of
from lexsem.errors import LexsemError

# An id, paragraphs and fields. Without an id, the paragraphs continue the document before them.
Document = tuple[str | None, list[str], dict[str, str]]

_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
_HEADINGS = {
    "wikiextractor": re.compile(r"\n(<doc [^\n]*)"),
    "ukwac-text": re.compile(r"\nCURRENT URL ([^\n]*)"),
}


def paragraphs_of(text: str, wrapped: bool | None) -> list[str]:
    parts = _BLANK_LINE.split(text) if wrapped else text.split("\n")
    return [part for part in parts if part and not part.isspace()]


def documents_of(chunk: Chunk, reading: Reading, receipt: Receipt) -> Iterator[Document]:
    layout = chunk.layout
    text = decode(chunk.data, layout.encoding).removeprefix("\ufeff")
    if layout.format == "jsonl":
        yield from _json_documents(chunk, text, reading)
    elif layout.format == "mediawiki":
        yield from _wiki_pages(chunk, text, receipt)
    else:
        parts = [text]
        if layout.format in _HEADINGS:
            parts = _HEADINGS[layout.format].split(f"\n{text}".replace("\n</doc>", "\n"))
        name = None if chunk.offset else chunk.source.name
        yield name, paragraphs_of(parts[0], layout.wrapped), {}
        for heading, body in zip(parts[1::2], parts[2::2], strict=True):
            name = markup.document_id(heading) if heading.startswith("<") else heading.strip()
            fields = markup.attributes(heading) if heading.startswith("<") else {"url": name or ""}
            yield name or chunk.source.name, paragraphs_of(body, layout.wrapped), fields


def record_id(record: dict[str, object], fallback: str) -> str:
    found = next((record[key] for key in ("id", "url") if record.get(key) is not None), fallback)
    return str(found)


def record_fields(record: dict[str, object], reading: Reading) -> dict[str, str]:
    return {
        name: str(value)
        for name, value in record.items()
        if name != reading.text_field and isinstance(value, str | int | float)
    }


def _json_documents(chunk: Chunk, text: str, reading: Reading) -> Iterator[Document]:
    offset = 0
    for line, encoded in zip(text.split("\n"), chunk.data.split(b"\n"), strict=True):
        if line.strip():
            try:
                record = orjson.loads(line)
            except orjson.JSONDecodeError as error:
                raise LexsemError(
                    f"{chunk.place(offset)}, column {error.colno}: broken JSON ({error.msg})."
                    " Each line must be one whole object; mend or remove this one."
                ) from None
            fields = record if isinstance(record, dict) else {}
            if not isinstance(body := fields.get(reading.text_field), str):
                raise LexsemError(
                    f"{chunk.place(offset)}: no text in the field {reading.text_field!r}. The line"
                    f" has: {', '.join(fields) or 'no fields'}. Name the field with --text-field."
                )
            name = record_id(fields, f"{chunk.source.name}@{chunk.offset + offset}")
            yield name, paragraphs_of(body, reading.wrapped), record_fields(fields, reading)
        offset += len(encoded) + 1


def _wiki_pages(chunk: Chunk, text: str, receipt: Receipt) -> Iterator[Document]:
    if chunk.is_last and not text.rstrip().endswith("</mediawiki>"):
        raise LexsemError(f"{chunk.source.uri} is cut short: no </mediawiki>. Download it again.")
    parts, titles, articles = text.split("<page>"), [], []
    for number, part in enumerate(parts[1:], 1):
        try:
            page = ElementTree.fromstring("".join(["<page>", *part.partition("</page>")[:2]]))
        except ElementTree.ParseError as error:
            where = chunk.place(len("<page>".join(parts[:number]).encode()))
            raise LexsemError(f"{where}: broken page ({error}). Download it again.") from None
        title = page.findtext("title") or chunk.source.name
        revisions = page.findall("revision/text")
        if page.findtext("ns", "0") != "0" or page.find("redirect") is not None or not revisions:
            receipt.note("wiki pages that are not articles", 1, title.__str__)
        else:
            titles.append(title)
            articles.append(revisions[-1].text or "")
    for title, prose in zip(titles, prose_of(articles), strict=True):
        yield title, paragraphs_of(prose, False), {"title": title}
