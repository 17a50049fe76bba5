"""The noun steps: scores, a model and the lexicon."""

import json
from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from lexsem.errors import LexsemError, TooLittleData
from lexsem.nouns import evaluation, gold, lexicon, training
from lexsem.nouns.classes import NounClass, load_classes
from lexsem.nouns.corpus import Corpus
from lexsem.nouns.corrections import read_corrections
from lexsem.nouns.entries import LEXICON
from lexsem.nouns.evaluation import EVALUATION, PAPER_EVALUATION
from lexsem.nouns.gold import draw_gold, read_labels
from lexsem.nouns.model import MODEL
from lexsem.nouns.study import Settings
from lexsem.pipeline.steps import Step
from lexsem.store import artefacts
from lexsem.store.records import Kind
from lexsem.vectors.senses import KIND as SENSES

if TYPE_CHECKING:
    from lexsem.pipeline.request import Progress

CLASSES = Kind("noun-classes", 1, "lexsem run", "classes")
FOLDS = 10
_COUNTED = ("counts", "collocates")


def _classes(arguments: Mapping[str, Any]) -> object:
    return load_classes((arguments["settings"] or Settings()).classes)


def _choose_classes(tables: str, output: Path, settings: Settings) -> None:
    """Put the classes in one file, without those that the corpus is too small for."""
    corpus, kept, dropped = Corpus(tables), {}, {}
    for name, noun_class in load_classes(settings.classes).items():
        if (members := _members_found(corpus, name, noun_class, settings)) >= FOLDS:
            kept[name] = noun_class
        else:
            dropped[name] = f"The corpus has {members} of the {FOLDS} members that it takes."
    artefacts.save(output, CLASSES, {"dropped": dropped}, {"classes.toml": _as_toml(kept)})


choose_classes = Step(CLASSES, _choose_classes, _COUNTED, _classes)
evaluate_nouns = Step(EVALUATION, evaluation.evaluate, (*_COUNTED, "noun_similarities"), _classes)
train_nouns = Step(MODEL, training.train, (*_COUNTED, "noun_similarities"), _classes)
predict_nouns = Step(LEXICON, lexicon.predict, _COUNTED)


def gold_lists(tables: Path | str | None = None, **options: Any) -> pa.Table:
    """Balanced lists, as rows of noun, class and member. Options are those of `nouns gold`."""
    labels = gold.gold_lists(tables, **options)
    return pa.table(list(zip(*labels, strict=True)), ["noun", "class", "member"])


def check(progress: "Progress") -> None:
    asked, settings = progress.asked, progress.asked.settings
    if settings.gold:
        classes = {label.noun_class for label in read_labels(settings.gold)}
    else:
        classes = set(load_classes(settings.classes))
    for name, share in asked.shares.items():
        if name not in classes or not 0 < share < 1:
            raise LexsemError(f"--share {name}={share} needs a class of this run, and 0 to 1.")
    for path in asked.corrections:
        if Path(path).resolve().parent == progress.place(LEXICON):
            raise LexsemError(
                f"{path} is in the way of the new lexicon. Move it out of that folder."
            )
        if unknown := {label.noun_class for label in read_corrections(path)} - classes:
            raise LexsemError(f"{path} corrects {min(unknown)}. Give that class with --class, too.")


def classify(progress: "Progress") -> None:
    asked, place, run = progress.asked, progress.place, progress.open()
    tables, settings = run.folder, asked.settings
    if not settings.gold:
        progress.make("classes", choose_classes, tables, place(CLASSES), settings)
        dropped = artefacts.load(place(CLASSES), CLASSES).about["dropped"]
        for name, reason in dropped.items():
            progress.skip(f"the class {name}", reason)
        if len(dropped) == len(load_classes(settings.classes)):
            return progress.skip("a lexicon", "No class is left. Give more text, or more members.")
        settings = replace(settings, classes=[place(CLASSES) / "classes.toml"])
    has_senses = progress.has(SENSES)
    settings = replace(
        settings,
        vectors=place(SENSES) if has_senses and settings.vectors else None,
        similarities=has_senses and settings.similarities,
    )
    has_cues = any(c.group != "unmarked" for c in run.step("counts").settings.contexts)
    is_scored = progress.make("noun scores", evaluate_nouns, tables, place(EVALUATION), settings)
    if is_scored and has_cues and settings.method != "paper":
        paper = replace(settings, method="paper", vectors=None, similarities=False)
        progress.make("the paper's scores", evaluate_nouns, tables, place(PAPER_EVALUATION), paper)
    more = {"corrections": asked.corrections, "shares": asked.shares}
    if progress.make("noun model", train_nouns, tables, place(MODEL), settings, **more):
        arguments = place(MODEL), tables, place(LEXICON), settings.vectors
        progress.make("lexicon", predict_nouns, *arguments)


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
