"""Scores from a balanced list of frequent nouns -> probabilities for a whole vocabulary.

Two things differ there: most nouns are rare, and most are not members. So the score's worth is
measured at several frequencies, on held-out nouns whose counts are thinned, and the class's real
share is counted in WordNet, or else estimated from the vocabulary's scores
(Saerens, Latinne and Decaestecker 2002).
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, logit

from lexsem.learn.calibration import fit_sigmoid

LEVELS = (1, 3, 10, 30, 100, 10**8)
FLOORS = (1, 2, 6, 18, 55, 175)  # the least frequency that is nearest to each level
DEFAULT_SHARE = 0.05
MIN_SAMPLE = 300  # nouns, to estimate a share from
ROUNDS = 4
NATURAL_AUC = 0.92  # about how far random members of a class stand out
SHRINKAGE = 0.5  # in tokens: a rare "noun" may be a name, a typo or a tagging error


@dataclass
class Level:
    """Held-out scores of nouns that were thinned to one frequency."""

    tokens: int
    members: np.ndarray
    non_members: np.ndarray
    unlabelled: np.ndarray  # random nouns, where non-members are too few


@dataclass
class ScoredSample:
    """A sample of the corpus's nouns from each level."""

    scores: np.ndarray
    freq: np.ndarray
    verdicts: np.ndarray | None  # WordNet's: 1, 0, or -1 for a word that it lacks


class Curve(NamedTuple):
    """Each field has a value for each level."""

    log_freq: np.ndarray
    slope: np.ndarray
    intercept: np.ndarray  # for a balanced list
    share: np.ndarray
    unlabelled: np.ndarray  # added to the log-odds of nouns that nobody labelled

    def odds(self, scores: np.ndarray, freq: np.ndarray) -> np.ndarray:
        slope, shift = self.slope, self.intercept + logit(self.share)
        return self._at(freq, slope) * scores + self._at(freq, shift)

    def probability(
        self, scores: np.ndarray, freq: np.ndarray, labelled: np.ndarray | bool
    ) -> np.ndarray:
        odds = self.odds(scores, freq) + np.where(labelled, 0, self._at(freq, self.unlabelled))
        return expit(odds) * freq / (freq + SHRINKAGE)

    def _at(self, freq: np.ndarray, values: np.ndarray) -> np.ndarray:
        return np.interp(np.log(freq), self.log_freq, values)


def level_of(freq: np.ndarray) -> np.ndarray:
    return np.digitize(freq, FLOORS) - 1


def calibrate(levels: Sequence[Level], sample: ScoredSample, share: float | None) -> Curve:
    """`share` overrules WordNet's and the estimate."""
    nearest = level_of(sample.freq)
    # Each level stands at its nouns' mean frequency, or at its floor if it has none.
    sums = np.bincount(nearest, np.log(sample.freq), len(LEVELS)) + np.log(FLOORS)
    log_freq = sums / (np.bincount(nearest, minlength=len(LEVELS)) + 1)
    weights = [np.ones(len(level.unlabelled)) for level in levels]
    # Some unlabelled nouns are members. Each round weighs them by their chance of being none.
    for _ in range(ROUNDS if any(map(len, weights)) else 1):
        slope, intercept = np.array(list(map(_line, levels, weights))).T
        curve = Curve(log_freq, slope, intercept, np.full(len(LEVELS), 0.5), np.zeros(len(LEVELS)))
        odds = curve.odds(sample.scores, sample.freq)
        curve.share[:] = share or _level_shares(odds, nearest, sample.verdicts)
        pairs = zip(levels, np.exp(log_freq), strict=True)
        weights = [expit(-curve.odds(level.unlabelled, freq)) for level, freq in pairs]
    return curve


def _line(level: Level, unlabelled_weights: np.ndarray) -> tuple[float, float]:
    """Log-odds for a balanced list."""
    scores = np.concatenate([level.members, level.non_members, level.unlabelled])
    others = np.append(np.ones(len(level.non_members)), unlabelled_weights)
    weights = np.append(np.full(len(level.members), others.sum() / len(level.members)), others)
    return fit_sigmoid(scores, np.arange(len(scores)) < len(level.members), weights)


def less_typical(levels: Sequence[Level], random: np.random.Generator) -> list[Level]:
    """People list a class's best examples, and by those "steak" is a doubtful food.

    Other members have other senses too. So some of each listed member's tokens are swapped for a
    non-member's, until the members stand out no more than a natural class does.
    """

    def mixed(level: Level, least: float) -> Level:
        own, tokens = np.tile(level.members, 10), min(level.tokens, 1000)
        kept = random.binomial(tokens, random.uniform(least, 1, len(own)).clip(0)) / tokens
        others = random.choice(np.append(level.non_members, level.unlabelled), len(own))
        return replace(level, members=kept * own + (1 - kept) * others)

    others = np.sort(np.append(levels[-1].non_members, levels[-1].unlabelled))
    for least in np.linspace(1, -0.3, 27):
        if others.searchsorted(mixed(levels[-1], least).members).mean() <= NATURAL_AUC * len(
            others
        ):
            break
    return [mixed(level, least) for level in levels]


def estimate_share(odds: np.ndarray, prior: float, strength: float) -> float:
    """The likeliest share of members, given balanced log-odds and a prior worth so many nouns."""

    def surplus(shift: float) -> float:
        share = expit(shift)
        return np.sum(expit(odds + shift) - share) + strength * (prior - share)

    return float(expit(brentq(surplus, -60, 60)))


def match_share(odds: np.ndarray, member: np.ndarray, prior: float, strength: float) -> float:
    """The share at which the probabilities of these nouns add up to their number of members."""

    def surplus(shift: float) -> float:
        return np.sum(expit(odds + shift) - member) + strength * (expit(shift) - prior)

    return float(expit(brentq(surplus, -60, 60)))


def _level_shares(odds: np.ndarray, levels: np.ndarray, verdicts: np.ndarray | None) -> list[float]:
    """From frequent nouns down. Where nouns are few or scores say little, those above decide."""

    def share(chosen: np.ndarray, prior: float, strength: float) -> float:
        if verdicts is None:
            return estimate_share(odds[chosen], prior, strength)
        chosen = chosen & (verdicts >= 0)
        return match_share(odds[chosen], verdicts[chosen], prior, strength)

    shares = [share(levels >= np.sort(levels)[-MIN_SAMPLE:][0], DEFAULT_SHARE, 2)]
    for level in reversed(range(len(LEVELS))):
        above = shares[-1]
        found = share(levels == level, above, MIN_SAMPLE)
        shares.append(float(np.clip(found, above / 1.7, above)) if verdicts is None else found)
    return shares[:0:-1]


def allow_for_labels(
    curve: Curve, sample: ScoredSample, nouns: np.ndarray, freq: np.ndarray, member: np.ndarray
) -> Curve:
    """A list may hold most of a small class's frequent members, which leaves few to be found.

    `nouns` is the size of each level, and `freq` and `member` are of the labelled nouns.
    """

    def totals(freq: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        return np.bincount(level_of(freq), weights, len(LEVELS))

    found = totals(sample.freq, expit(curve.odds(sample.scores, sample.freq)))
    inside = found * nouns / np.maximum(totals(sample.freq), 1)
    members_left, others_left = (
        np.maximum(1 - totals(freq[side]) / np.maximum(size, 1), 0.25)
        for side, size in ((member, inside), (~member, nouns - inside))
    )
    return curve._replace(unlabelled=np.log(members_left / others_left))
