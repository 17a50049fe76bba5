"""Word, gold and pair lists as people and spreadsheets save them, and TSV output.

Words come back in lower case and NFC. No cell is ever read as a number or a missing value.
"""

import csv
import io
import logging
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.errors import LexsemError

MAX_LIST_BYTES = 1 << 30
HEAD_ROWS = 30  # the separator and the header are looked for in this many rows

_WORD = ("noun", "nouns", "word", "words", "lemma", "term")
HEADINGS = {
    "noun": _WORD,
    "class": ("class", "category", "nounclass", "semanticclass"),
    "member": ("member", "ismember", "membership", "label", "gold"),
    "word1": ("word1", "w1", "x", "concept", "source", "head", "first"),
    "word2": ("word2", "w2", "y", "relatum", "target", "tail", "second"),
    "relation": ("relation", "label", "rel", "gold"),
    "domain": ("domain", "class"),
}
ANSWERS = dict.fromkeys(("1", "yes", "y", "true"), True) | dict.fromkeys(
    ("0", "no", "n", "false"), False
)
# A spreadsheet would run a cell that starts with one of these, so it gets a leading apostrophe.
_FORMULA = r"""'*[=+\-@"]"""
_GUARD = re.compile(f"^'(?={_FORMULA})")


class Row(NamedTuple):
    line: int
    cells: list[str]


class Label(NamedTuple):
    noun: str
    noun_class: str
    member: bool


class Pair(NamedTuple):
    word1: str
    word2: str
    relation: str  # empty if the list has none
    domain: str  # likewise


def read_rows(path: Path | str) -> Iterator[Row]:
    """The rows of a text or .xlsx list that hold anything, trimmed, less trailing empty cells."""
    path = Path(path)
    if not path.exists() or path.is_dir():
        raise LexsemError(f"{path}: no such file. Check the path.")
    if path.stat().st_size > MAX_LIST_BYTES:
        raise LexsemError(f"{path}: a list may be at most 1 GiB. Keep only the rows you need.")
    rows = _sheet_rows(path) if path.suffix.lower() in (".xlsx", ".xlsm") else _text_rows(path)
    for line, values in rows:
        cells = [_GUARD.sub("", unicodedata.normalize("NFC", cell).strip()) for cell in values]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(line, cells)


def _sheet_rows(path: Path) -> Iterator[Row]:
    import openpyxl

    try:
        book = openpyxl.load_workbook(path, read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError) as error:
        raise LexsemError(f"{path}: not a workbook ({error}). Save it again.") from None
    try:
        heads = {
            sheet.title: [
                str(cell) for row in islice(sheet.values, HEAD_ROWS) for cell in row if cell
            ]
            for sheet in book.worksheets
        }
        filled = [title for title, cells in heads.items() if cells] or list(heads)[:1]
        words = {*_WORD, "word1", "concept"}
        headed = [title for title in filled if words.intersection(map(_heading, heads[title]))]
        if len(chosen := headed or filled) != 1:
            raise LexsemError(
                f"{path}: which of the sheets {', '.join(chosen)} is the list? Keep only that one."
            )
        for line, values in enumerate(book[chosen[0]].values, 1):
            yield Row(line, ["" if value is None else str(value) for value in values])
    finally:
        book.close()


def _heading(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.lower())


def _text_rows(path: Path) -> Iterator[Row]:
    from bs4.dammit import UnicodeDammit

    data = path.read_bytes()
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise LexsemError(f"{path}: not a text file. Save the list as TSV, CSV or .xlsx.")
    lines = io.StringIO(text, newline=None)
    head = list(islice(lines, HEAD_ROWS))
    separator = max("\t;,|", key=lambda mark: sum(mark in line for line in head))
    # Line by line, so that a stray quotation mark cannot swallow the rows after it.
    for number, line in enumerate(chain(head, lines), 1):
        try:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        except csv.Error as error:
            raise LexsemError(f"{path}, line {number}: {error}. Is this a list?") from None
        if not line.startswith("sep="):
            yield Row(number, cells)


def read_columns(
    path: Path | str, required: Sequence[str], optional: Sequence[str] = ()
) -> tuple[list[Row], bool]:
    """Rows with exactly these columns, in this order, and whether a header named them.

    Rows above a header are a title. Without a header, columns are taken by position.
    """
    rows, names = list(read_rows(path)), [*required, *optional]
    places: list[int | None] = list(range(len(names)))
    named = False
    for index, row in enumerate(rows[:HEAD_ROWS]):
        headings = list(map(_heading, row.cells))
        found = [
            next((headings.index(word) for word in HEADINGS[name] if word in headings), None)
            for name in names
        ]
        named = None not in found[: len(required)]
        # "class", "member" and "relation" give a header away whatever it calls the words.
        if named or any(names[at] == headings[at] for at in range(2, len(headings[: len(names)]))):
            places = found if named else places
            rows = [below for below in rows[index + 1 :] if below.cells != row.cells]
            break
        if len(required) == 1 and " " not in row.cells[0]:
            break  # a word, so no title: "noun" further down is a word too
    if not rows:
        raise LexsemError(f"{path}: the list is empty. It needs rows of {', '.join(required)}.")
    picked = []
    for line, cells in rows:
        cells = [cells[at] if at is not None and at < len(cells) else "" for at in places]
        if "" in cells[: len(required)]:
            raise LexsemError(
                f"{path}, line {line}: no {required[cells.index('')]}. Each row needs "
                f"{', '.join(required)}, separated by tabs, commas or semicolons. "
                "A title needs a header line below it."
            )
        picked.append(Row(line, cells))
    return picked, named


def read_answer(cell: str, path: Path | str, line: int) -> bool:
    """A cell that says yes or no."""
    answer = re.sub(r"(?<=^[01])([.,]0+)?(e\+0+)?$", "", cell.lower())  # 1.00 is 1
    if answer not in ANSWERS:
        raise LexsemError(f"{path}, line {line}: {cell!r} is no answer. Write 1, 0, yes or no.")
    return ANSWERS[answer]


def read_words(path: Path | str) -> list[str]:
    """The distinct words of a list with a word a row, in their order."""
    rows, named = read_columns(path, ["noun"], ["class"])
    for line, (_, more) in rows:
        if more and not named:
            raise LexsemError(
                f"{path}, line {line}: more than one cell. Put one word on each line, "
                "or head the column of words with 'noun'."
            )
    return list(dict.fromkeys(row.cells[0].lower() for row in rows))


def read_gold(path: Path | str) -> list[Label]:
    """The distinct rows of a gold list, with classes in upper case.

    Without a member column, every row is a member. Where there is one, a row that leaves it
    empty is not labelled yet, and is left out.
    """
    rows, _ = read_columns(path, ["noun", "class"], ["member"])
    if all(row.cells[1].lower() in (*ANSWERS, "member") for row in rows):
        raise LexsemError(
            f"{path}: the second column holds answers. Each row needs noun, class and member."
        )
    answered = [row for row in rows if row.cells[2]]
    labels: dict[tuple[str, str], tuple[bool, int]] = {}
    if not answered and _has_heading(path, "member"):
        raise LexsemError(f"{path}: the member column is empty. Fill in 1 or 0.")
    for line, (noun, noun_class, answer) in answered or rows:
        member = read_answer(answer or "1", path, line)
        known, first = labels.setdefault((noun.lower(), noun_class.upper()), (member, line))
        if known != member:
            raise LexsemError(
                f"{path}, lines {first} and {line}: {noun!r} is both in and out of "
                f"{noun_class}. Remove one of them."
            )
    if 0 < len(answered) < len(rows):
        logging.getLogger(__name__).warning(
            "%s: left out %d rows with an empty member cell", path, len(rows) - len(answered)
        )
    return [Label(*key, member) for key, (member, _) in labels.items()]


def _has_heading(path: Path | str, heading: str) -> bool:
    head = islice(read_rows(path), HEAD_ROWS)
    return any(heading in map(str.lower, row.cells[2:]) for row in head)


def read_pairs(path: Path | str, labelled: bool = True) -> list[Pair]:
    """Every row of a pair list, in our column order or BLESS's. Marks such as `-n` are kept.

    Relations and domains that differ only in case get their commonest spelling.
    """
    names = ["word1", "word2", "relation", "domain"]
    needed = 3 if labelled else 2
    rows, named = read_columns(path, names[:needed], names[needed:])
    first, second, relations, domains = zip(*(row.cells for row in rows), strict=True)
    if not named and all(domains):
        marked = all(re.search("-[njv]$", cell, re.IGNORECASE) for cell in domains)
        if marked or len(set(second)) < len(set(domains)):
            second, domains = domains, second
    words = (map(str.lower, first), map(str.lower, second))
    return list(map(Pair, *words, _one_spelling(relations), _one_spelling(domains)))


def _one_spelling(cells: Sequence[str]) -> list[str]:
    spelling = {cell.lower(): cell for cell, _ in reversed(Counter(cells).most_common())}
    return [spelling[cell.lower()] for cell in cells]


def write_tsv(
    target: Path | BinaryIO, table: pa.Table | Mapping[str, Iterable], header: bool = True
) -> None:
    """Write columns as UTF-8 with no quoting: booleans as 0 and 1, fractions to four places."""
    if isinstance(target, Path):
        with target.open("wb") as file:
            return write_tsv(file, table, header)
    table = pa.table(table)
    if header:
        target.write("\t".join(table.column_names).encode() + b"\n")
    for batch in table.to_batches(max_chunksize=1 << 16):
        rows = pc.binary_join_element_wise(*map(_as_text, batch.columns), "\t")
        lines = pc.binary_join_element_wise(rows, "", "\n")
        whole = pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "")
        target.write(whole[0].as_buffer())


def _as_text(column: pa.Array) -> pa.Array:
    if pa.types.is_boolean(column.type):
        column = column.cast(pa.int8())
    elif pa.types.is_floating(column.type):
        column = pc.round(column.cast(pa.float64()), 4)
    elif not pa.types.is_integer(column.type):
        return _as_cells(column.cast(pa.string()).fill_null(""))
    return column.cast(pa.string()).fill_null("")


def _as_cells(texts: pa.Array) -> pa.Array:
    """One line each, and no formula. Regular expressions are slow, so few cells get to them."""
    _, offsets, data = texts.buffers()
    starts = np.frombuffer(offsets, np.int32)[texts.offset :][: len(texts) + 1]
    if starts[0] == starts[-1]:
        return texts
    content = np.frombuffer(data, np.uint8)
    risky = pa.array(np.isin(content.take(starts[:-1], mode="clip"), list(b"'=+-@\"")))
    if content[starts[0] : starts[-1]].min() <= ord("\r"):
        texts = pc.replace_substring_regex(texts, r"[\t\r\n]", " ")
    guarded = pc.replace_substring_regex(texts.filter(risky), f"^({_FORMULA})", r"'\1")
    return pc.replace_with_mask(texts, risky, guarded) if len(guarded) else texts
