"""The paper's analyses of what unmarked contexts add, and two that it leaves as future work."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import stats
from scipy.special import expit

from lexsem.learn.folds import splits
from lexsem.learn.metrics import class_metrics, gain, overall
from lexsem.nouns.paper.method import Arrays, PaperMethod
from lexsem.nouns.tables import NounCounts, NounTables
from lexsem.nouns.tasks import Task

BORDERLINE = 0.1  # a probability this close to one half
BANDS = (1, 10, 50, 200, 1000)
SHUFFLES = 5


@dataclass
class Trial:
    """One class's cross-validation."""

    task: Task
    nouns: list[str]
    freq: np.ndarray
    features: np.ndarray  # of the labelled nouns, as tested
    folds: np.ndarray
    classifiers: list[Arrays]
    probability: np.ndarray
    marked_only: np.ndarray  # the probability without unmarked contexts


def run_trial(
    method: PaperMethod, task: Task, trained: NounCounts, tested: NounCounts, folds: np.ndarray
) -> Trial:
    """The two sets of counts are of the task's nouns, in one corpus or in two."""
    x, tested_x = method.features(trained), method.features(tested)

    def held_out(unmarked: bool) -> tuple[list[Arrays], np.ndarray]:
        trainer = method.trainer(task.name, x, task.member, unmarked)
        classifiers, probability = [], np.zeros(len(folds))
        for train, test in splits(folds):
            classifiers.append(trainer(train))
            probability[test] = expit(method.scores(classifiers[-1], tested_x[test]))
        return classifiers, probability

    nouns = tested.nouns.to_pylist()
    return Trial(task, nouns, tested.freq, tested_x, folds, *held_out(True), held_out(False)[1])


def analyse(
    corpus: NounTables, method: PaperMethod, trials: list[Trial], seed: int
) -> dict[str, Any]:
    """Tables with a row for each class and context are under "contexts"."""
    before = {t.task.name: t.marked_only for t in trials}
    member = np.concatenate([trial.task.member for trial in trials])
    marked = np.concatenate(list(before.values()))
    both, freq, folds = (
        np.concatenate([getattr(trial, field) for trial in trials])
        for field in ("probability", "freq", "folds")
    )
    ends = np.cumsum([len(trial.nouns) for trial in trials])[:-1]
    places = dict(zip(before, np.split(np.arange(len(member)), ends), strict=True))
    places["all"] = np.arange(len(member))
    right = (marked >= 0.5) == member, (both >= 0.5) == member

    def change(at: np.ndarray) -> dict[str, Any]:
        accuracy = {"marked": float(right[0][at].mean()), "both": float(right[1][at].mean())}
        return {"nouns": len(at), **accuracy, **gain(right[0][at], right[1][at], folds[at])}

    bands = np.digitize(freq, BANDS) - 1
    spread, nouns = _vocabulary_spread(corpus, method)
    random = np.random.default_rng(seed)
    return {
        "marked_only": overall(
            {t.task.name: class_metrics(t.task.member, before[t.task.name]) for t in trials}
        ),
        "gain": {name: change(at) for name, at in places.items()},
        "gain_by_frequency": {
            f"{BANDS[band]}+": change(np.flatnonzero(bands == band)) for band in np.unique(bands)
        },
        "borderline": {
            name: _borderline(member[at], marked[at], both[at]) for name, at in places.items()
        },
        "shared_cues": {trial.task.name: _shared_cues(method, trial) for trial in trials},
        "contexts": [
            row for trial in trials for row in _contexts(method, trial, spread, nouns, random)
        ],
    }


def _borderline(member: np.ndarray, marked: np.ndarray, both: np.ndarray) -> dict[str, int]:
    """Sections 6.1 and 6.2: what becomes of close decisions once unmarked contexts are added."""
    was_close, is_close = abs(marked - 0.5) < BORDERLINE, abs(both - 0.5) < BORDERLINE
    was_right, is_right = (marked >= 0.5) == member, (both >= 0.5) == member
    new_false_positive = ~member & was_right & ~is_right
    cases = {
        "marked": was_close,
        "both": is_close,
        "made_robust": was_close & was_right & is_right & ~is_close,
        "new_false_positives": new_false_positive,
        "new_false_positives_borderline": new_false_positive & was_close & is_close,
    }
    return {name: int(found.sum()) for name, found in cases.items()}


def _shared_cues(method: PaperMethod, trial: Trial) -> float:
    """Figure 1: the share of a class's cues that most of its members were seen with."""
    seen = trial.features[trial.task.member][:, method.cues(trial.task.name)] > 0
    return float(np.mean(seen.mean(0) > 0.5))


def _vocabulary_spread(corpus: NounTables, method: PaperMethod) -> tuple[np.ndarray, int]:
    """The standard deviation of each context's share, over the nouns that the means are of."""
    rows = np.flatnonzero(corpus.freq >= corpus.run.step("counts").settings.min_freq)
    squares = method.read(corpus, rows).contexts.astype(float).power(2)
    variance = corpus.freq[rows] ** -2.0 @ squares - len(rows) * method.means**2
    return np.sqrt(np.maximum(variance, 0) / max(len(rows) - 1, 1)), len(rows)


def _contexts(
    method: PaperMethod, trial: Trial, spread: np.ndarray, nouns: int, random: np.random.Generator
) -> list[dict[str, Any]]:
    """Section 3.1's t-tests, and the accuracy lost when a context is shuffled among test nouns."""
    x, member, means = trial.features, trial.task.member, method.means
    shares = x[member] + means * method.unmarked
    with np.errstate(invalid="ignore", divide="ignore"):
        test = stats.ttest_ind_from_stats(
            shares.mean(0), shares.std(0, ddof=1), len(shares), means, spread, nouns
        )
    columns = trial.classifiers[0]["columns"]
    wrong = np.zeros(x.shape[1])
    for classifier, (_, rows) in zip(trial.classifiers, splits(trial.folds), strict=True):
        own = np.tile(rows, SHUFFLES)
        for column in columns:
            changed = x[own]
            changed[:, column] = x[random.integers(len(x), size=len(own)), column]
            odds = method.scores(classifier, changed)
            wrong[column] += np.sum((expit(odds) >= 0.5) != member[own]) / SHUFFLES
    lost = wrong / len(x) - np.mean((trial.probability >= 0.5) != member)
    return [
        {
            "class": trial.task.name,
            "context": method.names[column].as_py(),
            "members_mean": float(shares[:, column].mean()),
            "corpus_mean": float(means[column]),
            "t": float(np.nan_to_num(test.statistic[column])),
            "p": float(np.nan_to_num(test.pvalue[column], nan=1)),
            "contribution": float(lost[column]),
        }
        for column in columns
    ]
