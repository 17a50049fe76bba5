"""Calls about entries, across classes."""

import re
from typing import Any, TypedDict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.nouns.records import Evidence
from lexsem.taxonomy.explanation import REASONS, explain_placement
from lexsem.terms.spelling import plain_words
from lexsem.web.calls.arguments import Count, Position, Term
from lexsem.web.workbench import Workbench


class Entries(TypedDict):
    names: list[str]  # Of the classes.
    total: int
    rows: list[dict[str, Any]]  # noun, form, freq, and a Candidate for each class.
    nearest: list[str]


def entries(
    workbench: Workbench,
    count: Count,
    start: Position = 0,
    find: Term = "",
    sort: str = "",
    reverse: bool = False,
) -> Entries:
    """By frequency, or by `sort`: "noun" or a class. The entry that `find` stands for is first."""
    with workbench.lexicon() as live:
        names, table = live.class_names(), live.table(cues=False)
        rows = np.flatnonzero(_matches(table["noun"], find))
        if sort == "noun":
            rows = rows[pc.sort_indices(pc.utf8_lower(table["noun"].take(rows))).to_numpy()]
        elif sort in names:
            rows = rows[np.argsort(-table[f"{sort}_probability"].to_numpy()[rows], kind="stable")]
        rows = rows[::-1] if reverse else rows
        if find.strip() and (noun := live.find(find)):
            exact = pc.index(table["noun"], noun).as_py()
            rows = np.append(exact, rows[rows != exact])
        shown = table.select(["noun", "freq"]).take(rows[start : start + count]).to_pylist()
        nouns = [row["noun"] for row in shown]
        by_class = [live.candidates(name, nouns) for name in names]
        nearest = [] if len(rows) else live.nearest(find)
    for at, form in enumerate(workbench.now.forms().headwords(nouns)):
        shown[at] |= {"form": form, "classes": [each[at] for each in by_class]}
    return Entries(names=names, total=len(rows), rows=shown, nearest=nearest)


def _matches(nouns: pa.ChunkedArray, find: str) -> np.ndarray:
    """With a *, the pattern covers the whole term. Without, it may stand anywhere in it."""
    parts = plain_words(pa.array([find]))[0].as_py().split("*")
    pattern = ".*".join(re.escape(part).replace(r"\ ", "[- ]") for part in parts)
    pattern = f"^{pattern}$" if len(parts) > 1 else pattern
    return pc.match_substring_regex(nouns, pattern, ignore_case=True).to_numpy()


def entry(workbench: Workbench, term: Term) -> dict[str, Any]:
    """Its Spellings and a Candidate for each class; or, if it is no entry, the nearest ones."""
    with workbench.lexicon() as live:
        table = live.table(cues=False)
        noun = term if pc.index(table["noun"], term).as_py() >= 0 else live.find(term)
        if not noun:
            return {"noun": None, "nearest": live.nearest(term)}
        classes = [
            {"name": name, **live.candidates(name, [noun])[0]} for name in live.class_names()
        ]
    freq, forms = table["freq"][pc.index(table["noun"], noun).as_py()], workbench.now.forms()
    [form], [spellings] = forms.headwords([noun]), forms.spellings([noun])
    return {"noun": noun, "form": form, "freq": freq.as_py(), "classes": classes, **spellings}


def evidence(workbench: Workbench, name: str, term: Term) -> Evidence:
    with workbench.lexicon() as live:
        return live.evidence(name, term)


def placement(workbench: Workbench, term: Term) -> dict[str, Any]:
    now = workbench.now
    found = explain_placement(now.run.folder, term, lines=0, placer=now.placer())
    reasons = [{**reason, "sentence": REASONS[reason["source"]]} for reason in found["reasons"]]
    return {**found, "reasons": reasons}


CALLS = (entries, entry, evidence, placement)
