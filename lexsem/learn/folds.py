"""Folds for cross-validation. A list of them is a valid `cv` for scikit-learn."""

import numpy as np

Fold = tuple[np.ndarray, np.ndarray]  # training rows, test rows


def stratified(
    labels: np.ndarray, count: int, random: np.random.Generator | np.random.RandomState
) -> np.ndarray:
    """Each row's fold. Unlike `StratifiedKFold`, it takes fewer rows of a label than folds."""
    shuffled = random.permutation(len(labels))
    folds = np.empty(len(labels), np.int64)
    folds[shuffled[np.argsort(labels[shuffled], kind="stable")]] = np.arange(len(labels)) % count
    return folds


def splits(folds: np.ndarray) -> list[Fold]:
    """Leave out each fold, or each group, in turn."""
    return [(np.flatnonzero(folds != k), np.flatnonzero(folds == k)) for k in np.unique(folds)]


def lexical_splits(words: np.ndarray, count: int, random: np.random.Generator) -> list[Fold]:
    """Folds whose training and test rows share no word (Levy et al. 2015).

    `words` has a row of words for each example. One with words on both sides is in neither.
    """
    distinct, places = np.unique(words, return_inverse=True)
    parts = (random.permutation(len(distinct)) % count)[places]
    return [
        (np.flatnonzero((parts != k).all(axis=1)), np.flatnonzero((parts == k).all(axis=1)))
        for k in range(count)
    ]
