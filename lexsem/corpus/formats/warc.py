"""Web crawls: WARC files of pages, and Common Crawl's WET files of their text."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from lexsem.corpus.formats import html
from lexsem.corpus.layout import Encoding, Layout
from lexsem.corpus.part import MAX_DOCUMENT_BYTES, BlockReader, Blocks, Document, Part, Sample
from lexsem.corpus.streams import damaged, decode, usable_encoding

_START = re.compile(rb"WARC/\d\.\d+\r?\n")
_MENU_LINES = 5
_PROSE_LINE = re.compile(r"(?:\S+ ){9}|\S+ \S+ .*[.!?][\"”’)]?\s*$")


def recognise(sample: Sample) -> Layout | None:
    # A record's length is all that tells its end, so a part cannot start in mid-file.
    return Layout("warc", seekable=False) if _START.match(sample.head) else None


def read(part: Part) -> Iterator[Document]:
    with part.blocks() as blocks:
        for record, content in _records(BlockReader(_checked(blocks, part)), part):
            url = record.headers.get("WARC-Target-URI", "").strip("<>")
            if reason := _reason_to_skip(record, content):
                part.set_aside(reason, url)
            elif document := _document(record, content, url, part):
                yield document


def _checked(blocks: Blocks, part: Part) -> Iterator[bytes]:
    """FastWARC takes a record that is cut short for a short one."""
    tail = b""
    for _, block in blocks:
        tail = (tail + block[-4:])[-4:]
        yield block
    if not tail.replace(b"\r", b"").endswith(b"\n\n"):
        raise EOFError("its last record is not whole")


def _records(stream: Any, part: Part) -> Iterator[tuple[Any, bytes]]:
    from fastwarc.warc import ArchiveIterator, WarcRecordType

    with_text = (WarcRecordType.response, WarcRecordType.resource, WarcRecordType.conversion)
    try:
        for record in ArchiveIterator(stream, parse_http=False, stream_detect=False):
            if record.stream_pos >= part.end:
                return
            if part.holds(record.stream_pos) and record.record_type in with_text:
                yield record, _content(record, part)
    except (OSError, EOFError, ValueError, RuntimeError) as error:
        raise damaged(part.file.uri, error) from None


def _content(record: Any, part: Part) -> bytes:
    length = record.content_length
    if length > MAX_DOCUMENT_BYTES:
        return b""
    record.freeze()
    if not record.is_http:
        if len(content := record.reader.read()) < length:
            raise damaged(part.file.uri, "its last record is not whole")
        return content
    try:
        record.parse_http(auto_decode="all")
        return record.reader.read(MAX_DOCUMENT_BYTES)
    except (OSError, ValueError, RuntimeError):  # The server's fault, and not the file's.
        return b""


def _media_type(record: Any) -> str:
    if record.is_http:
        return (record.is_http_parsed and record.http_content_type or "text/html").lower()
    return record.headers.get("Content-Type", "text/plain").lower()


def _reason_to_skip(record: Any, content: bytes) -> str | None:
    if not 0 < len(content) < MAX_DOCUMENT_BYTES:
        return f"web records that are empty, broken or over {MAX_DOCUMENT_BYTES >> 20} MB"
    if record.is_http and record.http_headers.status_code != 200:
        return "web records that are redirects or errors"
    if not _media_type(record).startswith(("text/html", "text/plain", "application/xhtml")):
        return "web records that are neither a page nor text"
    return None


def _document(record: Any, content: bytes, url: str, part: Part) -> Document | None:
    charset = (record.is_http and record.http_charset) or html.declared_charset(content)
    text = decode(content, Encoding(usable_encoding(charset)), "replace")
    fields: dict[str, str] = {}
    if _media_type(record).startswith("text/plain"):
        text = _without_menus(text, url, part)
    elif html.is_too_deep(text):
        part.set_aside(f"web pages in which {html.TOO_DEEP.removeprefix('its ')}", url)
        return None
    else:
        text, fields = html.main_text(text)
    if part.with_ids:
        fields |= {"url": url, "site": _site(url), "date": record.headers.get("WARC-Date", "")}
    return Document(url or f"{part.file.name}@{record.stream_pos}", text, fields)


def _site(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def _without_menus(text: str, url: str, part: Part) -> str:
    """WET has no markup left to find menus by. They are the short lines around the prose."""
    lines = text.split("\n")
    first = next((n for n, line in enumerate(lines) if _PROSE_LINE.match(line)), None)
    if first is None:
        return text
    after = next(n for n, line in enumerate(reversed(lines)) if _PROSE_LINE.match(line))
    first, after = (count if count > _MENU_LINES else 0 for count in (first, after))
    part.set_aside("lines of menus above and below a page's text", url, first + after)
    return "\n".join(lines[first : len(lines) - after])
