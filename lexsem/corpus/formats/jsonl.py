"""JSON Lines with a field of text."""

import json
import re
from collections.abc import Iterator
from typing import Any

import orjson

from lexsem.corpus.chunks import Cuts, read_chunks
from lexsem.corpus.formats.records import NO_TEXT, document_of
from lexsem.corpus.layout import Layout
from lexsem.corpus.part import MAX_DOCUMENT_BYTES, Chunk, Document, Part, Sample
from lexsem.errors import LexsemError

_OBJECT = re.compile(r'\s*\{[ \t]*["}]')
_LINE = re.compile(r'\s*\{\s*"[^"]*"\s*:.*\}\s*')


def recognise(sample: Sample) -> Layout | None:
    if sample.reading.format or _OBJECT.match(sample.text) or _has_records(sample):
        return Layout("jsonl", wrapped=bool(sample.reading.wrapped))
    return None


def _has_records(sample: Sample) -> bool:
    """Under a title or a comment, records must not be tagged as if they were prose."""
    if "{" not in sample.text[:4000] or sample.text.lstrip().startswith(("[", "{")):
        return False
    filled = [line for line in sample.lines[:30] if line.strip()]
    return 3 * sum(map(bool, map(_LINE.fullmatch, filled))) >= max(len(filled), 1)


def read(part: Part) -> Iterator[Document]:
    field = part.reading.text_field
    for chunk in read_chunks(part, Cuts(rb"\n", rb"\n", limit=MAX_DOCUMENT_BYTES)):
        offset, lines = 0, part.decoded(chunk.data).split("\n")
        for line, encoded in zip(lines, chunk.data.split(b"\n"), strict=True):
            if line and not line.isspace():
                record = _parsed(line, chunk, offset)
                if isinstance(text := record.get(field, False), str):
                    yield document_of(record, field, f"@{chunk.offset + offset}", part)
                elif text is None or text != text:  # pandas writes NaN for an empty cell
                    part.receipt.note(NO_TEXT, 1, lambda: chunk.place(offset))  # noqa: B023
                else:
                    raise LexsemError(
                        f"{chunk.place(offset)}: no text in the field {field!r}. The line has:"
                        f" {', '.join(record) or 'no fields'}. Name the field with --text-field."
                    )
            offset += len(encoded) + 1


def _parsed(line: str, chunk: Chunk, offset: int) -> dict[str, Any]:
    try:
        try:
            record = orjson.loads(line)
        except orjson.JSONDecodeError:
            record = json.loads(line)  # Slower, but it reads the NaN and "\ud83d" that it writes.
    except (ValueError, RecursionError) as error:
        raise LexsemError(
            f"{chunk.place(offset)}, column {getattr(error, 'colno', 1)}: broken JSON"
            f" ({getattr(error, 'msg', error)}). Each line must be one whole object; mend or remove"
            " this one."
        ) from None
    return record if isinstance(record, dict) else {}
