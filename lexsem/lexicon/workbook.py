"""Choosing a lexicon's entries, and saving them as a spreadsheet to correct and load back.

export_lexicon("out/demo", "people.xlsx", noun_class="HUM", top=500)
"""

import io
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from lexsem import storage
from lexsem.errors import LexsemError
from lexsem.explore.words import choose_class
from lexsem.lists import write_tsv
from lexsem.nouns.entries import DECISIONS, LEXICON, SEPARATOR, UNKNOWN, YES
from lexsem.store import Run, open_run

MAX_ROWS = 1_048_575  # What a sheet holds below its header.
EXAMPLES = 20_000
_WIDTHS = {"noun": 22, "freq": 9, "labelled": 14, "cues": 60, "example": 100}


def read_lexicon(
    tables: storage.Path,
    *,
    lexicon: storage.Path | None = None,
    noun_class: str | None = None,
    members: bool = False,
    min_freq: int = 1,
    top: int | None = None,
) -> pa.Table:
    """All nouns by frequency. With `noun_class`, that class's columns, the likeliest noun first.

    Nouns with too little evidence then come last. `members` keeps only those that are in a class.
    """
    stored = open_run(tables).result(LEXICON, lexicon)
    names = list(stored.about["classes"])
    names = [choose_class(noun_class, names)] if noun_class else names
    columns = [f"{name}_{part}" for name in names for part in ("probability", "decision", "cues")]
    wanted = pc.field("freq") >= min_freq
    if members:
        in_none = pc.scalar(True)
        for name in names:
            in_none &= pc.field(f"{name}_decision") != YES
        wanted &= ~in_none
    columns = ["noun", "freq", *columns, "labelled"]
    table = stored.table("lexicon.parquet", columns=columns, filters=wanted)
    if noun_class:
        keys = {"rare": pc.equal(table[columns[3]], UNKNOWN), "probability": table[columns[2]]}
        order = [("rare", "ascending"), ("probability", "descending")]
        table = table.take(pc.sort_indices(pa.table(keys), order)[:top])
    return table[:top]


def export_lexicon(tables: storage.Path, output: storage.Path, **choice: Any) -> int:
    """Save the rows of `read_lexicon` as a new .xlsx or .tsv file. Returns their number."""
    output = Path(output)
    if output.suffix.lower() not in (".xlsx", ".tsv"):
        raise LexsemError(f"{output}: the name must end in .xlsx or .tsv.")
    if output.exists():
        raise LexsemError(f"{output} exists, and may hold your corrections. Choose another name.")
    table, content = read_lexicon(tables, **choice), io.BytesIO()
    if output.suffix.lower() == ".tsv":
        write_tsv(content, table)
    elif len(table) > MAX_ROWS:
        raise LexsemError(f"A sheet cannot hold {len(table):,} nouns. Use --top or --min-freq.")
    else:
        _write_sheet(content, table.append_column("example", _examples(open_run(tables), table)))
    output.parent.mkdir(parents=True, exist_ok=True)
    storage.write_bytes(storage.resolve(output), content.getvalue(), str(output.resolve().parent))
    return len(table)


def _examples(run: Run, table: pa.Table) -> pa.Array:
    """For each of the first nouns, a line of the first cue that has one, or else any line."""
    from lexsem.explore.cues import LONG_SEARCH, Cue, examples_if_readable

    names = [column.removesuffix("_cues") for column in table.column_names if "_cues" in column]
    choices = []
    for row in table[:EXAMPLES].to_pylist():
        likeliest = max(names, key=lambda name: row[f"{name}_probability"])  # noqa: B023
        cues = [cue for cue in row[f"{likeliest}_cues"].split(SEPARATOR) if cue[:1] != "-"]
        choices.append([Cue(row["noun"], cue) for cue in [*cues[:1], ""]])
    needed = {cue: 1 for cues in choices for cue in cues}
    found = examples_if_readable(run, needed, (), LONG_SEARCH)
    lines = (next((found[cue][0] for cue in cues if found.get(cue)), None) for cues in choices)
    texts = ["{left} [{word}] {right}".format(**line).strip() if line else "" for line in lines]
    return pa.array(texts + [""] * (len(table) - len(texts)), pa.string())


def _write_sheet(target: io.BytesIO, table: pa.Table) -> None:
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
        if pa.types.is_string(table[name].type):  # XML cannot hold these characters.
            illegal = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]"
            table = table.set_column(at, name, pc.replace_substring_regex(table[at], illegal, "�"))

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
