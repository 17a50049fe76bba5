"""Learn a tagger from tagged sentences, whether people or a stronger model tagged them."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from tqdm import tqdm

from lexsem.interning import Interner
from lexsem.tagging.decoder import EDGE, MEMORIES, memories, memory_masks
from lexsem.tagging.features import EXACT, FEATURES, FOLDED, FeatureIndex, describe
from lexsem.tagging.model import Model
from lexsem.tagging.network import Network, windows_of

STEP_TOKENS = 512
# Word dropout teaches the network to tag unseen words. A word seen n times is dropped with the
# probability alpha / (alpha + n).
WORD_DROPOUT_ALPHA = 4.0
VECTOR_DROPOUT = 0.15  # How often a dropped word also loses its pretrained vector.


@dataclass
class Examples:
    """Sentences of tagged tokens. A token has one or more tags, and their shares sum to one."""

    words: pa.Array  # large_string, one per token
    sentences: np.ndarray  # int64 offsets, from 0 to len(words)
    tag_names: list[str]
    tags: np.ndarray  # (token, k) indexes into tag_names, likeliest first
    shares: np.ndarray  # (token, k)


@dataclass
class Knowledge:
    """Vectors that say something of features, such as word vectors or an earlier model's rows."""

    keys: np.ndarray  # int64, distinct
    vectors: np.ndarray


def train(examples: Examples, knowledge: Knowledge, passes: list[np.ndarray]) -> Model:
    """Learn from the sentences whose numbers are in `passes`. Each pass is shuffled."""
    rng = np.random.default_rng(0)
    interner = Interner()
    interner.intern_strings(pa.array([""]))
    tokens = interner.intern_strings(examples.words)
    word_keys, _ = describe(interner.values().cast(pa.large_string()))
    keys, counts = _choose_features(word_keys, np.bincount(tokens), knowledge.keys)
    index = FeatureIndex(keys)
    features, unknown = index.rows(word_keys), len(keys)
    known = np.zeros((unknown + 1, knowledge.vectors.shape[1]), np.float32)
    known[index.rows(knowledge.keys)] = knowledge.vectors
    # A word's own two features come first, and can be dropped. The rest never are.
    known_of_word = known[features[:, EXACT]] + known[features[:, FOLDED]]
    known_of_spelling = np.zeros_like(known_of_word)
    for column in features.T[FOLDED + 1 :]:
        known_of_spelling += known[column]
    word_dropout = WORD_DROPOUT_ALPHA / (WORD_DROPOUT_ALPHA + counts[features[:, FOLDED]])
    word_dropout[EDGE] = 0

    tag_count = len(examples.tag_names)
    best = np.ascontiguousarray(examples.tags[:, 0], np.uint8)
    remembered = memories(best, examples.sentences, memory_masks(examples.tag_names))
    remembered = remembered.view(np.uint8).reshape(-1, 8)[:, :MEMORIES]
    order = np.concatenate([rng.permutation(numbers) for numbers in passes])
    lengths = np.diff(examples.sentences)
    steps = np.split(order, np.flatnonzero(np.diff(np.cumsum(lengths[order]) // STEP_TOKENS)) + 1)

    network = Network(tag_count, unknown, known.shape[1], rng)
    for step, chosen in enumerate(tqdm(steps, "Training", unit="step", disable=None)):
        sizes = lengths[chosen]
        at = np.repeat(examples.sentences[chosen + 1] - np.cumsum(sizes), sizes)
        at += np.arange(len(at))
        words = np.append(tokens[at], EDGE)
        chance = rng.random(len(words)) / np.maximum(word_dropout[words], 1e-9)
        shown, shown_known = features[words], known_of_word[words]
        shown[chance < 1, : FOLDED + 1] = unknown
        shown_known[chance < VECTOR_DROPOUT] = 0
        targets = np.zeros((len(at), tag_count), np.float32)
        for tags, shares in zip(examples.tags[at].T, examples.shares[at].T, strict=True):
            targets[np.arange(len(at)), tags] += shares
        network.train_step(
            shown,
            shown_known + known_of_spelling[words],
            windows_of(sizes),
            remembered[at],
            targets,
            1 - step / len(steps),
        )
    return network.quantised(examples.tag_names, keys, known, features[rng.choice(tokens, 10_000)])


def _choose_features(
    word_keys: np.ndarray, word_counts: np.ndarray, known_keys: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The sorted keys worth a row, and how many tokens have each. A last count is for the rest."""
    least = 1 + int(word_counts.sum() ** 0.5 / 600)  # 1 for a treebank, 3 for millions of tokens
    word_counts[EDGE] = 2 * least
    keys, places = np.unique(np.append(word_keys, known_keys), return_inverse=True)
    seen, known = places[: word_keys.size].reshape(word_keys.shape), places[word_keys.size :]
    counts = np.bincount(seen.ravel(), np.repeat(word_counts, FEATURES), len(keys))
    kept = counts >= least
    kept[seen[:, EXACT]] = word_counts >= 2 * least - 1
    kept[known] = True
    return keys[kept], np.append(counts[kept], 0)
