"""A model and tables -> a lexicon of every entry, what changed in it, and the next questions."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from tqdm import tqdm

from lexsem.lists import write_tsv
from lexsem.nouns.entries import DECISIONS, DIGITS, LEXICON, MODEL, YES, shown_columns
from lexsem.nouns.labels import ClassLabels
from lexsem.nouns.model import open_model, stored_labels
from lexsem.nouns.questions import ClassState
from lexsem.nouns.records import Change, LexiconSummary
from lexsem.nouns.settings import one_thread
from lexsem.nouns.tables import NounTables
from lexsem.nouns.trust import trust
from lexsem.store import artefacts
from lexsem.store.artefacts import Artefact

FILES = ("lexicon.tsv", "lexicon.parquet", "to-label.tsv", "changes.tsv")
QUESTIONS = 100  # for each class
NAMED_CHANGES = 8  # in the summary; changes.tsv has all


@one_thread
def predict(
    model: Path | str,
    tables: Path | str,
    output: Path | str,
    vectors: Path | str | None = None,
    encoder: Path | str | None = None,
) -> LexiconSummary:
    """Write the lexicon to `output`, the most frequent entry first, and return a summary."""
    artefacts.check_writable(output, LEXICON, FILES)
    labels = stored_labels(stored := artefacts.load(model, MODEL))
    source = NounTables(tables, [noun for found in labels.values() for noun in found.own])
    trained = open_model(stored, source, vectors, encoder)
    earlier = _earlier_members(output, list(labels))
    summary = LexiconSummary(
        corpus=source.fingerprint,
        model=stored.record.identity,
        nouns=len(source.entries),
        left_out=len(source.freq) - len(source.entries),
        classes={},
        definitions={
            name: {"lexfiles": found.definition.lexfiles, "roots": found.definition.roots}
            for name, found in labels.items()
        },
        trust={},
        changes={},
        changed={},
    )
    about: dict[str, object] = {}
    with artefacts.writing(output, LEXICON, about) as draft:
        parts = (
            each.rows(labels).append_column("form", source.forms.take(source.rows(each.nouns)))
            for each in trained.assess(source)
        )
        entries = _write_entries(draft.folder, parts, list(labels), summary["nouns"])
        changes = _describe(summary, entries, earlier, stored, labels, draft)
        draft.put("changes.tsv", changes)
        about.update(summary)
    return summary


def _write_entries(
    folder: Path, parts: Iterable[pa.Table], names: list[str], total: int
) -> pa.Table:
    """Streams to both files. Returns the entries' probabilities and decisions."""
    kept: list[pa.Table] = []
    shown = {"desc": "Scoring", "unit": " entries", "delay": 2, "leave": False, "disable": None}
    answers = [f"{name}_{part}" for name in names for part in ("probability", "decision")]
    with (folder / "lexicon.tsv").open("wb") as text, tqdm(total=total, **shown) as progress:
        for part in parts:
            if not kept:
                decisions = [f"{name}_decision" for name in names]
                parquet = pq.ParquetWriter(
                    folder / "lexicon.parquet", part.schema, use_dictionary=decisions
                )
            write_tsv(text, part.select(shown_columns(names)), header=not kept, digits=DIGITS)
            parquet.write_table(part)
            kept.append(part.select(["noun", "freq", *answers]))
            progress.update(len(part))
        parquet.close()
    return pa.concat_tables(kept)


def _describe(
    summary: LexiconSummary,
    entries: pa.Table,
    earlier: Mapping[str, list[str]],
    model: Artefact,
    labels: Mapping[str, ClassLabels],
    draft: Artefact,
) -> pa.Table:
    """Fill in the summary and write the questions. Returns the changes."""
    nouns, freq = entries["noun"].combine_chunks(), entries["freq"].to_numpy()
    questions, changes = {}, []
    for name, found in labels.items():
        state = ClassState(nouns, freq, entries[f"{name}_probability"].to_numpy(), found)
        decisions = entries[f"{name}_decision"]
        tally = {each: pc.sum(pc.equal(decisions, each)).as_py() for each in DECISIONS}
        ranks = model.about["classes"][name].get("held_out_ranks", [])
        summary["classes"][name] = tally
        summary["trust"][name] = trust(state, tally[YES], ranks, model.about.get("ranked", 0))
        questions[name] = state.questions(QUESTIONS)
        if name in earlier:
            change = compare(earlier[name], nouns.filter(pc.equal(decisions, YES)).to_pylist())
            came, went = change["came"], change["went"]
            summary["changed"][name] = len(came), len(went)
            summary["changes"][name] = Change(
                came=came[:NAMED_CHANGES], went=went[:NAMED_CHANGES], members=change["members"]
            )
            changes += [(noun, name, "came") for noun in came]
            changes += [(noun, name, "went") for noun in went]
    draft.put("to-label.tsv", _to_label(draft.folder / "lexicon.parquet", questions))
    columns = list(zip(*changes, strict=True)) or [(), (), ()]
    return pa.table([pa.array(c, pa.string()) for c in columns], ["noun", "class", "change"])


def compare(before: Sequence[str], after: Sequence[str]) -> Change:
    old, new = set(before), set(after)
    came, went = [n for n in after if n not in old], [n for n in before if n not in new]
    return Change(came=came, went=went, members=len(after))


def _earlier_members(folder: Path | str, names: list[str]) -> dict[str, list[str]]:
    """Of the lexicon that is about to be replaced."""
    earlier = artefacts.find(folder, LEXICON)
    if not earlier or artefacts.damaged(earlier):
        return {}
    columns = {name: f"{name}_decision" for name in names if name in earlier.about["classes"]}
    table = earlier.table("lexicon.parquet", columns=["noun", *columns.values()])
    return {
        name: table["noun"].filter(pc.equal(table[column], YES)).to_pylist()
        for name, column in columns.items()
    }


def _to_label(lexicon: Path, questions: Mapping[str, list[int]]) -> pa.Table:
    tables = []
    with pq.ParquetFile(lexicon) as file:
        sizes = [file.metadata.row_group(at).num_rows for at in range(file.num_row_groups)]
        for name, rows in questions.items():
            groups = range(np.searchsorted(np.cumsum(sizes), max(rows, default=0), "right") + 1)
            columns = ["noun", "freq", f"{name}_probability", f"{name}_cues"]
            noun, *rest = file.read_row_groups(groups, columns).take(np.array(rows, int)).columns
            blanks = [pa.repeat(cell, len(rows)) for cell in (name, "")]
            headings = ["noun", "class", "member", "freq", "probability", "cues"]
            tables.append(pa.table([noun, *blanks, *rest], headings))
    return pa.concat_tables(tables)
