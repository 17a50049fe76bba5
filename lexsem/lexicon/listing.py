"""Choosing rows of a stored lexicon."""

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.dataset as ds

from lexsem import storage
from lexsem.explore.words import choose_class
from lexsem.nouns.entries import LEXICON, MODEL, UNKNOWN, YES
from lexsem.nouns.judgements import JudgementFile
from lexsem.store import Run, open_run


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
    Judgements made since the last run count too. `table` stands in for the folder's lexicon.
    """
    rows = _current(open_run(tables), lexicon) if table is None else ds.dataset(table)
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


def _current(run: Run, lexicon: storage.Path | None) -> ds.Dataset:
    if lexicon is None and has_later_judgements(run):
        from lexsem.nouns.live import LiveLexicon

        if (live := LiveLexicon(run.folder, run.results)).class_names():
            return ds.dataset(live.table())
    return ds.dataset(run.result(LEXICON, lexicon).folder / "lexicon.parquet")


def has_later_judgements(run: Run) -> bool:
    """Whether the workbench has changed the user's labels since the model was trained."""
    if not (run.is_local and (file := JudgementFile(run.results)).stamp()):
        return False
    from lexsem.nouns.labels import with_judgements
    from lexsem.nouns.model import stored_labels
    from lexsem.terms.resolver import Resolver

    if not (model := run.find(MODEL)):
        return bool(file.standing())
    nouns = run.table("nouns")
    resolver = Resolver(nouns["noun"], nouns["freq"])
    now = with_judgements(stored_labels(model, judgements=False), file.standing(), resolver)
    before, after = ({n: each.own for n, each in c.items()} for c in (stored_labels(model), now))
    return before != after


def classes_of(lexicon: pa.Schema) -> list[str]:
    return [name.removesuffix("_decision") for name in lexicon.names if name.endswith("_decision")]
