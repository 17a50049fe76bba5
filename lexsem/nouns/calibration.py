"""Scores from a balanced list of frequent nouns -> probabilities for a whole vocabulary.

Two things differ there: most nouns are rare, and most are not members. So the score's worth is
measured at several frequencies, on held-out nouns whose counts are thinned, and the class's real
share is counted in WordNet, or else estimated from the vocabulary's scores
(Saerens, Latinne and Decaestecker 2002).
"""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import brentq, minimize
from scipy.special import expit, log_expit, logit

LEVELS = (1, 3, 10, 30, 100, 10**8)
FLOORS = (1, 2, 6, 18, 55, 175)  # the least frequency that is nearest to each level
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


def estimate_share(odds: np.ndarray, prior: float, strength: float) -> float:
    """The likeliest share of members, given balanced log-odds and a prior worth so many nouns."""
    shares = expit(np.linspace(-8, 2, 201))
    likelihood = np.logaddexp(np.log(shares) + odds[:, None], np.log1p(-shares)).sum(0)
    belief = strength * (prior * np.log(shares) + (1 - prior) * np.log1p(-shares))
    return float(shares[np.argmax(likelihood + belief)])


def match_share(odds: np.ndarray, member: np.ndarray, prior: float, strength: float) -> float:
    """The share at which the probabilities of these nouns add up to their number of members."""

    def surplus(shift: float) -> float:
        return np.sum(expit(odds + shift) - member) + strength * (expit(shift) - prior)

    return float(expit(brentq(surplus, -40, 40)))


def level_shares(odds: Sequence[np.ndarray], verdicts: Sequence[np.ndarray] | None) -> list[float]:
    """The class's share at each level, from a sample's balanced log-odds and any known answers.

    It goes from frequent nouns down. Where scores say little, the level above decides.
    """
    shares: list[float] = []
    for level in reversed(range(len(odds))):
        prior = (shares[-1], 300) if shares else (PRIOR_SHARE, 2)
        if verdicts is not None:
            known = verdicts[level] >= 0
            share = match_share(odds[level][known], verdicts[level][known], *prior)
        else:
            share = estimate_share(odds[level], *prior)
            share = np.clip(share, shares[-1] / 1.7, shares[-1] * 1.2) if shares else share
        shares.append(share)
    return shares[::-1]


def log_odds(lines: np.ndarray, scores: np.ndarray, freq: np.ndarray) -> np.ndarray:
    """`lines` has a row for each level: log frequency, slope, intercept and share."""
    at, slope, intercept, share = lines.T
    x = np.log(freq)
    return np.interp(x, at, slope) * scores + np.interp(x, at, intercept + logit(share))
