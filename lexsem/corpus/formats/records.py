"""What the formats with a document a record share: JSON Lines, Parquet and CSV."""

from collections.abc import Mapping
from typing import Any

from lexsem.corpus.cleaning import unwrapped, with_whole_words, without_markup
from lexsem.corpus.formats import gutenberg
from lexsem.corpus.part import Document, Part

NO_TEXT = "records without text"
MAX_FIELD_LENGTH = 1000  # A longer value is another text, and nothing to choose documents by.


def document_of(record: Mapping[str, Any], text_field: str, place: str, part: Part) -> Document:
    """`place` follows the file's name in the id of a record that has none."""
    text = gutenberg.without_licence(record[text_field])
    text = without_markup(unwrapped(text) if part.reading.wrapped else with_whole_words(text))
    if (name := record.get("id")) in (None, "") and (name := record.get("doc_id")) in (None, ""):
        name = record.get("url") or part.file.name + place
    fields = _fields(record, text_field) if part.with_ids else {}
    return Document(_valid(str(name)), text, fields)


def _fields(record: Mapping[str, Any], text_field: str) -> dict[str, str]:
    """The other values, and those of an object such as Dolma's `metadata`."""
    inner = [item for value in record.values() if isinstance(value, dict) for item in value.items()]
    fields = {}
    for name, value in (*inner, *record.items()):
        if isinstance(value, list) and not any(isinstance(item, dict | list) for item in value):
            value = "; ".join(map(str, value))
        is_missing = value is None or value != value  # NaN
        text = "" if is_missing or isinstance(value, dict | list | bytes) else str(value)
        if name and name != text_field and 0 < len(text) <= MAX_FIELD_LENGTH:
            fields[_valid(name)] = _valid(text)
    return fields


def _valid(text: str) -> str:
    """Without the halves of surrogate pairs that JSON can hold."""
    return text if text.isascii() else text.encode(errors="ignore").decode()
