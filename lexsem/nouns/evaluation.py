"""Cross-validation of a binary classifier for each class.

metrics = evaluate("out/tables", "out/scores", Settings(gold="gold.tsv", method="paper"))
"""

from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from scipy.special import expit
from tqdm import tqdm

from lexsem.errors import LexsemError
from lexsem.learn.folds import splits
from lexsem.learn.metrics import class_metrics, overall
from lexsem.nouns.analyses import Trial, analyse
from lexsem.nouns.corpus import Corpus
from lexsem.nouns.gold import generator
from lexsem.nouns.method import Arrays, Features, Method, Trainer
from lexsem.nouns.paper import PaperMethod
from lexsem.nouns.ridge import BACKGROUND_NOUNS
from lexsem.nouns.study import Settings, Study, Task, make_tasks, one_thread
from lexsem.store import artefacts

EVALUATION = artefacts.Kind("noun-evaluation", 1, "lexsem nouns evaluate", "noun-scores")
PAPER_EVALUATION = EVALUATION._replace(folder="noun-scores-paper")


@one_thread
def evaluate(
    tables: Path | str,
    output: Path | str | None = None,
    settings: Settings | None = None,
    *,
    folds: int = 10,
    test_tables: Path | str | None = None,
    shuffle_labels: bool = False,
) -> dict[str, Any]:
    """The content of metrics.json. It is written to `output`, if given, with the predictions.

    With `test_tables`, each fold's held-out nouns are scored on their counts in that corpus.
    """
    settings = settings or Settings()
    if folds < 2:
        raise LexsemError(f"Cross-validation needs 2 folds or more, not {folds}.")
    if output:
        artefacts.check_writable(output, EVALUATION, ["metrics.json", "predictions.tsv"])
    corpus, other = Corpus(tables), Corpus(test_tables) if test_tables else None
    tasks = make_tasks(corpus, settings.labels(corpus), settings, folds, BACKGROUND_NOUNS, other)
    study = Study(corpus, tasks, settings)
    method, trials = study.method, []
    if other:
        labelled = np.unique(np.concatenate([task.rows for task in tasks]))
        elsewhere = method.read(other, other.rows(corpus.nouns.take(labelled).to_pylist()))
    for task in tqdm(tasks, "Cross-validating", unit="class", delay=2, leave=False, disable=None):
        if shuffle_labels:
            task.member = generator(settings.seed + 1, task.name).permutation(task.member)
        features = method.features(study.evidence(task.all_rows))
        seen = (
            elsewhere[np.searchsorted(labelled, task.rows)] if other else study.evidence(task.rows)
        )
        tested, parts = method.features(seen), task.folds(folds, settings.seed)
        trainer = method.trainer(task.name, features, task.member)
        found = _held_out(method, trainer, task, tested, parts)
        trial = Trial(task, seen.nouns.to_pylist(), seen.freq, tested, parts, *found)
        if isinstance(method, PaperMethod):
            marked = method.trainer(task.name, features, task.member, unmarked=False)
            trial.marked_only = _held_out(method, marked, task, tested, parts)[1]
        trials.append(trial)
    metrics = overall(
        {
            t.task.name: class_metrics(t.task.member, t.probability) | t.task.summary()
            for t in trials
        }
    )
    metrics |= {"missing": sum(len(task.missing) for task in tasks), "method": settings.method}
    files: dict[str, Any] = {"metrics.json": metrics, "predictions.tsv": _predictions(trials)}
    if isinstance(method, PaperMethod):
        metrics |= analyse(other or corpus, method, trials, settings.seed)
        files["contexts.tsv"] = pa.Table.from_pylist(metrics["contexts"])
    if output:
        about = {"tables": str(tables), "test_tables": other and other.folder, "folds": folds}
        about |= {"shuffle_labels": shuffle_labels, "corpus": corpus.fingerprint}
        about |= settings.describe()
        artefacts.save(output, EVALUATION, about, files)
    return metrics


def _held_out(
    method: Method, trainer: Trainer, task: Task, features: Features, folds: np.ndarray
) -> tuple[list[Arrays], np.ndarray]:
    classifiers, probability = [], np.zeros(len(folds))
    background = len(folds) + np.arange(len(task.background))
    for train, test in splits(folds):
        classifiers.append(trainer(np.append(train, background)))
        probability[test] = expit(method.scores(classifiers[-1], features[test]))
    return classifiers, probability


def _predictions(trials: list[Trial]) -> dict[str, Any]:
    probability = np.concatenate([trial.probability for trial in trials])
    return {
        "noun": [noun for trial in trials for noun in trial.nouns],
        "class": [trial.task.name for trial in trials for _ in trial.nouns],
        "member": np.concatenate([trial.task.member for trial in trials]),
        "predicted": probability >= 0.5,
        "probability": np.floor(probability * 1e4) / 1e4,  # so that 0.49996 is not shown as 0.5
    }
