"""A file's first bytes -> its layout."""

import re
from dataclasses import replace
from itertools import islice, pairwise

from lexsem.corpus import columns, stored
from lexsem.corpus.layout import Encoding, Layout, Reading
from lexsem.corpus.streams import decode, find_encoding, open_stream
from lexsem.errors import LexsemError

SAMPLE_BYTES = 1 << 17
SAMPLE_LINES = 3000

_NOT_CONTROL = bytes(set(range(256)) - set(range(32)) | set(b"\t\n\v\f\r\x1b"))
_JSON_OBJECT = re.compile(r'\s*\{\s*["}]')
_JSON_LINE = re.compile(r'\s*\{\s*"[^"]*"\s*:.*\}\s*')
_JSON_ARRAY = re.compile(r'\s*\[\s*\{\s*"')
_MEDIAWIKI = re.compile(r"\s*(<\?xml[^>]*>\s*)?<mediawiki\b")
_SENTENCE_END = tuple(".!?:\"'”’)]")


def sniff(uri: str, reading: Reading) -> Layout:
    """Recognise what `reading` leaves open, or say why the file cannot be read."""
    with open_stream(uri, Encoding()) as stream:
        head, compressed = stream.read(SAMPLE_BYTES), stream.is_compressed
    if reading.format == "parquet" or (head.startswith(b"PAR1") and b"\0" in head):
        return Layout("stored" if stored.is_part(uri) else "parquet")
    is_whole = len(head) < SAMPLE_BYTES
    encoding = find_encoding(head, reading.encoding)
    if encoding.is_recoded:
        with open_stream(uri, encoding) as stream:
            head = stream.read(SAMPLE_BYTES)
    text = decode(head, encoding, "replace").replace("\ufeff", "")
    _refuse_binary(uri, head)
    lines = text.replace("\r", "").split("\n", SAMPLE_LINES)
    if len(lines) > SAMPLE_LINES or (not is_whole and len(lines) > 1):
        lines.pop()
    try:
        layout = _layout(text, lines, reading)
    except LexsemError as error:
        raise LexsemError(f"{uri}: {error}") from None
    return replace(layout, encoding=encoding, seekable=not (compressed or encoding.is_recoded))


def _refuse_binary(uri: str, head: bytes) -> None:
    # Random bytes are one tenth control characters, and are never UTF-8.
    controls = len(head.translate(None, _NOT_CONTROL))
    is_random = controls > 0.02 * len(head) and "\ufffd" in head.decode(errors="replace")[:-1]
    if is_random or head.count(0) > 0.2 * len(head) or head.startswith((b"%PDF-", b"PK\3\4")):
        raise LexsemError(
            f"{uri} is a binary file, not text. Unpack zip and tar archives, convert documents to"
            " text, or leave it out. For UTF-16 without a byte order mark: --encoding utf-16-le."
        )


def _layout(text: str, lines: list[str], reading: Reading) -> Layout:
    name = reading.format
    if not name and not reading.columns:
        name = "mediawiki" if _MEDIAWIKI.match(text) else None
        name = "jsonl" if _JSON_OBJECT.match(text) or _has_json_lines(lines) else name
        if _JSON_ARRAY.match(text):
            raise LexsemError("this is a JSON array. Save it as JSON Lines, one object a line.")
    if tagged := columns.tagged_layout(lines, name, reading):
        return tagged
    if not name:
        name = "ukwac-text" if text.lstrip().startswith("CURRENT URL ") else "text"
        name = "wikiextractor" if text.lstrip().startswith("<doc ") else name
    if name != "text":
        return Layout(name, wrapped=bool(reading.wrapped))
    return Layout(name, wrapped=_is_wrapped(lines) if reading.wrapped is None else reading.wrapped)


def _has_json_lines(lines: list[str]) -> bool:
    """Under a title or a comment, records must not be tagged as if they were prose."""
    filled = [line for line in lines[:30] if line.strip()]
    return 3 * sum(map(bool, map(_JSON_LINE.fullmatch, filled))) >= max(len(filled), 1)


def _is_wrapped(lines: list[str]) -> bool:
    """Whether many of the line breaks fall in the middle of a sentence."""
    pairs = list(filter(all, pairwise(map(str.strip, lines))))
    broken = (
        True
        for before, after in pairs
        if after[0].islower() and not before.endswith(_SENTENCE_END) and len(before) <= 200
    )
    return any(islice(broken, int(0.15 * len(pairs)), None))
