"""From the ranker's probabilities to answers: when unsure, a more general synset."""

from dataclasses import dataclass

import numpy as np

from lexsem.taxonomy.hierarchy import Hierarchy, best_of_rows, rows_of, sparse

# The first answer has the highest expected gain. It gains its Wu-Palmer similarity to the true
# hypernym, and these amounts for being that hypernym, and for being true of the term at all.
GAIN_IF_DIRECT, GAIN_IF_TRUE = 0.1, 0.15
_OPTIONS = 48


@dataclass
class Answers:
    """Terms x answers, the best first. The synset is -1 where a term has no more."""

    synsets: np.ndarray
    probabilities: np.ndarray  # that the term is a kind of the synset
    direct: np.ndarray  # that the synset is its direct hypernym


def decide(hierarchy: Hierarchy, synsets: np.ndarray, outcomes: np.ndarray, top: int) -> Answers:
    """After the first answer come the likeliest direct hypernyms."""
    size, terms = len(synsets), np.arange(len(synsets))[:, None]
    rows, shape = np.repeat(terms, synsets.shape[1]), (size, len(hierarchy.depth))
    shares = outcomes.sum(2)
    direct = sparse(rows, synsets.ravel(), outcomes[..., 0].ravel(), *shape)
    true = sparse(rows, synsets.ravel(), shares.ravel(), *shape) @ hierarchy.ancestors
    options = best_of_rows(true, _OPTIONS)

    def of(matrix, chosen):
        found = matrix[np.repeat(terms, chosen.shape[1]), chosen.ravel()].reshape(chosen.shape)
        return np.where(chosen >= 0, found, 0)

    likely = np.argsort(-shares)[:, :_OPTIONS]
    gains = wu_palmer(hierarchy, options, synsets[terms, likely]) @ shares[terms, likely, None]
    gains = gains[..., 0] + GAIN_IF_DIRECT * of(direct, options) + GAIN_IF_TRUE * of(true, options)
    first = options[terms, np.where(options >= 0, gains, -1).argmax(1)[:, None]]
    direct_but_first = direct.copy()
    direct_but_first.data[direct.indices == first[rows_of(direct), 0]] = 0
    direct_but_first.eliminate_zeros()
    chosen = np.hstack([first, best_of_rows(direct_but_first, top - 1)])
    return Answers(chosen, of(true, chosen).clip(0, 1), of(direct, chosen))


def wu_palmer(hierarchy: Hierarchy, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """For each row, the similarity of each of its first synsets to each of its second."""
    shared = np.zeros((*first.shape, second.shape[1]), np.int8)
    paths = (np.moveaxis(hierarchy.paths(synsets), 2, 0) for synsets in (first, second))
    for left, right in zip(*paths, strict=False):
        shared += np.where(left < 0, -2, left)[:, :, None] == right[:, None, :]
    depths = hierarchy.depth[first][:, :, None] + hierarchy.depth[second][:, None, :]
    return np.divide(2 * shared, depths, dtype=np.float32)
