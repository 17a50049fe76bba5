"""The page's view of the scores, from a folder's stored evaluations."""

import os
from collections.abc import Sequence

import pyarrow.compute as pc

from lexsem import storage
from lexsem.errors import LexsemError
from lexsem.nouns.entries import EVALUATION, PAPER_EVALUATION, YES
from lexsem.relations.evaluation import KIND as RELATION_EVALUATION
from lexsem.store import Run, artefacts
from lexsem.store.artefacts import Artefact
from lexsem.web.deviations import deviations
from lexsem.web.scores import gold_members, noun_scores, relation_scores
from lexsem.web.templates import render

_MEMBERS = 2000  # Of each class, for the deviations, where there is no gold list.


def render_scores(
    run: Run, lexicon: Artefact | None, scores: Sequence[storage.Path] | None, is_live: bool
) -> str:
    """`scores` are folders of evaluations, by default those of `lexsem run`."""
    if scores is None:
        usual = (EVALUATION, PAPER_EVALUATION, RELATION_EVALUATION)
        scores = [found.folder for found in map(run.find, usual) if found]
    nouns, relations = _evaluations(scores)
    members = (_members(lexicon) if lexicon else {}) | (gold_members(nouns[0]) if nouns else {})
    return render(
        "scores.html",
        is_live=is_live,
        settings=nouns[0].about if nouns else None,
        noun_scores=noun_scores(nouns) if nouns else [],
        deviations=deviations(run, members) if members and run.has("features") else [],
        relation_scores=[relation_scores(each) for each in relations],
    )


def _evaluations(folders: Sequence[storage.Path]) -> tuple[list[Artefact], list[Artefact]]:
    kinds: dict[artefacts.Kind, list[Artefact]] = {EVALUATION: [], RELATION_EVALUATION: []}
    for folder in (os.fspath(each) for each in folders):
        if not (held := [kind for kind in kinds if artefacts.exists(folder, kind)]):
            raise LexsemError(
                f"{folder} holds no scores. Make them with `lexsem nouns evaluate` or"
                " `lexsem relations evaluate`."
            )
        for kind in held:
            kinds[kind].append(artefacts.load(folder, kind))
    return kinds[EVALUATION], kinds[RELATION_EVALUATION]


def _members(lexicon: Artefact) -> dict[str, list[str]]:
    columns = {name: f"{name}_decision" for name in lexicon.about["classes"]}
    table = lexicon.table("lexicon.parquet", columns=["noun", *columns.values()])
    return {
        name: table["noun"].filter(pc.equal(table[column], YES))[:_MEMBERS].to_pylist()
        for name, column in columns.items()
    }
