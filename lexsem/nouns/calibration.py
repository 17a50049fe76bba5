"""From scores to log-odds: where a class ends, and how sharply."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from lexsem.learn.calibration import fit_sigmoid

# Seeds say little of a class's size, so these were chosen on the classes of `benchmarks/seeds.py`.
# Scores are in deviations above the median entry. A class ends at FRACTION of its held-out seeds'
# mean score, plus MARGIN.
FRACTION, MARGIN = 0.75, 1.2
TYPICAL_SEED = 7.0  # the score of one seed more, which steadies the mean of a few
GAP, GAP_RATIO = (0.45, 0.65), 1.3
LOWEST_END = 2.0
SHARPNESS = 6.0  # the log-odds rise by this from the median entry to the end of the class
# Answers move all log-odds by one amount, with this standard deviation beforehand and this limit.
SHIFT_DEVIATION, MAX_SHIFT = 0.6, 3.0
MIN_EXAMPLES = 10  # of members and of non-members, to fit a line on
_MAD_TO_DEVIATION = 1.4826


class Line(NamedTuple):
    slope: float
    intercept: float

    def log_odds(self, score: float) -> float:
        return self.slope * score + self.intercept


def line_from_seeds(scores: np.ndarray, members: np.ndarray) -> Line:
    """From the scores of all entries, and those of a few members that were held out."""
    median = float(np.median(scores))
    deviation = max(_MAD_TO_DEVIATION * float(np.median(np.abs(scores - median))), 1e-6)
    entries = (scores - median) / deviation
    seeds = (members - median) / deviation if len(members) > 1 else members[:0]
    mean = float(np.append(seeds, TYPICAL_SEED).mean())
    # Where few entries lie halfway to the seeds, the class stands apart, and ends in that gap.
    below, above = (np.sum(entries > fraction * mean) for fraction in GAP)
    end = sum(GAP) / 2 * mean if below <= GAP_RATIO * above else FRACTION * mean + MARGIN
    end = max(end, LOWEST_END)
    slope = SHARPNESS / (end * deviation)
    return Line(slope, -SHARPNESS - slope * median)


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
