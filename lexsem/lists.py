"""Word, gold and pair lists, from files or Python objects, and TSV output.

Words come back in NFC, and in lower case unless `keep_case`. No cell is read as a number or a
missing value.

>>> read_gold({"food": ["Bread"]})
[Label(noun='bread', noun_class='FOOD', member=True)]
"""

import csv
import io
import logging
import os
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple, TypeAlias, TypeGuard

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.errors import LexsemError

if TYPE_CHECKING:
    import pandas as pd

# A file; a list of words, of rows or of dicts; a dict of columns; a DataFrame or an Arrow table;
# or a dict such as {"FOOD": ["bread"]}, {"FOOD": {"stone": False}} or {"bread": "FOOD"}.
ListSource: TypeAlias = "str | os.PathLike[str] | Collection[Any] | pd.DataFrame | pa.Table"

MAX_LIST_BYTES = 1 << 30
HEAD_ROWS = 30  # the separator and the header are looked for in this many rows
COLUMN_NAMES = 0  # the line number of a Python object's column names

log = logging.getLogger(__name__)

_WORD = ("noun", "nouns", "word", "words", "lemma", "term", "terms", "seeds")
HEADINGS = {
    "noun": _WORD,
    "class": ("class", "category", "nounclass", "semanticclass"),
    "member": ("member", "ismember", "membership", "label", "gold"),
    "word1": ("word1", "w1", "x", "concept", "source", "head", "first"),
    "word2": ("word2", "w2", "y", "relatum", "target", "tail", "second"),
    "relation": ("relation", "label", "rel", "gold", "type"),
    "domain": ("domain", "class"),
}
_ANY_HEADING = frozenset(chain(*HEADINGS.values()))
ANSWERS = dict.fromkeys(("1", "yes", "y", "true"), True) | dict.fromkeys(
    ("0", "no", "n", "false"), False
)
# A spreadsheet would run a cell that starts with one of these, so it gets a leading apostrophe.
_FORMULA = r"""'*[=+\-@"]"""
_COMMA_IN_NUMBER = re.compile(r"(?<=\d),(?=\d)")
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


def is_path(source: ListSource) -> TypeGuard[str | os.PathLike[str]]:
    return isinstance(source, str | os.PathLike)


def name_of(source: ListSource) -> str:
    """What messages call a list."""
    return os.fspath(source) if is_path(source) else f"The {type(source).__name__} given"


def read_rows(source: ListSource) -> Iterator[Row]:
    """The rows that hold anything, trimmed, less trailing empty cells."""
    for line, values in _file_rows(Path(source)) if is_path(source) else _object_rows(source):
        cells = [_GUARD.sub("", unicodedata.normalize("NFC", cell).strip()) for cell in values]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(line, cells)


def _file_rows(path: Path) -> Iterator[Row]:
    text = _file_text(path)
    return _sheet_rows(path) if text is None else _text_rows(text, path)


def _file_text(path: Path) -> str | None:
    """None for a workbook."""
    from bs4.dammit import UnicodeDammit

    if not path.exists() or path.is_dir():
        raise LexsemError(f"{path}: no such file. Check the path.")
    if path.stat().st_size > MAX_LIST_BYTES:
        raise LexsemError(f"{path}: a list may be at most 1 GiB. Keep only the rows you need.")
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        return None
    data = path.read_bytes() or b"\n"
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise LexsemError(f"{path}: not a text file. Save the list as TSV, CSV or .xlsx.")
    return text


def _object_rows(source: Any) -> Iterator[Row]:
    names, rows = _names_and_rows(source)
    if names:
        yield Row(COLUMN_NAMES, list(map(str, names)))
    for line, row in enumerate(rows, 1):
        # NaN, which pandas puts in empty cells, differs from itself.
        yield Row(line, ["" if cell is None or cell != cell else str(cell) for cell in row])


def _names_and_rows(source: Any) -> tuple[Sequence[Any], Iterable[Sequence[Any]]]:
    import pandas as pd

    if isinstance(source, pd.Series):
        source = source.to_frame() if source.index.dtype != object else source.to_dict()
    if isinstance(source, pd.DataFrame):
        frame = source.reset_index() if any(source.index.names) else source
        return list(frame.columns), frame.astype(object).where(frame.notna(), None).to_numpy()
    if isinstance(source, pa.Table | pa.RecordBatch):
        return source.column_names, zip(*(c.to_pylist() for c in source.columns), strict=True)
    if isinstance(source, Mapping):
        if _holds_columns(source):
            return list(source), zip_longest(*source.values())
        return (), [row for key, value in source.items() for row in _entry_rows(key, value)]
    if not isinstance(source, Iterable) or isinstance(source, bytes):
        raise LexsemError(f"{source!r:.60} is no list. Give a path, a list, a dict or a DataFrame.")
    items = source.to_pylist() if isinstance(source, pa.Array | pa.ChunkedArray) else _items(source)
    if items and all(isinstance(item, Mapping) for item in items):
        names = list(dict.fromkeys(chain(*items)))
        return names, ([item.get(name) for name in names] for item in items)
    return () if any(map(_is_many, items)) else ["noun"], map(_items, items)


def _holds_columns(source: Mapping[Any, Any]) -> bool:
    """Whether the keys name columns. "word" alone may as well name a class."""
    keys = {_heading(str(key)) for key in source}
    is_named = not keys.isdisjoint(("noun", "word1")) or len(keys & _ANY_HEADING) > 1
    return is_named and all(map(_is_many, source.values()))


def _entry_rows(key: Any, value: Any) -> list[list[Any]]:
    if isinstance(value, Mapping):
        return [[word, key, answer] for word, answer in value.items()]
    if _is_many(value):
        return [[*_items(item), key] for item in _items(value)]
    return [[*_items(key), value]]


def _is_many(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _items(value: Any) -> list[Any]:
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)  # so that results do not depend on hashing
    return list(value) if _is_many(value) else [value]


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


def _separator(text: str) -> str:
    head = [
        line
        for line in islice(io.StringIO(text[: 1 << 20], newline=None), HEAD_ROWS)
        if line.strip()
    ]
    if not all("," in line for line in head):  # then "1,25-dihydroxyvitamin D" is one term
        head = [_COMMA_IN_NUMBER.sub("", line) for line in head]
    return max("\t;,|", key=lambda mark: sum(mark in line for line in head))


def _text_rows(text: str, path: Path) -> Iterator[Row]:
    separator = _separator(text)
    # Line by line, so that a stray quotation mark cannot swallow the rows after it.
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        try:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        except csv.Error as error:
            raise LexsemError(f"{path}, line {number}: {error}. Is this a list?") from None
        if not line.startswith("sep="):
            yield Row(number, cells)


def read_columns(
    source: ListSource, required: Sequence[str], optional: Sequence[str] = ()
) -> tuple[list[Row], bool]:
    """Rows with exactly these columns, in this order, and whether a header named them.

    A header is the first row, or follows a title. Without one, columns are taken by position.
    """
    rows, places = _columns(source, required, optional)
    return rows, places is not None


def _columns(
    source: ListSource, required: Sequence[str], optional: Sequence[str]
) -> tuple[list[Row], list[int | None] | None]:
    """The rows, and the place that a header gave each column."""
    rows, names = list(read_rows(source)), [*required, *optional]
    by_spaces = len(required) > 1 and is_path(source) and all(len(r.cells) == 1 for r in rows)
    if by_spaces:
        rows = [Row(line, cells[0].split()) for line, cells in rows]
    places = None
    if (index := _header_index(source, rows, names, len(required))) is not None:
        header = rows[index]
        found = _places(header, names)
        places = found if None not in found[: len(required)] else None
        is_repeated = len(header.cells) > 1 and is_path(source)  # in files that were joined
        rows = [row for row in rows[index + 1 :] if not is_repeated or row.cells != header.cells]
    if not rows:
        raise LexsemError(
            f"{name_of(source)}: the list is empty. It needs rows of {', '.join(required)}."
        )
    picked = []
    for line, cells in rows:
        chosen = [
            cells[at] if at is not None and at < len(cells) else ""
            for at in places or range(len(names))
        ]
        if "" in chosen[: len(required)]:
            raise LexsemError(
                f"{name_of(source)}, line {line}: no {required[chosen.index('')]}. Each row needs "
                f"{', '.join(required)}, separated by tabs, commas or semicolons. "
                "A title needs a header line below it."
            )
        if by_spaces and len(cells) != len(rows[0].cells):
            raise LexsemError(
                f"{name_of(source)}, lines {rows[0].line} and {line}: spaces split them into "
                "different numbers of cells. Separate the cells with tabs."
            )
        picked.append(Row(line, chosen))
    return picked, places


def _places(header: Row, names: Sequence[str]) -> list[int | None]:
    headings = list(map(_heading, header.cells))
    return [
        next((headings.index(word) for word in HEADINGS[name] if word in headings), None)
        for name in names
    ]


def _header_index(
    source: ListSource, rows: list[Row], names: Sequence[str], required: int
) -> int | None:
    for index, row in enumerate(rows[:HEAD_ROWS]):
        if row.line == COLUMN_NAMES:
            return index
        headings = list(map(_heading, row.cells))
        # "member" and "relation" give a header away whatever it calls the words.
        is_certain = "word1" in headings or any(map(str.__eq__, names[2:], headings[2:]))
        if is_certain or None not in _places(row, names)[:required]:
            is_titled = all(_is_title(above, row, is_certain) for above in rows[:index])
            if is_titled and (is_certain or not _is_data(source, row, rows[index + 1 :])):
                return index
    return None


def _is_title(row: Row, header: Row, is_certain: bool) -> bool:
    """Whether a row above a header is no entry of the list."""
    first = row.cells[0]
    is_phrase = " " in first and not first.islower()
    is_note = first.startswith("#") or first.endswith(":") or (is_certain and not first.islower())
    return is_phrase or is_note or len(row.cells) < len(header.cells)


def _is_data(source: ListSource, row: Row, below: list[Row]) -> bool:
    """Whether a row that could be a header, such as "head, tail, mero", is an entry."""
    if len(row.cells) == 1:
        # Spreadsheets head their columns. A typed list that starts with "word" means it.
        is_typed = is_path(source) and Path(source).suffix.lower() in ("", ".txt")
        if is_entry := is_typed and row.cells[0] in ("word", "term"):
            log.warning(
                "%s, line %d: %r is read as an entry. If it is a heading, remove it.",
                *(name_of(source), row.line, row.cells[0]),
            )
        return is_entry
    return any(
        cell and _heading(cell) not in _ANY_HEADING and other.cells[at : at + 1] == [cell]
        for other in below
        if other.cells != row.cells
        for at, cell in enumerate(row.cells)
    )


def read_answer(cell: str, source: ListSource, line: int) -> bool:
    """A cell that says yes or no."""
    answer = re.sub(r"(?<=^[01])([.,]0+)?(e\+0+)?$", "", cell.lower())  # 1.00 is 1
    if answer not in ANSWERS:
        raise LexsemError(
            f"{name_of(source)}, line {line}: {cell!r} is no answer. Write 1, 0, yes or no."
        )
    return ANSWERS[answer]


def read_words(source: ListSource, keep_case: bool = False) -> list[str]:
    """The distinct words of a list with a word a row, in their order."""
    words = _bare_lines(Path(source)) if is_path(source) else None
    if not words:
        rows, named = read_columns(source, ["noun"], ["class"])
        for line, (_, more) in rows:
            if more and not named:
                raise LexsemError(
                    f"{name_of(source)}, line {line}: more than one cell. Put one word on each"
                    " line, or head the column of words with 'noun'."
                )
        words = [row.cells[0] for row in rows]
    return list(dict.fromkeys(words if keep_case else map(str.lower, words)))


def _bare_lines(path: Path) -> list[str] | None:
    """The entries of a file without cells or quoting. Lists of terms can have millions."""
    text = _file_text(path)
    if (
        text is None
        or any(mark in text for mark in (_separator(text), '"', "\n'"))
        or text.startswith(("'", "sep="))
    ):
        return None
    lines = unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    entries = list(filter(None, map(str.strip, lines)))
    filled = ((number, line.strip()) for number, line in enumerate(lines, 1) if line.strip())
    head = [Row(number, [entry]) for number, entry in islice(filled, HEAD_ROWS)]
    header = _header_index(path, head, ["noun"], 1)
    return entries if header is None else entries[header + 1 :]


def read_gold(source: ListSource, keep_case: bool = False) -> list[Label]:
    """The distinct rows of a gold list, with classes in upper case.

    Without a member column, every row is a member. Where there is one, a row that leaves it
    empty is not labelled yet, and is left out.
    """
    name = name_of(source)
    rows, places = _columns(source, ["noun", "class"], ["member"])
    if all(row.cells[1].lower() in (*ANSWERS, "member") for row in rows):
        raise LexsemError(
            f"{name}: the second column holds answers. Each row needs noun, class and member."
        )
    answered = [row for row in rows if row.cells[2]]
    labels: dict[tuple[str, str], tuple[bool, int]] = {}
    if not answered and places and places[2] is not None:
        raise LexsemError(f"{name}: the member column is empty. Fill in 1 or 0.")
    for line, (noun, noun_class, answer) in answered or rows:
        member = read_answer(answer or "1", source, line)
        key = _cased(noun, keep_case), noun_class.upper()
        known, first = labels.setdefault(key, (member, line))
        if known != member:
            raise LexsemError(
                f"{name}, lines {first} and {line}: {noun!r} is both in and out of "
                f"{noun_class}. Remove one of them."
            )
    if 0 < len(answered) < len(rows):
        log.warning(
            "%s: left out %d rows with an empty member cell", name, len(rows) - len(answered)
        )
    return [Label(*key, member) for key, (member, _) in labels.items()]


def read_pairs(source: ListSource, labelled: bool = True, keep_case: bool = False) -> list[Pair]:
    """Every row of a pair list, in our column order or BLESS's. Marks such as `-n` are kept.

    Relations and domains that differ only in case get their commonest spelling.
    """
    names = ["word1", "word2", "relation", "domain"]
    needed = 3 if labelled else 2
    rows, named = read_columns(source, names[:needed], names[needed:])
    first, second, relations, domains = zip(*(row.cells for row in rows), strict=True)
    if not named and all(domains) and is_path(source):
        marked = all(re.search("-[njv]$", cell, re.IGNORECASE) for cell in domains)
        if marked or len(set(second)) < len(set(domains)):
            second, domains = domains, second
        elif _answers_follow_from(relations, domains):
            log.warning(
                "%s: the fourth column is read as the relation, since the third only says yes or"
                " no to it. A header of word1, word2, relation and domain would say otherwise.",
                name_of(source),
            )
            relations, domains = domains, ("",) * len(rows)
    words = ([_cased(word, keep_case) for word in column] for column in (first, second))
    return list(map(Pair, *words, _one_spelling(relations), _one_spelling(domains)))


def _answers_follow_from(answers: Sequence[str], labels: Sequence[str]) -> bool:
    """Sets for hypernymy have rows such as "dog, animal, True, hyper"."""
    pairs = set(zip(map(str.lower, answers), labels, strict=True))
    return all(answer in ANSWERS for answer, _ in pairs) and len(pairs) == len(set(labels)) > 1


def _cased(word: str, keep_case: bool) -> str:
    return word if keep_case else word.lower()


def _one_spelling(cells: Sequence[str]) -> list[str]:
    spelling = {cell.lower(): cell for cell, _ in reversed(Counter(cells).most_common())}
    return [spelling[cell.lower()] for cell in cells]


def write_tsv(
    target: Path | BinaryIO,
    table: pa.Table | Mapping[str, Iterable],
    header: bool = True,
    digits: int = 4,
) -> None:
    """Write columns as UTF-8 with no quoting: booleans as 0 and 1, fractions to `digits` places."""
    if isinstance(target, Path):
        with target.open("wb") as file:
            return write_tsv(file, table, header, digits)
    table = pa.table(table)
    if header:
        target.write("\t".join(table.column_names).encode() + b"\n")
    for batch in table.to_batches(max_chunksize=1 << 16):
        rows = pc.binary_join_element_wise(
            *(_as_text(column, digits) for column in batch.columns), "\t"
        )
        lines = pc.binary_join_element_wise(rows, "", "\n")
        whole = pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "")
        target.write(whole[0].as_buffer())


def _as_text(column: pa.Array, digits: int) -> pa.Array:
    if pa.types.is_boolean(column.type):
        column = column.cast(pa.int8())
    elif pa.types.is_floating(column.type):
        column = pc.round(column.cast(pa.float64()), digits)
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
