"""The noun steps: settle the classes, then scores, a model and the lexicon."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from lexsem import artefacts
from lexsem.errors import TooLittleData
from lexsem.nouns import evaluation, lexicon, study, training
from lexsem.nouns.classes import NounClass, load_classes
from lexsem.nouns.corpus import Corpus
from lexsem.nouns.entries import LEXICON
from lexsem.nouns.gold import draw_gold
from lexsem.nouns.model import MODEL
from lexsem.nouns.study import Settings
from lexsem.pipeline.steps import Steps, digest, said_once, version_of
from lexsem.results import Results
from lexsem.store import Run
from lexsem.vectors.senses import KIND as SENSES

CLASSES = artefacts.Kind("noun-classes", 1, "lexsem run")
FOLDS = 10


def counted(run: Run) -> list[Any]:
    """All that the counts and collocates depend on."""
    return [[run.step(t)["corpus"], run.step(t)["settings"]] for t in ("counts", "collocates")]


def settle_classes(steps: Steps, run: Run, results: Results, settings: Settings) -> Settings | None:
    """Settings whose classes are in one file, without those that the corpus is too small for."""
    if settings.gold:
        return settings
    classes = load_classes(settings.classes)

    def choose() -> None:
        corpus, kept, dropped = Corpus(run.folder), {}, {}
        for name, noun_class in classes.items():
            if (members := _members_found(corpus, name, noun_class, settings)) >= FOLDS:
                kept[name] = noun_class
            else:
                dropped[name] = f"The corpus has {members} of the {FOLDS} members that it takes."
        files = {"classes.toml": _as_toml(kept)}
        artefacts.save(results.classes, CLASSES, {"dropped": dropped}, files)

    needs = [counted(run), classes, settings.first_sense, settings.seed]
    steps.make("classes", results.classes, CLASSES, needs, choose)
    dropped = artefacts.load(results.classes, CLASSES).about["dropped"]
    for name, reason in dropped.items():
        steps.skip(f"the class {name}", reason)
    if len(dropped) == len(classes):
        steps.skip("a lexicon", "No class is left. Give more text, or more members.")
        return None
    return replace(settings, classes=[results.classes / "classes.toml"])


def _members_found(corpus: Corpus, name: str, noun_class: NounClass, settings: Settings) -> int:
    try:
        labels = draw_gold(
            {name: noun_class}, corpus, first_sense=settings.first_sense, seed=settings.seed
        )
    except TooLittleData:
        return 0
    return int((corpus.rows([label.noun for label in labels if label.member]) >= 0).sum())


def _as_toml(classes: dict[str, NounClass]) -> str:
    def value(data: object) -> str:
        return json.dumps(data, ensure_ascii=False).replace("\x7f", "\\u007f")

    return "\n".join(
        f"[{value(name)}]\n" + "".join(f"{k} = {value(v)}\n" for k, v in asdict(found).items() if v)
        for name, found in classes.items()
    )


@said_once(study.log)
def classify_nouns(
    steps: Steps,
    run: Run,
    results: Results,
    settings: Settings,
    corrections: Sequence[Path | str],
    shares: Mapping[str, float],
) -> list[Path]:
    """Returns the results that could be made."""
    tables, made = run.folder, []
    lists = [digest(path) for path in (settings.gold, *settings.classes)]
    labels = [counted(run), lists, settings.first_sense, settings.seed]
    vectors = (
        version_of(results.senses, SENSES) if settings.vectors or settings.similarities else None
    )
    needs = [labels, settings.method, bool(settings.vectors), settings.similarities, vectors]

    def make(name: str, folder: Path, kind: artefacts.Kind, needs: Any, work: Any) -> bool:
        made.extend([folder] * steps.make(name, folder, kind, needs, work))
        return folder in made

    def score(name: str, folder: Path, needs: Any, how: Settings) -> bool:
        def work() -> None:
            evaluation.evaluate(tables, folder, how, folds=FOLDS)

        return make(name, folder, evaluation.EVALUATION, needs, work)

    def train() -> None:
        training.train(tables, results.noun_model, settings, corrections=corrections, shares=shares)

    def predict() -> None:
        lexicon.predict(results.noun_model, tables, results.lexicon, settings.vectors)

    has_cues = any(c["group"] != "unmarked" for c in run.step("counts")["settings"]["contexts"])
    is_scored = score("noun scores", results.noun_scores, needs, settings)
    if is_scored and has_cues and settings.method != "paper":
        paper = replace(settings, method="paper", vectors=None, similarities=False)
        score("the paper's scores", results.paper_scores, labels, paper)
    needs = [needs, [digest(path) for path in corrections], dict(shares)]
    if make("noun model", results.noun_model, MODEL, needs, train):
        needs = [needs, version_of(results.noun_model, MODEL)]
        make("lexicon", results.lexicon, LEXICON, needs, predict)
    return made
