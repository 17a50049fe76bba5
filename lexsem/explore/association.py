"""Scores of a two-by-two table: a hits of both, w of the one, c of the other, and n in all.

logDice is 14 + log2(2a / (w + c)), PMI is log2(an / wc), and log-likelihood is G², negative where
a is less than expected.
"""

import numpy as np

MEASURES = ("logdice", "pmi", "loglikelihood")


def log_dice(a: np.ndarray, w: np.ndarray, c: np.ndarray) -> np.ndarray:
    return 14 + np.log2(2 * a / (w + c))


def log_likelihood(
    a: np.ndarray, w: np.ndarray | float, c: np.ndarray, n: np.ndarray | float
) -> np.ndarray:
    observed = np.array([a, w - a, c - a, n - w - c + a])
    expected = np.array(np.broadcast_arrays(w * c, w * (n - c), (n - w) * c, (n - w) * (n - c))) / n
    ratios = np.divide(observed, expected, out=np.ones(observed.shape), where=observed > 0)
    return np.copysign(2 * np.sum(observed * np.log(ratios), axis=0), a - expected[0])


def association(
    a: np.ndarray, w: np.ndarray, c: np.ndarray, n: np.ndarray
) -> dict[str, np.ndarray]:
    """Each of MEASURES, from floats."""
    scores = log_dice(a, w, c), np.log2(a * n / (w * c)), log_likelihood(a, w, c, n)
    return dict(zip(MEASURES, scores, strict=True))
