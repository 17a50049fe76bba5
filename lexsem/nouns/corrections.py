"""Corrections: a gold list, a filled-in to-label.tsv, or a lexicon with decisions changed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, TypeAlias

import numpy as np

from lexsem.errors import LexsemError
from lexsem.lists import HEAD_ROWS, Label, ListSource, is_path, name_of, read_answer, read_rows
from lexsem.nouns.entries import SEPARATOR, UNKNOWN, YES, decide
from lexsem.nouns.gold import read_labels

Corrections: TypeAlias = "ListSource | Sequence[ListSource]"  # one list, or several


def correction_lists(corrections: Corrections) -> list[ListSource]:
    def is_row(item: Any) -> bool:
        cells = item.values() if isinstance(item, Mapping) else item
        return isinstance(item, Mapping | list | tuple) and all(map(np.isscalar, cells))

    if is_path(corrections) or not isinstance(corrections, list | tuple):
        return [corrections]
    return [corrections] if corrections and all(map(is_row, corrections)) else list(corrections)


def read_all_corrections(corrections: Corrections) -> list[Label]:
    """In their order, since a later one overrules an earlier one."""
    return [label for source in correction_lists(corrections) for label in read_corrections(source)]


def read_corrections(source: ListSource) -> list[Label]:
    rows, path = read_rows(source), name_of(source)
    for _, cells in islice(rows, HEAD_ROWS):
        header = [re.sub(r"\s+|-(?=DECISION$|PROBABILITY$)", "_", cell.upper()) for cell in cells]
        if "NOUN" in header and any(cell.endswith("_DECISION") for cell in header):
            break
    else:
        return read_labels(source)
    classes = [cell.removesuffix("_DECISION") for cell in header if cell.endswith("_DECISION")]
    needed = ["FREQ", "LABELLED", *(f"{name}_PROBABILITY" for name in classes)]
    if lost := [column for column in needed if column not in header]:
        raise LexsemError(
            f"{path}: without the column {lost[0].lower()}, your changes cannot be told from the "
            "model's decisions. Keep it, or give the corrections as noun, class and member."
        )
    changes = [
        change
        for line, cells in rows
        for change in _changes(dict(zip(header, cells, strict=False)), classes, path, line)
    ]
    if not changes:
        raise LexsemError(f"{path}: no decision was changed. Set the wrong ones to yes or no.")
    return changes


def _changes(row: dict[str, str], classes: list[str], path: str, line: int) -> Iterator[Label]:
    """The decisions that do not follow from the row's own numbers, and its earlier labels."""
    labelled = row.get("LABELLED", "").upper().split(SEPARATOR)
    for name in classes:
        decision = row.get(f"{name}_DECISION", "")
        if decision.lower() in ("", UNKNOWN):
            continue
        member = read_answer(decision, path, line)
        cells = row.get(f"{name}_PROBABILITY", ""), row.get("FREQ", "")
        try:  # a row that the user added has no numbers
            ours = (
                decide(*(float(cell.replace(",", ".")) for cell in cells)) if all(cells) else None
            )
        except ValueError:
            raise LexsemError(f"{path}, line {line}: {cells} are not both numbers.") from None
        if ours != member or f"{name}={'NO' if member else YES.upper()}" in labelled:
            yield Label(row.get("NOUN", ""), name, member)
