"""The noun steps: features, scores, a model and the lexicon."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from lexsem import storage
from lexsem.errors import LexsemError
from lexsem.lists import is_path, name_of
from lexsem.nouns import evaluation, gold, labels, lexicon, training
from lexsem.nouns.corrections import correction_lists, read_all_corrections, read_corrections
from lexsem.nouns.entries import EVALUATION, FEATURES, LEXICON, MODEL, PAPER_EVALUATION
from lexsem.nouns.features import kept
from lexsem.nouns.judgements import SEED, JudgementFile
from lexsem.nouns.model import stored_labels
from lexsem.nouns.records import ClassSummary, NounScores
from lexsem.nouns.settings import FeatureOptions, NounSettings
from lexsem.nouns.tables import READ_TABLES, NounTables
from lexsem.pipeline.relations import provide_senses
from lexsem.pipeline.steps import Step
from lexsem.store import artefacts, open_run
from lexsem.vectors.senses import KIND as SENSES

if TYPE_CHECKING:
    from lexsem.pipeline.request import Progress

_READS = (*READ_TABLES, "noun_similarities")


def _classes(arguments: Mapping[str, Any]) -> object:
    """A file of classes may name other files."""
    return labels.typed_classes(arguments["settings"] or NounSettings())


def _similarities(arguments: Mapping[str, Any]) -> object:
    is_read = arguments["options"].similarities
    return open_run(arguments["tables"]).identities(["noun_similarities"]) if is_read else None


keep_features = Step(FEATURES, kept.keep_features, READ_TABLES, _similarities)
_evaluate = Step(EVALUATION, evaluation.evaluate, _READS, _classes)
_train = Step(MODEL, training.train, _READS, _classes)
predict_nouns = Step(LEXICON, lexicon.predict, READ_TABLES)


def evaluate_nouns(
    tables: Path | str,
    output: Path | str | None = None,
    settings: NounSettings | None = None,
    **options: Any,
) -> NounScores:
    """Cross-validate each class, and return the content of metrics.json.

    `options` are folds, test_tables and shuffle_labels.
    """
    settings = settings or NounSettings()
    provide_senses(settings.vectors)
    features = _features_of_run(tables, settings.features()) if settings.method != "paper" else None
    return _evaluate(tables, output, settings, features=features, **options)


def train_nouns(
    tables: Path | str, output: Path | str, settings: NounSettings | None = None, **options: Any
) -> dict[str, ClassSummary]:
    """Write a model, and return a summary by class.

    `options` are corrections, shares and estimate_shares. Unless `lexsem run` has kept the same
    features, they are kept inside `output`, for `predict_nouns` and for training again.
    """
    settings, features = settings or NounSettings(), None
    provide_senses(settings.vectors)
    if settings.method != "paper":
        typed = labels.typed_terms(settings, read_all_corrections(options.get("corrections", ())))
        wanted = _feature_options(tables, settings, typed)
        features = _features_of_run(tables, wanted)
        if not features and storage.is_local(storage.resolve(output)):
            artefacts.check_writable(output, MODEL)
            keep_features.update(
                tables, features := Path(storage.resolve(output), FEATURES.folder), wanted
            )
    return _train(tables, output, settings, features=features, **options)


def _feature_options(
    tables: Path | str, settings: NounSettings, typed: list[str]
) -> FeatureOptions:
    return settings.features(NounTables(tables).pieces_among(typed) if typed else [])


def _features_of_run(tables: Path | str, options: FeatureOptions) -> Path | None:
    found = open_run(tables).find(FEATURES)
    is_same = found and keep_features.is_current(tables, found.folder, options)
    return found.folder if found and is_same else None


def gold_lists(tables: Path | str | None = None, **options: Any) -> pa.Table:
    """Balanced lists, as rows of noun, class and member. Options are those of `nouns gold`."""
    drawn = gold.gold_lists(tables, **options)
    return pa.table(list(zip(*drawn, strict=True)), ["noun", "class", "member"])


def typed_terms(progress: "Progress") -> list[str]:
    """The user's seeds and labels, which a run always counts."""
    asked, judged = progress.asked, JudgementFile(progress.results).standing()
    return labels.typed_terms(asked.settings, read_all_corrections(asked.corrections), judged)


def check(progress: "Progress") -> None:
    asked, classes = progress.asked, set(labels.typed_classes(progress.asked.settings))
    judged = JudgementFile(progress.results).standing()
    classes |= {row["noun_class"] for row in judged if row["answer"] == SEED}
    for name, share in asked.shares.items():
        if name not in classes or not 0 < share < 1:
            raise LexsemError(f"--share {name}={share} needs a class of this run, and 0 to 1.")
    for source in correction_lists(asked.corrections):
        if is_path(source) and Path(source).resolve().parent == progress.place(LEXICON):
            raise LexsemError(
                f"{source} is in the way of the new lexicon. Move it out of that folder."
            )
        if unknown := {label.noun_class for label in read_corrections(source)} - classes:
            raise LexsemError(
                f"{name_of(source)} corrects {min(unknown)}. Give that class with --class, too."
            )


def classify(progress: "Progress") -> None:
    asked, place, tables = progress.asked, progress.place, progress.open().folder
    has_senses = progress.has(SENSES)
    settings = replace(
        asked.settings,
        vectors=place(SENSES) if has_senses and asked.settings.vectors else None,
        similarities=has_senses and asked.settings.similarities,
    )
    judged = JudgementFile(progress.results).standing()
    features = place(FEATURES) if settings.method != "paper" else None
    is_made = not features or progress.make(
        "noun features",
        keep_features,
        tables,
        features,
        _feature_options(tables, settings, typed_terms(progress)),
    )
    more = {"corrections": asked.corrections, "shares": asked.shares, "judgements": judged}
    if is_made and progress.make(
        "noun model", _train, tables, place(MODEL), settings, features=features, **more
    ):
        arguments = place(MODEL), tables, place(LEXICON), settings.vectors, settings.encoder
        progress.make("lexicon", predict_nouns, *arguments)
        _score(progress, settings, features)
    elif settings.classes or settings.gold is not None or judged:
        reason = next(reversed(progress.skipped.values()))
        raise LexsemError(f"There is too little data to learn your classes from. {reason}")
    else:
        progress.skip("a lexicon", "Give more text.")


def _score(progress: "Progress", settings: NounSettings, features: Path | None) -> None:
    """Cross-validate the classes that have labels enough. The lexicon describes all of them."""
    place, run = progress.place, progress.open()
    trained = artefacts.load(place(MODEL), MODEL).about["classes"]
    for name in set(labels.typed_classes(settings)) - set(trained):
        progress.skipped[f"the class {name}"] = "The corpus has no member."
    listed = stored_labels(artefacts.load(place(MODEL), MODEL), judgements=False).values()
    if not any(evaluation.has_enough(each, evaluation.FOLDS) for each in listed):
        return
    progress.make(
        "noun scores",
        _evaluate,
        run.folder,
        place(EVALUATION),
        settings,
        features=features,
        labelled_only=True,
    )
    has_cues = any(c.group != "unmarked" for c in run.step("counts").settings.contexts)
    if has_cues and settings.method != "paper":
        paper = replace(settings, method="paper", vectors=None, similarities=False, encoder=None)
        folder = place(PAPER_EVALUATION)
        progress.make(
            "the paper's scores", _evaluate, run.folder, folder, paper, labelled_only=True
        )
