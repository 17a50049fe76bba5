"""From scores to log-odds: where a class ends, and how sharply."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from lexsem.learn.calibration import fit_sigmoid

# Seeds say little of a class's size, so these were chosen on the classes of `benchmarks/seeds.py`.
SIZE_FACTOR = 0.65
# People list a class's commonest members, which are its clearest too. So the size is divided by
# this power of the seeds' typical place among the entries by frequency, as a fraction.
FREQUENCY_POWER = 0.45
TOP = 0.001  # the share of the entries whose scores show how high a class's best members go
# Between these fractions of the seeds' mean score lies the gap below a class that stands apart.
GAP, GAP_RATIO = (0.45, 0.65), 1.3
MAX_SHARE = 0.3
SHARPNESS = 6.0  # the log-odds rise by this from the median entry to the end of the class
# Answers move all log-odds by one amount, with this standard deviation beforehand and this limit.
SHIFT_DEVIATION, MAX_SHIFT = 0.6, 3.0
MIN_EXAMPLES = 10  # of members and of non-members, to fit a line on


class Line(NamedTuple):
    slope: float
    intercept: float

    def log_odds(self, score: float) -> float:
        return self.slope * score + self.intercept


def class_size(scores: np.ndarray, members: np.ndarray, rows: np.ndarray) -> int:
    """How many of these entries, the most frequent first, are in a class.

    `members` are the held-out scores of a few of its members, and `rows` their places. Two counts
    are averaged: the entries above those members' mean, and those above half of the top scores.
    """
    entries, members = scores - np.median(scores), members - np.median(scores)
    top = float(np.quantile(entries, 1 - TOP))
    mean = float(members.mean()) if len(members) > 1 else top / 2
    below, above, middle = (np.sum(entries > at * mean) for at in (*GAP, sum(GAP) / 2))
    most = MAX_SHARE * len(scores) + len(members)  # In a small corpus the seeds alone are many.
    if above and below <= GAP_RATIO * above and middle <= most:
        return int(middle)
    size = np.sqrt((np.sum(entries > mean) + 1) * np.sum(entries > top / 2))
    place = np.exp(np.log(np.clip(rows / len(scores), 0, 1) + 0.0025).mean())
    return int(min(SIZE_FACTOR * size / place**FREQUENCY_POWER, most))


def line_at_size(scores: np.ndarray, size: int) -> Line:
    """It crosses zero just below the best `size` of the scores."""
    end = -shift_to_size(scores, size) if size else float(scores.max()) + float(scores.std())
    slope = SHARPNESS / max(end - float(np.median(scores)), 0.5 * float(scores.std()), 1e-6)
    return Line(slope, -slope * end)


def has_both(member: np.ndarray) -> bool:
    return bool(min(member.sum(), (~member).sum()) >= MIN_EXAMPLES)


def fitted_line(scores: np.ndarray, member: np.ndarray) -> Line:
    """From a natural sample of entries."""
    deviation = float(scores.std())
    slope, intercept = fit_sigmoid(scores / deviation, member)
    return Line(slope / deviation, intercept)


def shift_by_answers(log_odds: np.ndarray, member: np.ndarray) -> float:
    """The likeliest shift, given answers that the log-odds were made without.

    Every yes raises it and every no lowers it.
    """

    def gradient(shift: float) -> float:
        return float(np.sum(member - expit(log_odds + shift))) - shift / SHIFT_DEVIATION**2

    reach = len(member) * SHIFT_DEVIATION**2 + 1
    return float(np.clip(brentq(gradient, -reach, reach), -MAX_SHIFT, MAX_SHIFT))


def shift_to_share(log_odds: np.ndarray, share: float) -> float:
    """The shift after which the probabilities average `share`."""
    reach = float(np.abs(log_odds).max()) + 50
    return float(brentq(lambda shift: expit(log_odds + shift).mean() - share, -reach, reach))


def shift_to_size(log_odds: np.ndarray, size: int) -> float:
    """The shift after which `size` of the log-odds are positive."""
    if not len(log_odds):
        return 0.0
    ordered = np.sort(log_odds)[::-1]
    edges = np.concatenate([[ordered[0] + 1], ordered, [ordered[-1] - 1]])
    return -float(edges[size] + edges[size + 1]) / 2 + 1e-9
