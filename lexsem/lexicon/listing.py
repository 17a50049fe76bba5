"""Choosing rows of a stored lexicon."""

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.dataset as ds

from lexsem import storage
from lexsem.explore.words import choose_class
from lexsem.nouns.entries import LEXICON, UNKNOWN, YES
from lexsem.store import open_run


def read_lexicon(
    tables: storage.Path,
    *,
    lexicon: storage.Path | None = None,
    noun_class: str | None = None,
    members: bool = False,
    min_freq: int = 1,
    top: int | None = None,
    table: pa.Table | None = None,
) -> pa.Table:
    """All nouns by frequency. With `noun_class`, that class's columns, the likeliest noun first.

    Nouns with too little evidence then come last. `members` keeps only those that are in a class.
    `table` stands in for the stored lexicon.
    """
    if table is None:
        rows = ds.dataset(open_run(tables).result(LEXICON, lexicon).folder / "lexicon.parquet")
    else:
        rows = ds.dataset(table)
    names = classes_of(rows.schema)
    names = [choose_class(noun_class, names)] if noun_class else names
    columns = [f"{name}_{part}" for name in names for part in ("probability", "decision", "cues")]
    wanted = pc.field("freq") >= min_freq
    if members:
        in_none = pc.scalar(True)
        for name in names:
            in_none &= pc.field(f"{name}_decision") != YES
        wanted &= ~in_none
    columns = ["noun", "freq", *columns, "labelled"]
    table = rows.to_table(columns=columns, filter=wanted)
    if noun_class:
        keys = {"rare": pc.equal(table[columns[3]], UNKNOWN), "probability": table[columns[2]]}
        order = [("rare", "ascending"), ("probability", "descending")]
        table = table.take(pc.sort_indices(pa.table(keys), order)[:top])
    return table[:top]


def classes_of(lexicon: pa.Schema) -> list[str]:
    return [name.removesuffix("_decision") for name in lexicon.names if name.endswith("_decision")]
