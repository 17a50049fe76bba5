"""Cross-validation of a binary classifier for each class. No feature of it comes from WordNet.

metrics = evaluate("out/tables", "out/scores", NounSettings(gold="gold.tsv", method="paper"))
"""

from dataclasses import replace
from pathlib import Path
from typing import Any, cast

import numpy as np
import pyarrow as pa

from lexsem.errors import LexsemError, TooLittleData
from lexsem.learn.folds import splits
from lexsem.learn.metrics import class_metrics, overall
from lexsem.learn.ridge import KernelRidge
from lexsem.nouns.entries import EVALUATION, FEATURES
from lexsem.nouns.features.blocks import Features
from lexsem.nouns.features.kept import EntryFeatures
from lexsem.nouns.gold import generator
from lexsem.nouns.labels import ClassLabels, initial_labels, warn_of_missing
from lexsem.nouns.paper.analyses import analyse, run_trial
from lexsem.nouns.paper.method import PaperMethod
from lexsem.nouns.records import WORDNET, NounScores
from lexsem.nouns.settings import NounSettings, one_thread
from lexsem.nouns.tables import NounTables
from lexsem.nouns.tasks import Task
from lexsem.store import artefacts

FOLDS = 10


@one_thread
def evaluate(
    tables: Path | str,
    output: Path | str | None = None,
    settings: NounSettings | None = None,
    *,
    folds: int = FOLDS,
    test_tables: Path | str | None = None,
    shuffle_labels: bool = False,
    features: Path | None = None,
    labelled_only: bool = False,
) -> NounScores:
    """The content of metrics.json. It is written to `output`, if given, with the predictions.

    With `test_tables`, each fold's held-out nouns are scored on their counts in that corpus.
    `features` is a folder of kept features. `labelled_only` passes over the classes that lack a
    member or a non-member for each fold.
    """
    settings = settings or NounSettings()
    if folds < 2:
        raise LexsemError(f"Cross-validation needs 2 folds or more, not {folds}.")
    if output:
        artefacts.check_writable(output, EVALUATION, ["metrics.json", "predictions.tsv"])
    source, other = NounTables(tables), NounTables(test_tables) if test_tables else None
    tasks = _tasks(source, other, settings, folds, labelled_only)
    for task in tasks if shuffle_labels else ():
        task.member = generator(settings.seed + 1, task.name).permutation(task.member)
    files: dict[str, Any] = {}
    analyses: dict[str, Any] = {}
    if settings.method == "paper":
        probabilities, analyses = _paper(source, other, tasks, settings.seed, folds)
        files["contexts.tsv"] = pa.Table.from_pylist(analyses["contexts"])
    else:
        probabilities = _default(source, other, tasks, settings, folds, features)
    pairs = list(zip(tasks, probabilities, strict=True))
    metrics = overall({t.name: {**class_metrics(t.member, p), **t.summary()} for t, p in pairs})
    metrics |= {"missing": sum(len(task.missing) for task in tasks), "method": settings.method}
    metrics |= analyses
    if output:
        about = {"folds": folds, "shuffle_labels": shuffle_labels, "corpus": source.fingerprint}
        about |= settings.describe() | {"test_tables": bool(other)}
        files |= {"metrics.json": metrics, "predictions.tsv": _predictions(source, pairs)}
        artefacts.save(output, EVALUATION, about, files)
    return cast(NounScores, metrics)


def has_enough(labels: ClassLabels, folds: int) -> bool:
    members = sum(labels.initial.values())
    return min(members, len(labels.initial) - members) >= folds


def _tasks(
    tables: NounTables,
    other: NounTables | None,
    settings: NounSettings,
    folds: int,
    labelled_only: bool,
) -> list[Task]:
    tasks = []
    for labels in initial_labels(tables, settings, any_plural=False).values():
        if not labelled_only:
            warn_of_missing(labels)
        elif not has_enough(labels, folds):
            continue
        tasks.append(Task.of_labels(tables, labels, folds, settings.seed, other))
    if not tasks:
        raise TooLittleData(f"No class has {folds} members and {folds} non-members in the corpus.")
    return tasks


def _paper(
    tables: NounTables, other: NounTables | None, tasks: list[Task], seed: int, folds: int
) -> tuple[list[np.ndarray], dict[str, Any]]:
    method, rows = PaperMethod.of_tables(tables, seed), _all_rows(tasks)
    trained = method.read(tables, rows)
    tested = method.read(other, other.rows(trained.nouns)) if other else trained
    trials = []
    for task in tasks:
        at = np.searchsorted(rows, task.rows)
        trials.append(run_trial(method, task, trained[at], tested[at], task.folds(folds, seed)))
    return [trial.probability for trial in trials], analyse(other or tables, method, trials, seed)


def _default(
    tables: NounTables,
    other: NounTables | None,
    tasks: list[Task],
    settings: NounSettings,
    folds: int,
    folder: Path | None,
) -> list[np.ndarray]:
    rows, elsewhere = _all_rows(tasks), None
    features = EntryFeatures.load(artefacts.load(folder, FEATURES)) if folder else None
    if not features or other or features.rows(tables.nouns.take(rows).to_pylist()).min() < 0:
        sources = [source for source in settings.features().sources if source != WORDNET]
        features = EntryFeatures.of_tables(
            tables, replace(settings.features(), sources=sources), rows
        )
    if other:
        there = other.rows(tables.nouns.take(rows))
        elsewhere = Features.joined(list(features.space.features(other, there)))
    probabilities = []
    for task in tasks:
        own = features.rows(tables.nouns.take(task.rows).to_pylist())
        trained, background = features[own], features.background(wordnet=False).without(own)
        dots = tested = background.residual(trained, trained)[0]
        if elsewhere:
            tested = background.residual(elsewhere[np.searchsorted(rows, task.rows)], trained)[0]
        probabilities.append(np.zeros(len(own)))
        for train, test in splits(task.folds(folds, settings.seed)):
            ridge = KernelRidge(background.weighting.label_penalty)
            ridge.fit(dots[np.ix_(train, train)], task.member[train])
            probabilities[-1][test] = ridge.predict_proba(tested[np.ix_(test, train)])[:, 1]
    return probabilities


def _all_rows(tasks: list[Task]) -> np.ndarray:
    return np.unique(np.concatenate([task.rows for task in tasks]))


def _predictions(tables: NounTables, pairs: list[tuple[Task, np.ndarray]]) -> dict[str, Any]:
    probability = np.concatenate([found for _, found in pairs])
    return {
        "noun": tables.nouns.take(np.concatenate([task.rows for task, _ in pairs])),
        "class": [task.name for task, _ in pairs for _ in task.rows],
        "member": np.concatenate([task.member for task, _ in pairs]),
        "predicted": probability >= 0.5,
        "probability": np.floor(probability * 1e4) / 1e4,  # so that 0.49996 is not shown as 0.5
    }
