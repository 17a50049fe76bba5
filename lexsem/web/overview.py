"""What the page says of a folder as a whole: its corpus, and how well its models score."""

from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow.compute as pc

from lexsem import storage
from lexsem.errors import LexsemError
from lexsem.nouns.entries import EVALUATION, PAPER_EVALUATION, YES
from lexsem.relations.evaluation import KIND as RELATION_EVALUATION
from lexsem.store import Run, artefacts
from lexsem.store.artefacts import Artefact
from lexsem.store.records import Step
from lexsem.web.deviations import ContextRow, deviations
from lexsem.web.scores import (
    Comparison,
    RelationScores,
    gold_members,
    noun_scores,
    relation_scores,
)

_MEMBERS = 2000  # Of each class, for the deviations, where there is no gold list.


@dataclass
class Overview:
    name: str
    counts: Step
    collocates: Step | None
    reading: Step  # The step that read the user's own files.
    inputs: list[str]
    skipped: dict[str, str]
    noun_evaluation: Artefact | None
    noun_scores: list[Comparison]
    deviations: list[ContextRow]
    relation_scores: list[RelationScores]


def overview(run: Run, lexicon: Artefact | None, scores: Sequence[storage.Path] | None) -> Overview:
    """`scores` are folders of evaluations, by default those of `lexsem run`."""
    if scores is None:
        usual = (EVALUATION, PAPER_EVALUATION, RELATION_EVALUATION)
        scores = [found.folder for found in map(run.find, usual) if found]
    nouns, relations = _evaluations(scores)
    members = (_members(lexicon) if lexicon else {}) | (gold_members(nouns[0]) if nouns else {})
    reading = run.step("corpus" if run.counts_own_corpus else "counts")
    return Overview(
        name=storage.name_of(run.folder),
        counts=run.step("counts"),
        collocates=run.step("collocates") if run.has("collocates") else None,
        reading=reading,
        inputs=[storage.name_of(uri) for uri in reading.inputs],
        skipped=run.skipped(),
        noun_evaluation=nouns[0] if nouns else None,
        noun_scores=noun_scores(nouns) if nouns else [],
        deviations=deviations(run, members) if members and run.has("features") else [],
        relation_scores=[relation_scores(each) for each in relations],
    )


def _evaluations(folders: Sequence[storage.Path]) -> tuple[list[Artefact], list[Artefact]]:
    kinds: dict[artefacts.Kind, list[Artefact]] = {EVALUATION: [], RELATION_EVALUATION: []}
    for folder in folders:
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
