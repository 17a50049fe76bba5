"""Scores from a balanced list of frequent nouns -> probabilities for a whole vocabulary.

Two things differ there: most nouns are rare, and most are not members. So the score's worth is
measured at several frequencies, on held-out nouns whose counts are thinned, and the class's real
share is estimated from the vocabulary's scores (Saerens, Latinne and Decaestecker 2002).
"""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit, logit

LEVELS = (1, 3, 10, 30, 100, 10**8)
PRIOR_SHARE = 0.05


def fit_sigmoid(
    scores: np.ndarray, member: np.ndarray, balanced: bool = False
) -> tuple[float, float]:
    """The slope and intercept that make log-odds of scores, with Platt's softened targets."""
    inside, outside = np.count_nonzero(member), np.count_nonzero(~member)
    targets = np.where(member, (inside + 1) / (inside + 2), 1 / (outside + 2))
    weights = np.where(member, outside / inside if balanced else 1, 1) / len(member)
    x = np.column_stack([scores, np.ones(len(scores))])

    def loss(line: np.ndarray) -> tuple[float, np.ndarray]:
        odds = x @ line
        return weights @ ((1 - targets) * odds - log_expit(odds)), weights * (
            expit(odds) - targets
        ) @ x

    line = minimize(loss, [1.0, 0.0], jac=True, bounds=[(0.01, None), (None, None)]).x
    return float(line[0]), float(line[1])


def estimate_share(odds: np.ndarray, prior: float = PRIOR_SHARE, strength: float = 2) -> float:
    """The likeliest share of members, given balanced log-odds and `strength` nouns' prior."""
    shares = expit(np.linspace(-8, 2, 201))
    likelihood = np.logaddexp(np.log(shares) + odds[:, None], np.log1p(-shares)).sum(0)
    belief = strength * (prior * np.log(shares) + (1 - prior) * np.log1p(-shares))
    return float(shares[np.argmax(likelihood + belief)])


def probabilities(lines: np.ndarray, scores: np.ndarray, freq: np.ndarray) -> np.ndarray:
    """`lines` has a row for each level: log frequency, slope, intercept and share."""
    at, slope, intercept, share = lines.T
    x = np.log(freq)
    return expit(np.interp(x, at, slope) * scores + np.interp(x, at, intercept + logit(share)))
