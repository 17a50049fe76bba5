"""Scores of decisions and rankings, and the significance of a difference between classifiers."""

from collections.abc import Collection, Sequence
from typing import Any, TypedDict

import numpy as np
from scipy import stats
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support


class Measures(TypedDict):
    precision: float
    recall: float
    f1: float


class LabelScores(Measures):
    support: int


class Scores(Measures):
    """Precision, recall and F1 weigh each label by its examples, as WEKA does."""

    accuracy: float
    classes: dict[str, LabelScores]
    confusion: dict[str, dict[str, int]]  # gold label -> predicted label -> examples


class SideScores(Measures):
    nouns: int


class BinaryScores(Measures):
    accuracy: float
    members: SideScores
    non_members: SideScores
    false_negatives: float  # as shares of all examples
    false_positives: float


class Gain(TypedDict):
    gain: float
    won: int
    lost: int
    p_t_test: float | None
    p_mcnemar: float


def _measures(
    gold: np.ndarray, predicted: np.ndarray, labels: Sequence[Any]
) -> tuple[Measures, list[Measures], list[int]]:
    """The weighted mean, each label's own, and each label's number of examples."""
    *values, support = precision_recall_fscore_support(
        gold, predicted, labels=labels, zero_division=0
    )
    rows = np.vstack([np.average(values, axis=1, weights=support), np.transpose(values)]).tolist()
    mean, *each = (Measures(precision=p, recall=r, f1=f1) for p, r, f1 in rows)
    return mean, each, support.astype(int).tolist()


def label_metrics(gold: np.ndarray, predicted: np.ndarray, labels: Sequence[str]) -> Scores:
    mean, each, support = _measures(gold, predicted, labels)
    confusion = confusion_matrix(gold, predicted, labels=labels).tolist()
    return {
        "accuracy": float(np.mean(gold == predicted)),
        **mean,
        "classes": {label: {**each[k], "support": support[k]} for k, label in enumerate(labels)},
        "confusion": {
            label: dict(zip(labels, confusion[k], strict=True)) for k, label in enumerate(labels)
        },
    }


def class_metrics(member: np.ndarray, probability: np.ndarray) -> BinaryScores:
    """Scores of the yes-or-no decisions at a probability of 0.5."""
    predicted = probability >= 0.5
    mean, each, support = _measures(member, predicted, [True, False])
    return {
        "accuracy": float(np.mean(predicted == member)),
        **mean,
        "members": {"nouns": support[0], **each[0]},
        "non_members": {"nouns": support[1], **each[1]},
        "false_negatives": float(np.mean(member & ~predicted)),
        "false_positives": float(np.mean(~member & predicted)),
    }


def precision_at(ranked: Sequence[Any], right: Collection[Any], k: int) -> float:
    """The share of the first `k` places that hold a right answer. An empty place is wrong."""
    return sum(answer in right for answer in ranked[:k]) / k


def overall(classes: dict[str, Any]) -> dict[str, Any]:
    """Plain means over the classes, then each class."""
    means = {key: float(np.mean([c[key] for c in classes.values()])) for key in ("accuracy", "f1")}
    return means | {"classes": classes}


def gain(before: np.ndarray, after: np.ndarray, folds: np.ndarray) -> Gain:
    """The change in accuracy, given which examples each of two classifiers got right.

    Student's t-test is paired by fold. McNemar's exact test is given beside it,
    since folds share training examples and so flatter the t-test.
    """
    won, lost = int(np.sum(after & ~before)), int(np.sum(before & ~after))
    changes = [after[folds == k].mean() - before[folds == k].mean() for k in np.unique(folds)]
    varies = np.ptp(changes) > 1e-12
    return {
        "gain": (won - lost) / len(before),
        "won": won,
        "lost": lost,
        "p_t_test": float(stats.ttest_1samp(changes, 0).pvalue) if varies else None,
        "p_mcnemar": float(stats.binomtest(won, won + lost).pvalue) if won + lost else 1.0,
    }
