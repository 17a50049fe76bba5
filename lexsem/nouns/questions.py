"""Which entries to ask the user about, and what a random sample of answers says of precision.

Most questions are about frequent entries near the end of the class, where an answer teaches most.
Every fifth is about a found member, in an order that follows from its spelling alone. Those answers
are a random sample, whoever asked and in whatever file they came back.
"""

import zlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
from scipy.special import betaincinv

from lexsem.nouns.assessment import find_labels
from lexsem.nouns.entries import MIN_EVIDENCE
from lexsem.nouns.labels import ClassLabels
from lexsem.nouns.records import Precision

SAMPLE_EVERY = 5
MIN_SAMPLE = 10
MIN_ANSWERED = 0.5  # of the sample's first entries, for them to count: a user may skip some


@dataclass
class ClassState:
    """One class over all entries."""

    nouns: pa.Array
    freq: np.ndarray
    probability: np.ndarray
    labels: ClassLabels

    @cached_property
    def own(self) -> np.ndarray:
        """Each entry's label by the user: 1, 0, or -1 for none."""
        own = np.full(len(self.freq), -1, np.int8)
        places, member = find_labels(self.nouns, self.labels.own)
        own[places] = member
        return own

    @cached_property
    def member(self) -> np.ndarray:
        return np.where(self.own >= 0, self.own, self.probability >= 0.5) > 0

    def questions(self, count: int, skipped: np.ndarray | None = None) -> list[int]:
        """Rows, the most useful first."""
        is_open = (self.own < 0) & self._askable
        if skipped is not None:
            is_open[skipped] = False
        rows, p = np.flatnonzero(is_open), self.probability
        worth = np.minimum(p, 1 - p)[rows] * np.log1p(self.freq[rows])
        doubtful = iter(rows[np.argsort(-worth, kind="stable")[: 2 * count]].tolist())
        sample = iter(self._sample[is_open[self._sample]].tolist())
        chosen: list[int] = []
        for turn in range(len(self.labels.judged) + 1, len(self.labels.judged) + 1 + count):
            for source in (sample, doubtful) if turn % SAMPLE_EVERY == 0 else (doubtful,):
                if (row := next((row for row in source if row not in chosen), None)) is not None:
                    chosen.append(row)
                    break
        return chosen

    def precision(self) -> Precision | None:
        """With a 95% interval, by Jeffreys' prior."""
        answers = self.own[self._sample]
        answered = np.cumsum(answers >= 0) >= MIN_ANSWERED * np.arange(1, len(answers) + 1)
        answers = answers[: np.flatnonzero(np.append(True, answered))[-1]]
        right, judged = int(np.sum(answers == 1)), int(np.sum(answers >= 0))
        if judged < MIN_SAMPLE:
            return None
        low, high = betaincinv(right + 0.5, judged - right + 0.5, [0.025, 0.975]).tolist()
        low, high = low if right else 0.0, high if right < judged else 1.0
        return Precision(estimate=right / judged, low=low, high=high, judged=judged)

    @cached_property
    def _askable(self) -> np.ndarray:
        """Frequent entries, which have lines enough to judge by; in a tiny corpus, all."""
        frequent = self.freq >= MIN_EVIDENCE
        return frequent if frequent.sum() >= 100 else np.ones(len(frequent), bool)

    @cached_property
    def _sample(self) -> np.ndarray:
        """The members that the model finds, shuffled. A judged entry has its held-out probability,
        so its own answer does not decide whether it is among them."""
        found = (self.probability >= 0.5) & self._askable
        found[find_labels(self.nouns, self.labels.seeds)[0]] = False
        rows = np.flatnonzero(found)
        keys = [zlib.crc32(noun.encode()) for noun in self.nouns.take(rows).to_pylist()]
        return rows[np.argsort(keys, kind="stable")]
