"""What tables of texts and tables of tokens share: finding the separator and the header."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from lexsem.corpus.part import MAX_DOCUMENT_BYTES, Sample

_ROWS = 200
_TITLE_ROWS = 10


class Table(NamedTuple):
    """The first rows of a file, split in one way."""

    separator: str
    is_quoted: bool
    escapes_quotes: bool  # R's write.table puts a backslash before a quotation mark.
    rows: list[list[str]]  # Without a title and empty rows. The first may be a header.
    title_lines: int
    header_lines: int  # Up to the end of the first row.

    @property
    def options(self) -> dict[str, Any]:
        return _options(self.separator, self.is_quoted, self.escapes_quotes)

    def column(self, index: int) -> list[str]:
        return [row[index] for row in self.rows[1:] if index < len(row)]


def _options(separator: str, is_quoted: bool, escapes_quotes: bool) -> dict[str, Any]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_DOCUMENT_BYTES))
    return {
        "delimiter": separator,
        "quoting": csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
        "escapechar": "\\" if escapes_quotes else None,
        "skipinitialspace": True,
        "strict": True,
    }


def is_named_table(sample: Sample) -> bool:
    name = sample.file.uri.lower().removesuffix(".gz")
    return name.endswith((".csv", ".tsv", ".tab")) or sample.reading.format in (
        "csv",
        "token-table",
    )


def tables_in(sample: Sample) -> Iterator[Table]:
    """Each way to split the sample that gives rows of one width, with two columns or more."""
    head = [line[:1000] for line in sample.lines[:_TITLE_ROWS]]
    start = "\n".join(head)
    for separator in (mark for mark in "\t,;|" if mark in start):
        # In prose, a space follows each comma. This spares most files a trial.
        is_tight = start.count(separator) > 2 * start.count(f"{separator} ")
        is_likely = is_tight or is_named_table(sample) or _has_heading_row(head, separator)
        if is_likely and (table := _table(sample, separator)):
            yield table
            if separator == "\t":
                return


def _has_heading_row(lines: list[str], separator: str) -> bool:
    return any(
        separator in line.rstrip(f"{separator} ")
        and f"{separator} " not in line
        and len(line) < 500
        for line in lines[:4]
    )


def _table(sample: Sample, separator: str) -> Table | None:
    text = sample.text
    # Plain TSV has no quoting, and a quotation that opens a cell must not swallow the next rows.
    may_be_quoted = separator != "\t" or '\t"' in text or text.startswith('"') or '\n"' in text
    if separator == "\t" and '\t"\t' in text:
        may_be_quoted = False  # The mark is a token.
    ways = [(True, False), (True, True)] if may_be_quoted else []
    for is_quoted, escapes_quotes in [*ways, *([(False, False)] if separator == "\t" else [])]:
        if escapes_quotes and '\\"' not in text:
            continue
        rows = _rows(sample, _options(separator, is_quoted, escapes_quotes))
        widths = Counter(len(row) for _, _, row in rows)
        width = max(widths, key=lambda width: (widths[width], width), default=0)
        first = _first_row([row for _, _, row in rows[:_TITLE_ROWS]], width, text.startswith('"'))
        if width > 1 and first is not None and widths[width] >= 0.9 * (len(rows) - first - 1):
            before, end, header = rows[first]
            body = [row for _, _, row in rows[first + 1 :]]
            header = [""] * (width - len(header)) + header
            return Table(separator, is_quoted, escapes_quotes, [header, *body], before, end)
    return None


def _first_row(rows: list[list[str]], width: int, is_quoted: bool) -> int | None:
    """The first row below any title, which a spreadsheet pads with empty cells."""
    if is_quoted and rows and len(rows[0]) == width - 1 > 1:
        return 0  # R heads no column for its row names.
    for index, row in enumerate(rows):
        if len(row) == width and any(row[1:]):
            return index
    return None


def _rows(sample: Sample, options: dict[str, Any]) -> list[tuple[int, int, list[str]]]:
    """The rows that hold anything, each with the lines before it and the lines up to its end."""
    lines = io.StringIO(sample.text, newline="")
    reader, rows, before = csv.reader(lines, **options), [], 0
    with suppress(csv.Error):
        for row in islice(reader, _ROWS):
            if any(row) and not row[0].startswith("sep="):
                rows.append((before, reader.line_num, row))
            before = reader.line_num
        is_cut = not sample.is_whole and not lines.read(1)
        return rows[:-1] if is_cut and len(rows) > 1 else rows
    # A quotation may run past the sample's end. A fault before that is one of these options.
    return [] if lines.read(1) else rows
