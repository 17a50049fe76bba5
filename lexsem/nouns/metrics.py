"""Scores of yes-or-no decisions, and the significance of a difference between two classifiers."""

from typing import Any

import numpy as np
from scipy import stats
from sklearn.metrics import precision_recall_fscore_support


def class_metrics(member: np.ndarray, probability: np.ndarray) -> dict[str, Any]:
    """The paper's Tables 4 to 7 for one class. As in WEKA, P, R and F weigh both answers."""
    predicted = probability >= 0.5
    *scores, support = precision_recall_fscore_support(
        member, predicted, labels=[True, False], zero_division=0
    )
    named = dict(zip(("precision", "recall", "f1"), scores, strict=True))
    return {
        "accuracy": float(np.mean(predicted == member)),
        **{name: float(np.average(both, weights=support)) for name, both in named.items()},
        **{
            side: {"nouns": int(support[at])} | {name: float(v[at]) for name, v in named.items()}
            for at, side in enumerate(("members", "non_members"))
        },
        "false_negatives": float(np.mean(member & ~predicted)),
        "false_positives": float(np.mean(~member & predicted)),
    }


def overall(classes: dict[str, dict[str, Any]]) -> dict[str, Any]:
    """Plain means over the classes, then each class."""
    means = {key: float(np.mean([c[key] for c in classes.values()])) for key in ("accuracy", "f1")}
    return means | {"classes": classes}


def gain(before: np.ndarray, after: np.ndarray, folds: np.ndarray) -> dict[str, Any]:
    """The change in accuracy, given which nouns each of two classifiers got right.

    The paper uses Student's t-test, here paired by fold. McNemar's exact test is given beside it,
    since folds share training nouns and so flatter the t-test.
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
