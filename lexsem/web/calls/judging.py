"""Calls about classes: starting one, its candidates, judging them, and exporting the result."""

import tempfile
from pathlib import Path
from typing import Literal, TypedDict

from lexsem.lexicon.exports.saving import export_lexicon
from lexsem.nouns.entries import YES
from lexsem.nouns.judgements import SEED
from lexsem.nouns.records import Candidate, Change, Judgement, Started, Trust
from lexsem.web.calls.arguments import Count, Term
from lexsem.web.workbench import Workbench


class Classes(TypedDict):
    names: list[str]
    problem: str | None  # Why some classes may be missing.


class Shown(Candidate):
    form: str


class Candidates(TypedDict):
    rows: list[Shown]
    exact: Shown | None  # The entry that `find` stands for, whether or not it is in the list.
    kept: Shown | None  # Likewise the entry `keep`, which the user is reading.


def classes(workbench: Workbench) -> Classes:
    """Those that the user has worked on come first."""
    with workbench.lexicon() as live:
        touched = {row["noun_class"] for row in live.judgements()}
        names = sorted(live.class_names(), key=lambda name: name not in touched)
    return Classes(names=names, problem=workbench.model_problem())


def trust(workbench: Workbench, name: str) -> Trust:
    with workbench.lexicon() as live:
        return live.trust(name)


def candidates(
    workbench: Workbench,
    name: str,
    show: Literal["questions", "members", "all", "judged"],
    count: Count,
    find: Term = "",
    keep: Term = "",
    skip: tuple[str, ...] = (),
) -> Candidates:
    with workbench.lexicon() as live:
        if show == "questions":
            rows = live.questions(name, count, skip)
        elif show == "judged":
            judged = [row["noun"] for row in live.judgements(name) if row["answer"] != SEED]
            rows = live.candidates(name, judged[::-1][:count])
        else:
            decision = YES if show == "members" else None
            rows = live.ranking(name, 0, count, decision, find.strip().replace("-", " "))
        noun = live.find(find) if find.strip() else None
        every = rows + live.candidates(name, [each for each in (noun, keep) if each])
    forms = workbench.now.forms().headwords([row["noun"] for row in every])
    shown = {row["noun"]: Shown(**row, form=form) for row, form in zip(every, forms, strict=True)}
    listed = [shown[row["noun"]] for row in rows]
    return Candidates(rows=listed, exact=shown.get(noun or ""), kept=shown.get(keep))


def scores(workbench: Workbench) -> str:
    """HTML."""
    return workbench.now.scores()


def start(workbench: Workbench, name: str, seeds: list[Term]) -> Started:
    with workbench.lexicon() as live:
        return live.start_class(name, seeds)


def judge(workbench: Workbench, name: str, term: Term, member: bool | None) -> Change:
    with workbench.lexicon() as live:
        change = live.judge(name, term, member)
    forms = workbench.now.forms()
    change["came"], change["went"] = map(forms.headwords, (change["came"], change["went"]))
    return change


def undo(workbench: Workbench, name: str) -> Judgement | None:
    """One undo too many must not take the class itself away."""
    with workbench.lexicon() as live:
        standing = live.judgements(name)
        is_just_started = len({(row["time"], row["answer"]) for row in standing}) == 1
        return None if is_just_started and standing[0]["answer"] == SEED else live.undo(name)


def remove(workbench: Workbench, name: str) -> None:
    with workbench.lexicon() as live:
        live.remove_class(name)


def export(
    workbench: Workbench, name: str, format: Literal["jsonl", "xlsx", "tsv", "ttl", "xml"]
) -> bytes:
    """The class's members, as `lexsem lexicon --members` would write them after a run."""
    with workbench.lexicon() as live:
        table = live.table()
    with tempfile.TemporaryDirectory() as folder:
        path, now = Path(folder, f"lexicon.{format}"), workbench.now
        export_lexicon(
            now.run.folder, path, noun_class=name, members=True, table=table, placer=now.placer
        )
        return path.read_bytes()


CALLS = (classes, trust, candidates, scores, start, judge, undo, remove, export)
