"""Training the ranker on leaves that were taken out of WordNet."""

from collections.abc import Sequence

import numpy as np

from lexsem.taxonomy.features import Candidates
from lexsem.taxonomy.hierarchy import Hierarchy
from lexsem.taxonomy.ranker import Ranker

UNITS = 64, 32
# The branches, as shares of the hypernym's depth, and the weight of each level in the loss.
BRANCH_DEPTHS = 0.8, 0.6, 0.4
LEVEL_WEIGHTS = np.array([1, 1, 1, 1], np.float32)
BATCH, LEARNING_RATE, WEIGHT_DECAY = 32, 4e-3, 0.1


def outcomes(hierarchy: Hierarchy, synsets: np.ndarray, gold: Sequence[np.ndarray]) -> np.ndarray:
    """Terms x levels x candidates x outcomes: which are right, given the direct hypernyms.

    The first level asks for the very hypernym. The others ask only for its branch of the
    hierarchy, so that a near miss costs less than a wild one.
    """
    right = np.zeros((len(synsets), len(LEVEL_WEIGHTS), synsets.shape[1], 2), bool)
    paths = hierarchy.paths(synsets)
    for marks, candidates, path, hypernyms in zip(right, synsets, paths, gold, strict=True):
        above = np.concatenate([hierarchy.above(synset) for synset in hypernyms])
        marks[0, :, 0] = (candidates[:, None] == hypernyms).any(1)
        if not marks.any():
            depths = hierarchy.depth[candidates] * (candidates[:, None] == above).any(1)
            marks[0, :, 1] = depths == max(depths.max(), 1)
        shared = (path[..., None] == above).any(2).sum(1) * (candidates >= 0)
        depth = hierarchy.depth[hypernyms].max()
        for level, share in enumerate(BRANCH_DEPTHS, 1):
            marks[level] = marks[0] | (shared >= share * depth)[:, None]
    return right


def train_ranker(examples: Candidates, right: np.ndarray, epochs: int, seed: int = 0) -> Ranker:
    """AdamW on the log-probability of the right outcomes."""
    random = np.random.default_rng(seed)
    usable = np.flatnonzero(right[:, 0].any((1, 2)))
    sample = examples.pair_features[random.choice(usable, 500)].astype(np.float32)
    pair_mean, pair_scale = sample.mean((0, 1)), 1 / (sample.std((0, 1)) + 0.15)
    term_mean, term_scale = (
        examples.term_features.mean(0),
        1 / (examples.term_features.std(0) + 0.05),
    )

    def drawn(rows: int, columns: int, gain: float = 1) -> np.ndarray:
        return random.standard_normal((rows, columns), np.float32) * np.float32(gain * rows**-0.5)

    def for_raw_features(ranker: Ranker) -> Ranker:
        of_pair, of_term = (
            ranker.of_pair * pair_scale[:, None],
            ranker.of_term * term_scale[:, None],
        )
        bias = ranker.first_bias - pair_mean @ of_pair - term_mean @ of_term
        return ranker._replace(of_pair=of_pair, of_term=of_term, first_bias=bias)

    ranker = Ranker(
        drawn(len(pair_mean), UNITS[0]),
        drawn(len(term_mean), UNITS[0], 0.3),
        np.zeros(UNITS[0], np.float32),
        drawn(*UNITS),
        np.zeros(UNITS[1], np.float32),
        drawn(UNITS[1], 2),
        np.zeros(2, np.float32),
    )
    means, squares = ([np.zeros_like(weights) for weights in ranker] for _ in range(2))
    order = np.concatenate([random.permutation(usable) for _ in range(epochs)])
    steps = len(order) // BATCH
    for step in range(1, steps + 1):
        rows = order[(step - 1) * BATCH : step * BATCH]
        pairs = examples.pair_features[rows].astype(np.float32)
        batch = Candidates(examples.synsets[rows], pairs, examples.term_features[rows])
        raw = gradients(for_raw_features(ranker), batch, right[rows])
        scaled = raw._replace(
            of_pair=(raw.of_pair - np.outer(pair_mean, raw.first_bias)) * pair_scale[:, None],
            of_term=(raw.of_term - np.outer(term_mean, raw.first_bias)) * term_scale[:, None],
        )
        rate = LEARNING_RATE * min(step / 50, 1) * (1 - step / steps)
        for weights, gradient, mean, square in zip(ranker, scaled, means, squares, strict=True):
            mean += 0.1 * (gradient - mean) + 1e-12
            square += 0.01 * (gradient**2 - square) + 1e-12
            weights *= 1 - rate * WEIGHT_DECAY
            weights -= rate * (1 - 0.99**step) ** 0.5 * mean / np.sqrt(square)
    return for_raw_features(ranker)


def gradients(ranker: Ranker, batch: Candidates, right: np.ndarray) -> Ranker:
    """Of the sum over terms of -log(the probability of the right outcomes)."""
    first, second, probabilities = ranker.layers(batch)
    wanted = probabilities[:, None] * right
    wanted *= LEVEL_WEIGHTS[:, None, None] / wanted.sum((2, 3), keepdims=True)
    errors = (LEVEL_WEIGHTS.sum() * probabilities - wanted.sum(1)).reshape(-1, 2)
    second_errors = errors @ ranker.output.T * (second > 0)
    first_errors = second_errors @ ranker.second.T * (first > 0)
    by_term = first_errors.reshape(*batch.synsets.shape, -1).sum(1)
    return Ranker(
        batch.pair_features.reshape(len(first), -1).T @ first_errors,
        batch.term_features.T @ by_term,
        by_term.sum(0),
        first.T @ second_errors,
        second_errors.sum(0),
        second.T @ errors,
        errors.sum(0),
    )
