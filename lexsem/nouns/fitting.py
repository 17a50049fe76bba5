"""From a class's labels to its classifier, on features that are kept.

Ridge regression ranks the entries. Where the class ends follows from WordNet, if that defines it,
or else from how its seeds score when each is left out.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from scipy.special import expit

from lexsem.errors import LexsemError
from lexsem.nouns import calibration
from lexsem.nouns.classes import MAIN_SENSES
from lexsem.nouns.classifier import NounClassifier, is_doubtful, source_scores
from lexsem.nouns.features.blocks import Features, Weights
from lexsem.nouns.features.kept import EntryFeatures
from lexsem.nouns.labels import ClassLabels
from lexsem.nouns.ridge import LabelledRidge, Regression
from lexsem.wordnet import load_wordnet

MAX_LABELS = 15_000
SHOWN_MEMBERS = 300  # labelled members that a cue may liken an entry to
# A broad class has many members in the background, where they would teach that members are none.
# So a second fit gives the likely ones a target of up to this; half of it in a class of that share.
LIKELY_TARGET, BROAD_SHARE = 0.85, 0.015
# In a class that WordNet defines, senses inside it add this to the log-odds, and senses outside it
# take this off. It cannot be learnt from labels that follow those same senses.
SENSE_LOG_ODDS = 2.5


class Ranking(NamedTuple):
    regression: Regression
    scores: np.ndarray  # of the reference entries
    trained: np.ndarray  # the rows of the labelled entries and of the background
    changes: np.ndarray  # for each of those, its held-out score less its fitted one


@dataclass
class Fit:
    classifier: NounClassifier
    log_odds: np.ndarray  # of every entry
    held_out_ranks: list[int]  # of the user's members, among the reference entries

    def shifted(self, shift: float) -> "Fit":
        classifier = replace(self.classifier, bias=self.classifier.bias + shift)
        return replace(self, classifier=classifier, log_odds=self.log_odds + shift)


class ClassTrainer:
    """Trains one class. It keeps what stays the same while the user judges entries."""

    def __init__(
        self,
        features: EntryFeatures,
        labels: ClassLabels,
        share: float | None = None,
        estimate_share: bool = False,
    ) -> None:
        self.features, self.labels, self.given_share = features, labels, share
        # How many of each reference entry's uses WordNet puts in the class; NaN if it cannot say.
        self.in_wordnet = np.full(len(features.reference), np.nan)
        if labels.drawn:
            self.in_wordnet = labels.definition.shares(load_wordnet(), features.reference_nouns)
        listed = self.in_wordnet[self.in_wordnet >= 0] >= MAIN_SENSES
        self.follows_wordnet = calibration.has_both(listed) and not estimate_share
        self.share_from = "you" if share else "WordNet" if self.follows_wordnet else "estimate"
        self.initial = self._fit(labels.initial if any(labels.initial.values()) else labels.all)
        if share:
            odds = self.initial.log_odds[: len(features.reference)]
            self.initial = self.initial.shifted(calibration.shift_to_share(odds, share))

    def train(self, judged: Mapping[str, bool]) -> Fit:
        """Judgements change the order of the entries through a new regression. They change the
        size of the class through the first one, so that an answer of yes can only add to it."""
        if not judged:
            return self.initial
        features, odds, shift = self.features, self.initial.log_odds, 0.0
        if not self.given_share:
            member = np.array(list(judged.values()))
            shift = calibration.shift_by_answers(odds[features.rows(list(judged))], member)
        is_open = ~is_doubtful(features.freq, features.known)
        is_open[features.rows([*self.labels.seeds, *judged])] = False
        fit = self._fit(self.labels.initial | dict(judged))
        size = int(np.sum(odds[is_open] + shift >= 0))
        return fit.shifted(calibration.shift_to_size(fit.log_odds[is_open], size))

    def share(self, fit: Fit) -> float:
        """Of members among the reference entries."""
        return float(expit(fit.log_odds[: len(self.features.reference)]).mean())

    def _fit(self, labels: Mapping[str, bool]) -> Fit:
        if len(labels) > MAX_LABELS:
            raise LexsemError(
                f"{self.labels.name} has {len(labels):,} labelled nouns, and the default method"
                f" takes {MAX_LABELS:,}. Use a sample: a few thousand are plenty."
            )
        features, member = self.features, np.array(list(labels.values()), bool)
        rows = features.rows(list(labels))
        background = features.background(wordnet=not self.labels.drawn).without(rows)
        ridge = LabelledRidge(background, features[rows], member)
        first = last = self._rank(ridge, rows, np.nan_to_num(self.in_wordnet[background.rows]))
        members = first.regression.held_out[: len(rows)][member]
        size = calibration.class_size(first.scores, members, rows[member])
        if not self.labels.drawn:
            last = self._rank(ridge, rows, _likely_members(first.scores, size)[background.rows])
        if self.follows_wordnet:
            listed = self.in_wordnet >= 0
            inside = self.in_wordnet[listed] >= MAIN_SENSES
            line = calibration.fitted_line(last.scores[listed], inside)
        else:
            line = calibration.line_at_size(last.scores, size)
        classifier = self._classifier(ridge, last, line)
        odds = np.concatenate([classifier.log_odds(part) for part in features.parts])
        is_own = np.array([noun not in self.labels.drawn for noun in labels])[member]
        ranks = len(first.scores) + 1 - np.sort(first.scores).searchsorted(members[is_own] + 1e-5)
        return Fit(classifier, odds, sorted(ranks.tolist()))

    def _rank(self, ridge: LabelledRidge, rows: np.ndarray, others: np.ndarray) -> Ranking:
        """A training entry's own target pulls its score, so it gets its held-out score instead."""
        weights, bias, held_out = regression = ridge.fit(others)
        scores, random = (
            source_scores(self.features.reference, weights).sum(1),
            ridge.background.rows,
        )
        fitted = np.append(source_scores(ridge.examples, weights).sum(1), scores[random]) + bias
        kept = np.append(np.ones(len(rows), bool), ~np.isin(random, rows))
        trained, changes = np.append(rows, random)[kept], (held_out - fitted)[kept]
        scores[trained[trained < len(scores)]] += changes[trained < len(scores)]
        return Ranking(regression, scores + bias, trained, changes)

    def _classifier(
        self, ridge: LabelledRidge, ranking: Ranking, line: calibration.Line
    ) -> NounClassifier:
        features, regression = self.features, ranking.regression
        weights = {name: np.float32(line.slope) * each for name, each in regression.weights.items()}
        weights |= self._sense_weights()
        centres = source_scores(ridge.background.features, weights).mean(0)
        shown = ridge.examples[np.flatnonzero(ridge.targets)[::-1][:SHOWN_MEMBERS]]
        trained = {
            "noun": features.nouns.take(ranking.trained),
            "freq": features.freq[ranking.trained],
        }
        return NounClassifier(
            self.labels.name,
            weights,
            centres,
            line.log_odds(regression.bias) + float(centres.sum()),
            pa.table(trained | {"change": line.slope * ranking.changes}),
            shown.nouns.to_pylist(),
            _word_vectors(shown),
        )

    def _sense_weights(self) -> Weights:
        if not (self.labels.drawn and "senses" in self.features.reference.blocks):
            return {}
        wordnet = load_wordnet()
        inside = self.labels.definition.synsets(wordnet)
        # A name is in a class if what it is an instance of is.
        inside |= wordnet.links("instance_hypernym").matrix(len(wordnet)) @ inside.astype("f") > 0
        return {"senses": np.where(inside, SENSE_LOG_ODDS, -SENSE_LOG_ODDS).astype(np.float32)}


def _likely_members(scores: np.ndarray, size: int) -> np.ndarray:
    """Targets that fall off with rank, to half at the end of the class."""
    ranks, share = np.argsort(np.argsort(-scores)) + 0.5, size / len(scores)
    return share / (share + BROAD_SHARE) / (1 + (ranks / max(size, 1)) ** 3) * LIKELY_TARGET


def _word_vectors(features: Features) -> np.ndarray:
    if "knowledge" not in features.blocks:
        return np.zeros((len(features), 0), np.float32)
    return features.values("knowledge")
