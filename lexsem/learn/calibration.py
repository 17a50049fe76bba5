"""Scores to probabilities (Platt 1999)."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit


def fit_sigmoid(
    scores: np.ndarray, member: np.ndarray, weights: np.ndarray | None = None
) -> tuple[float, float]:
    """The slope and intercept that make log-odds of scores, with Platt's softened targets."""
    inside, outside = np.count_nonzero(member), np.count_nonzero(~member)
    targets = np.where(member, (inside + 1) / (inside + 2), 1 / (outside + 2))
    shares = np.full(len(member), 1 / len(member)) if weights is None else weights / weights.sum()
    x = np.column_stack([scores, np.ones(len(scores))])

    def loss(line: np.ndarray) -> tuple[float, np.ndarray]:
        odds = x @ line
        gradient = (shares * (expit(odds) - targets)) @ x
        return shares @ ((1 - targets) * odds - log_expit(odds)), gradient

    line = minimize(loss, [1.0, 0.0], jac=True, bounds=[(0.01, None), (None, None)]).x
    return float(line[0]), float(line[1])
