"""From the ranker's probabilities to answers: when unsure, a more general synset."""

from dataclasses import dataclass

import numpy as np

from lexsem.taxonomy.hierarchy import Hierarchy
from lexsem.taxonomy.matrices import best_of_rows, from_rows, rows_of, values_at

# The first answer has the highest expected gain. It gains its Wu-Palmer similarity to the true
# hypernym, and these amounts for being that hypernym, and for being true of the term at all.
GAIN_IF_DIRECT, GAIN_IF_TRUE = 0.1, 0.1
_OPTIONS = 48


@dataclass
class Answers:
    """Terms x answers, the best first. The synset is -1 where a term has no more."""

    synsets: np.ndarray
    probabilities: np.ndarray  # that the term is a kind of the synset
    direct: np.ndarray  # that the synset is its direct hypernym


def decide(hierarchy: Hierarchy, synsets: np.ndarray, outcomes: np.ndarray, top: int) -> Answers:
    """After the first answer come the likeliest direct hypernyms."""
    terms, width = np.arange(len(synsets))[:, None], len(hierarchy.depth)
    weights = outcomes.sum(2)
    direct = from_rows(synsets, outcomes[..., 0], width)
    true = from_rows(synsets, weights, width) @ hierarchy.ancestors
    options, likely = best_of_rows(true, _OPTIONS), np.argsort(-weights)[:, :_OPTIONS]
    similarities = hierarchy.wu_palmer(options, synsets[terms, likely])
    gains = (similarities @ weights[terms, likely, None])[..., 0]
    gains += GAIN_IF_DIRECT * values_at(direct, options) + GAIN_IF_TRUE * values_at(true, options)
    first = options[terms, np.where(options >= 0, gains, -1).argmax(1)[:, None]]
    others = direct.copy()
    others.data[others.indices == first[rows_of(others), 0]] = 0
    others.eliminate_zeros()
    chosen = np.hstack([first, best_of_rows(others, min(top, synsets.shape[1]) - 1)])
    return Answers(chosen, values_at(true, chosen).clip(0, 1), values_at(direct, chosen))
