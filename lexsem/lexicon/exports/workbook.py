"""A spreadsheet of a lexicon, to correct and load back."""

from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.compute as pc

from lexsem.errors import LexsemError
from lexsem.lexicon.exports.entries import NOT_IN_XML
from lexsem.lexicon.listing import classes_of
from lexsem.nouns.entries import DECISIONS, SEPARATOR
from lexsem.nouns.glosses import has_lines
from lexsem.store import Run

MAX_ROWS = 1_048_575  # What a sheet holds below its header.
EXAMPLES = 20_000
_WIDTHS = {"noun": 22, "freq": 9, "labelled": 14, "cues": 60, "example": 100}


def write_workbook(file: BinaryIO, table: pa.Table, run: Run) -> None:
    if len(table) > MAX_ROWS:
        raise LexsemError(f"A sheet cannot hold {len(table):,} nouns. Use --top or --min-freq.")
    _write_sheet(file, table.append_column("example", _examples(run, table)))


def _examples(run: Run, table: pa.Table) -> pa.Array:
    """For each of the first nouns, a line of the first cue that has one, or else any line."""
    from lexsem.explore.cues import LONG_SEARCH, Cue, examples_if_readable

    names = classes_of(table.schema)
    choices = []
    for row in table[:EXAMPLES].to_pylist():
        likeliest = max(names, key=lambda name: row[f"{name}_probability"])  # noqa: B023
        cues = [cue for cue in row[f"{likeliest}_cues"].split(SEPARATOR) if has_lines(cue)]
        choices.append([Cue(row["noun"], cue) for cue in [*cues[:1], ""]])
    needed = {cue: 1 for cues in choices for cue in cues}
    found = examples_if_readable(run, needed, (), LONG_SEARCH)
    lines = (next((found[cue][0] for cue in cues if found.get(cue)), None) for cues in choices)
    texts = ["{left} [{word}] {right}".format(**line).strip() if line else "" for line in lines]
    return pa.array(texts + [""] * (len(table) - len(texts)), pa.string())


def _write_sheet(target: BinaryIO, table: pa.Table) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation
    from tqdm import tqdm

    book = Workbook(write_only=True)
    sheet = book.create_sheet("lexicon")
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(table.num_columns)}{len(table) + 1}"
    choices = DataValidation(type="list", formula1=f'"{",".join(DECISIONS)}"', allow_blank=True)
    sheet.data_validations.append(choices)
    for at, name in enumerate(table.column_names):
        letter, kind = get_column_letter(at + 1), name.rpartition("_")[2]
        sheet.column_dimensions[letter].width = _WIDTHS.get(kind, 20)
        if kind == "decision":
            choices.add(f"{letter}2:{letter}{len(table) + 2}")
        if pa.types.is_string(table[name].type):
            table = table.set_column(
                at, name, pc.replace_substring_regex(table[at], NOT_IN_XML, "�")
            )

    def cell(value: Any) -> Any:
        """openpyxl would take "=SUM(A1)" for a formula, and "#N/A" for an error."""
        if not (isinstance(value, str) and value.startswith(("=", "#", "+", "-", "@"))):
            return value
        text = WriteOnlyCell(sheet, value)
        text.data_type, text.quotePrefix = "s", True
        return text

    header = [WriteOnlyCell(sheet, name) for name in table.column_names]
    for heading in header:
        heading.font = Font(bold=True)
    sheet.append(header)
    rows = (row for batch in table.to_batches(10_000) for row in batch.to_pylist())
    for row in tqdm(rows, "Writing", len(table), unit=" nouns", delay=2, leave=False, disable=None):
        sheet.append([cell(value) if value != "" else None for value in row.values()])
    book.save(target)
