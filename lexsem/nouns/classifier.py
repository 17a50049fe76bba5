"""A class's classifier: a weight for each feature, in log-odds."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.special import expit

from lexsem.nouns.entries import DIGITS, MIN_EVIDENCE
from lexsem.nouns.features.blocks import SOURCE_OF, Features, Weights, sources_of
from lexsem.nouns.records import WORDNET

# This over an entry's frequency is taken off its log-odds: a rare "noun" may be a tagging error.
RARITY_PENALTY = 1.0
# Noise draws a rare member's score towards the average, so that is multiplied by 1 + GAIN / tokens.
GAIN, GAIN_FLOOR = 1.5, 6


@dataclass
class NounClassifier:
    name: str
    weights: Weights
    centres: np.ndarray  # by source, the score of an average reference entry
    bias: float
    # Training entries score as if they had been left out: noun, freq, and what that changes.
    held_out: pa.Table
    # Some labelled members and their word vectors, to say which of them an entry is like.
    members: list[str]
    member_vectors: np.ndarray

    @property
    def sources(self) -> list[str]:
        return sources_of(self.weights)

    def by_source(self, features: Features) -> np.ndarray:
        """Entries x sources: what each adds to the log-odds of an average entry."""
        gain = 1 + GAIN / np.maximum(features.freq, GAIN_FLOOR)
        return (source_scores(features, self.weights) - self.centres) * gain[:, None]

    def evidence(self, features: Features, by_source: np.ndarray) -> dict[str, np.ndarray]:
        """The same by name. WordNet says nothing of an entry that it lacks."""
        found = dict(zip(self.sources, by_source.T.astype(float), strict=True))
        if WORDNET in found:
            found[WORDNET] *= np.diff(features.blocks["senses"].indptr) > 0
        return found

    def log_odds(self, features: Features, by_source: np.ndarray | None = None) -> np.ndarray:
        by_source = self.by_source(features) if by_source is None else by_source
        odds = by_source.sum(1, dtype=np.float64) + self.bias - RARITY_PENALTY / features.freq
        at = pc.index_in(features.nouns, self.held_out["noun"].combine_chunks())
        rows, known = np.flatnonzero(at.is_valid()), self.held_out.take(at.drop_null())
        # With another frequency, it is an entry of another corpus, which training did not see.
        same = known["freq"].to_numpy() == features.freq[rows]
        odds[rows[same]] += known["change"].to_numpy()[same]
        return odds


def source_scores(features: Features, weights: Weights) -> np.ndarray:
    sources = sources_of(weights)
    scores = np.zeros((len(sources), len(features)), np.float32)
    for name, block_weights in weights.items():
        scores[sources.index(SOURCE_OF[name])] += features.times(name, block_weights)
    return scores.T


def is_doubtful(freq: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Entries with too little evidence for a yes: rare ones that general English lacks."""
    return (freq < MIN_EVIDENCE) & ~known


def probabilities(odds: np.ndarray, freq: np.ndarray, known: np.ndarray) -> np.ndarray:
    return as_written(expit(odds) * np.where(is_doubtful(freq, known), 0.4999, 1))


def as_written(probability: np.ndarray) -> np.ndarray:
    """Rounded as the TSV shows it, so that an edited decision can be told from the model's.

    None lies just under one half, where a spreadsheet would round it up.
    """
    rounded = np.round(probability, DIGITS)
    return np.where(probability < 0.5, np.minimum(rounded, 0.4999), rounded)
