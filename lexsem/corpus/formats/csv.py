"""CSV and TSV files with a column of text. The other columns are the documents' fields."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from lexsem.corpus import tagsets
from lexsem.corpus.formats.records import NO_TEXT, document_of
from lexsem.corpus.formats.tables import Table, is_named_table, tables_in
from lexsem.corpus.layout import Layout, Reading
from lexsem.corpus.part import Document, Part, Sample
from lexsem.errors import LexsemError

_PROSE_WORDS = 4  # A column of text has at least so many words a cell, on average.
_HEADING = re.compile(r"|(?=.*[^\W\d])[^\n]{0,60}(?<![.!])")
_USUAL_NAMES = ("text", "texts", "body", "content", "fulltext", "full_text", "abstract")


class _Columns(NamedTuple):
    table: Table
    names: list[str]
    text: int
    skipped_lines: int


def recognise(sample: Sample) -> Layout | None:
    if not (columns := _columns(sample)):
        return None
    # A quoted cell may hold line ends, so a part cannot start in mid-file.
    return Layout("csv", variant=f"text in column {columns.names[columns.text]!r}", seekable=False)


def _columns(sample: Sample) -> _Columns | None:
    wanted, doubt = sample.reading.text_field, None
    start = sample.text[:4000]
    # A tagged file has tabs and few spaces.
    is_tagged = start.count("\t") > start.count("\n") / 2 > start.count(" ") / 3
    if is_tagged and not re.search(rf"(?im)(^|\t)\"?{re.escape(wanted)}\"?(\t|\r?$)", start):
        return None
    for table in tables_in(sample):
        first = [cell.strip() for cell in table.rows[0]]
        words = [_mean_words(table.column(i) or [cell]) for i, cell in enumerate(first)]
        is_header = all(map(_HEADING.fullmatch, first)) and not any(
            len(cell.split()) >= max(_PROSE_WORDS, mean / 2)
            for cell, mean in zip(first, words, strict=True)
            if mean >= _PROSE_WORDS
        )
        names = first if is_header else [str(number + 1) for number in range(len(first))]
        lines = table.header_lines if is_header else table.title_lines
        lower = [name.lower() for name in names]
        if max(words) < 2 and _has_tags(table):
            return None  # A tagged file may well start with the word "text".
        if wanted.lower() in lower:
            return _Columns(table, names, lower.index(wanted.lower()), lines)
        if not _is_certain(table, is_header, max(words), sample):
            continue
        prose = [i for i, mean in enumerate(words) if mean >= max(_PROSE_WORDS, max(words) / 3)]
        usual = [i for i, name in enumerate(lower) if name in _USUAL_NAMES]
        if wanted == Reading.text_field and len(chosen := usual or prose) == 1:
            return _Columns(table, names, chosen[0], lines)
        doubt = doubt or sample.refusal(
            f"it looks like a table, with no column {wanted!r}, only: {', '.join(names)}. Name the"
            " column of text with --text-field, or read all of it with --format text."
        )
    if doubt:
        raise doubt
    return _single_column(sample)


def _has_tags(table: Table) -> bool:
    columns = zip(*table.rows[:50], strict=False)
    return any(cells[0].isalpha() and tagsets.recognise(cells, None) for cells in columns)


def _mean_words(cells: list[str]) -> float:
    filled = [cell for cell in cells if cell]
    return sum(len(cell[:2000].split()) for cell in filled) / max(len(filled), 1)


def _is_certain(table: Table, is_header: bool, words: float, sample: Sample) -> bool:
    """Whether these rows are a table of texts, and neither tagged words nor prose."""
    filled = [
        i for i in range(len(table.rows[0])) if any(row[i : i + 1] != [""] for row in table.rows)
    ]
    if len(filled) < 2 or (words < _PROSE_WORDS and table.separator == "\t"):
        return False
    if is_named_table(sample):
        return len(table.rows) > 1 or is_header
    if words < _PROSE_WORDS:
        return len(table.rows) >= 10 and is_header and len(filled) > 2
    return len(table.rows) >= 3 and (is_header or not table.title_lines)


def _single_column(sample: Sample) -> _Columns | None:
    name = sample.lines[0].strip().strip('"') if is_named_table(sample) else ""
    is_heading = name.lower() in (sample.reading.text_field.lower(), *_USUAL_NAMES)
    is_name = name.isidentifier() and _mean_words(sample.lines[1:50]) >= _PROSE_WORDS
    if not (is_heading or is_name):
        return None
    # A comma that is not in quotation marks belongs to the text.
    return _Columns(Table("\t", '\n"' in sample.text, False, [], 0, 1), [name], 0, 1)


def read(part: Part) -> Iterator[Document]:
    """A row falls to the part that holds the block in which it ends."""
    columns = _columns(part.sample)
    assert columns
    table, names, text, skipped = columns
    names = [name.lower() for name in names]
    offset, line = 0, skipped

    def pieces() -> Iterator[io.StringIO]:
        nonlocal offset
        for offset, data in part.ending_in(b"\n", blocks):  # noqa: B007 (Rows are placed by it.)
            yield io.StringIO(part.decoded(data), newline="")

    with part.blocks() as blocks:
        rows = csv.reader(islice(chain.from_iterable(pieces()), skipped, None), **table.options)
        try:
            for row in rows:
                first, line = line + 1, skipped + rows.line_num
                if offset >= part.end:
                    break
                if offset < part.start or not any(row):
                    continue
                if any(row[len(names) :]) or len(row) <= text:
                    raise csv.Error(f"{len(row)} cells, not {len(names)}")
                if row[text].strip() in ("", "NA"):
                    part.set_aside(NO_TEXT, f"line {first}")
                elif row[text].lower() != names[text] or len(names) == 1:  # a header, repeated
                    record = dict(zip(names, row, strict=False)) | {names[text]: row[text]}
                    yield document_of(record, names[text], f"#{first}", part)
        except csv.Error as error:
            at = line + 1 if line < skipped + rows.line_num else first
            raise LexsemError(
                f"{part.file.uri}, line {at}: broken row ({error}). A cell that holds the"
                " separator, a line end or a quotation mark must be quoted."
            ) from None
