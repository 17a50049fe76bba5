"""A trained tagger's weights, and the rows that they give each word."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import xxhash

from lexsem.kernels import kernel
from lexsem.store import artefacts
from lexsem.tagging.decoder import HIDDEN, WINDOW, decode, memory_masks
from lexsem.tagging.features import FEATURES, NO_COMMON_NOUN, ONLY_SYMBOL, FeatureIndex, describe

KIND = artefacts.Kind("tagger-model", 2, "lexsem train-tagger")
PACKAGED = Path(__file__).parent / "data"

EMBEDDING = 56
MAX_TAGS = 64  # A word's candidates are the bits of one integer.
_ARRAYS = ("keys", "embeddings", "projection", "scales", "history", "output", "bias")
_WORDS_AT_ONCE = 256  # keeps the products in the processor's cache


@dataclass
class Model:
    """A word's embedding is the sum of its features'. Projected, it gives the word's rows."""

    tags: list[str]
    keys: np.ndarray  # int64, sorted
    embeddings: np.ndarray  # int8 (key + 1, EMBEDDING); the last is zero, for unknown keys
    projection: np.ndarray  # int8 (EMBEDDING, WINDOW * HIDDEN + tag): rows, then tag scores
    scales: np.ndarray  # float32: the factor for rows; how far a candidate may trail the best tag
    history: np.ndarray  # int16 (MEMORIES, tag + 1, HIDDEN)
    output: np.ndarray  # int16 (tag, HIDDEN)
    bias: np.ndarray  # int32 (tag,)

    @classmethod
    def load(cls, folder: Path | str = PACKAGED) -> "Model":
        stored = artefacts.load(folder, KIND)
        return cls(stored.about["tags"], *(stored.array(f"{name}.npy").copy() for name in _ARRAYS))

    def save(self, folder: Path | str, about: dict[str, Any]) -> None:
        files = {f"{name}.npy": getattr(self, name) for name in _ARRAYS}
        artefacts.save(folder, KIND, about | {"tags": self.tags}, files)

    @staticmethod
    def check_writable(folder: Path | str) -> None:
        artefacts.check_writable(folder, KIND, [f"{name}.npy" for name in _ARRAYS])

    @cached_property
    def fingerprint(self) -> str:
        digest = xxhash.xxh3_64("\t".join(self.tags).encode())
        for name in _ARRAYS:
            digest.update(np.ascontiguousarray(getattr(self, name)).data)
        return digest.hexdigest()

    @cached_property
    def _index(self) -> FeatureIndex:
        return FeatureIndex(self.keys)

    @cached_property
    def _masks(self) -> np.ndarray:
        return memory_masks(self.tags)

    @cached_property
    def _penalties(self) -> np.ndarray:
        penalties = np.zeros((3, len(self.tags)), np.float32)
        penalties[[NO_COMMON_NOUN, ONLY_SYMBOL]] = 1e8 * np.isin(self.tags, ["NN", "NNS"])
        if "SYM" in self.tags:
            penalties[ONLY_SYMBOL] = 1e8 * (np.array(self.tags) != "SYM")
        return penalties

    def fill_rows(self, words: pa.Array, rows: np.ndarray, candidates: np.ndarray) -> None:
        """Write what `tag` needs of these words to int8 (word, WINDOW, HIDDEN) and uint64."""
        keys, limits = describe(words)
        embedded = np.zeros((len(words), EMBEDDING), np.float32)
        _embed(self._index.rows(keys), self.embeddings, embedded)
        projection = self.projection.astype(np.float32)
        penalties = self._penalties
        flat = rows.reshape(len(rows), -1)
        for start in range(0, len(words), _WORDS_AT_ONCE):
            part = slice(start, start + _WORDS_AT_ONCE)
            # Sums of these integers stay below 2**24, so float32 is exact in any order.
            products = embedded[part] @ projection
            _round(products, self.scales, penalties, limits[part], flat[part], candidates[part])

    def tag(
        self, words: np.ndarray, sentences: np.ndarray, rows: np.ndarray, candidates: np.ndarray
    ) -> np.ndarray:
        """The index into `tags` for each token. `words` index the rows, and row 0 is for ""."""
        tags = np.empty(len(words), np.uint8)
        weights = self.history, self._masks, self.output, self.bias
        decode(words, sentences, rows, candidates.take(words), *weights, tags)
        return tags


@kernel
def _embed(features: np.ndarray, embeddings: np.ndarray, embedded: np.ndarray) -> None:
    for word in range(len(features)):
        for feature in range(FEATURES):
            row = np.uint32(features[word, feature])
            for d in range(EMBEDDING):
                embedded[word, d] += np.float32(embeddings[row, d])


@kernel
def _round(
    products: np.ndarray,
    scales: np.ndarray,
    penalties: np.ndarray,
    limits: np.ndarray,
    rows: np.ndarray,
    candidates: np.ndarray,
) -> None:
    scale, margin, limit = scales[0], scales[1], np.float32(127)
    for word in range(len(products)):
        for h in range(WINDOW * HIDDEN):
            rows[word, h] = np.int32(np.rint(min(max(products[word, h] * scale, -limit), limit)))
        kind, best, bits = limits[word], np.float32(-np.inf), np.uint64(0)
        for tag in range(penalties.shape[1]):
            best = max(best, products[word, WINDOW * HIDDEN + tag] - penalties[kind, tag])
        for tag in range(penalties.shape[1]):
            score = products[word, WINDOW * HIDDEN + tag] - penalties[kind, tag]
            bits |= np.uint64(score >= best - margin) << np.uint64(tag)
        candidates[word] = bits
