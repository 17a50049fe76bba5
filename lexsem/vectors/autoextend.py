"""AutoExtend (Rothe and Schütze 2015): split word vectors into sense and concept vectors.

In each dimension, word i has the value w_i, and its sense in synset j has an encoder weight e_ij
and a decoder weight d_ij. The synset's value is s_j = sum_i e_ij w_i. Training minimises

    J1 = sum_i (sum_j d_ij s_j - w_i)^2     words are rebuilt
    J2 = sum_ij (e_ij w_i - d_ij s_j)^2     the two estimates of a sense agree
    J3 = sum_(a,b) (s_a - s_b)^2            related synsets are close

The loss is quartic in e and d, but quadratic in the shares u = e w and v = d s, and the best v for
a given u has a closed form. That leaves one sparse least-squares problem in u, with the same matrix
for every dimension, which conjugate gradients solve in a few steps.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lexsem.vectors.threads import in_threads
from lexsem.vectors.words import reciprocal
from lexsem.wordnet import WordNet

WEIGHTS = (0.2, 0.2, 0.6)
RELATED = ("hypernym", "similar_to", "verb_group", "antonym")
STEPS = 20
_BLOCK = 16  # dimensions solved together; more would leave the CPU's cache
_MOST_THREADS = 8  # each takes about 100 MB


@dataclass
class Solution:
    lexemes: np.ndarray
    concepts: np.ndarray
    losses: np.ndarray  # summed over the dimensions, before each step and after the last


class AutoExtend:
    """The problem for the senses whose word has a vector. Arrays have a column a dimension."""

    def __init__(self, words: np.ndarray, synsets: np.ndarray, related: np.ndarray) -> None:
        """Sense k joins `words[k]` and `synsets[k]`. `related` holds two rows of synsets."""
        self.words, self.word_of = np.unique(words, return_inverse=True)
        self.synsets, self.synset_of = np.unique(synsets, return_inverse=True)
        related = related[:, np.isin(related, self.synsets).all(axis=0)]
        self.related = np.searchsorted(self.synsets, related)
        self._by_word, self._by_synset = _sums(self.word_of), _sums(self.synset_of)
        first, second = (_sums(ends, len(self.synsets)).T for ends in self.related)
        self._differences = (first - second).tocsr()
        self._laplacian = (self._differences.T @ self._differences).tocsr()
        summands = (len(self.words), len(words), max(related.shape[1], 1))
        self.weights = [weight / n for weight, n in zip(WEIGHTS, summands, strict=True)]
        self._senses = np.bincount(self.word_of).astype(np.float32)[:, None]
        # The best v is u plus this part of what the word's shares leave over.
        self._correction = self.weights[0] / (self.weights[0] * self._senses + self.weights[1])

    @classmethod
    def of_wordnet(cls, wordnet: WordNet, chosen: np.ndarray) -> "AutoExtend":
        """The problem for the senses marked in `chosen`."""
        links = wordnet.links(*RELATED)
        related = np.unique(np.sort([links.rows, links.values], axis=0), axis=1)
        return cls(wordnet.sense_lemma[chosen], wordnet.sense_synset[chosen], related)

    def loss(self, values: np.ndarray, encoded: np.ndarray, decoded: np.ndarray) -> float:
        """J for word values w and shares u and v."""
        errors = (
            self._by_word @ decoded - values,
            encoded - decoded,
            self._differences @ (self._by_synset @ encoded),
        )
        squares = (np.square(error).sum(dtype=np.float64) for error in errors)
        return float(np.dot(self.weights, list(squares)))

    def start(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The authors' start: e = 1 / senses of the word, d = 1 / words of the synset."""
        encoded = (values / self._senses)[self.word_of]
        members = np.bincount(self.synset_of).astype(np.float32)[:, None]
        return encoded, (self._by_synset @ encoded / members)[self.synset_of]

    def decode(self, values: np.ndarray, encoded: np.ndarray) -> np.ndarray:
        """The v that minimises J for this u."""
        return encoded + (self._correction * (values - self._by_word @ encoded))[self.word_of]

    def gradient(self, values: np.ndarray | float, encoded: np.ndarray) -> np.ndarray:
        """dJ/du, with v at its best, times `scale`: in that unit float32 cannot underflow."""
        excess = self._by_word @ encoded - values
        excess *= self._correction * (self.weights[1] / self.weights[2])
        gradient = excess.take(self.word_of, axis=0)
        gradient += (self._laplacian @ (self._by_synset @ encoded)).take(self.synset_of, axis=0)
        return gradient

    @property
    def scale(self) -> float:
        return 0.5 / self.weights[2]

    def check_gradient(self, vectors: np.ndarray) -> float:
        """The gradient's relative error against a central difference of J, in one dimension."""
        values = vectors[self.words, :1].astype(np.float64)
        direction = np.random.default_rng(0).normal(size=(len(self.word_of), 1))
        direction *= np.abs(values).mean()
        point = self.start(values)[0] + direction
        low, high = (
            self.loss(values, encoded, self.decode(values, encoded))
            for encoded in (point - 1e-3 * direction, point + 1e-3 * direction)
        )
        measured = (high - low) / 2e-3
        derived = np.vdot(self.gradient(values, point), direction) / self.scale
        return float(abs(measured - derived) / (abs(measured) or 1))

    def solve(
        self, vectors: np.ndarray, steps: int = STEPS, done: Callable[[int], object] = id
    ) -> Solution:
        """Train on a matrix with a row a word id. `done` hears of each block of dimensions."""
        width = vectors.shape[1]
        lexemes = np.empty((len(self.word_of), width), np.float32)
        concepts = np.empty((len(self.synsets), width), np.float32)

        def solve_block(first: int) -> list[float]:
            block = slice(first, first + _BLOCK)
            values = np.ascontiguousarray(vectors[self.words, block])
            encoded, decoded = self.start(values)
            losses = [self.loss(values, encoded, decoded)]
            if steps:
                losses += self._descend(values, encoded, steps)
                decoded = self.decode(values, encoded)
            lexemes[:, block] = (encoded + decoded) / 2
            concepts[:, block] = self._by_synset @ encoded
            done(values.shape[1])
            return losses

        losses = in_threads(solve_block, range(0, width, _BLOCK), _MOST_THREADS)
        return Solution(lexemes, concepts, np.sum(losses, axis=0))

    def _descend(self, values: np.ndarray, encoded: np.ndarray, steps: int) -> list[float]:
        """Preconditioned conjugate gradients on u, in place. Returns J after each step."""
        curvature = self._correction[self.word_of] * (self.weights[1] / self.weights[2])
        curvature += self._laplacian.diagonal()[self.synset_of, None]
        # Where w is 0, no encoder weight can move u.
        preconditioner = (values != 0)[self.word_of] / curvature
        losses = [self.loss(values, encoded, self.decode(values, encoded))]
        residual = -self.gradient(values, encoded)
        direction, earlier = np.zeros_like(encoded), np.zeros(values.shape[1], np.float32)
        noise = 1e-10 * np.einsum("ij,ij->j", encoded * curvature, encoded)
        for _ in range(steps):
            scaled = residual * preconditioner
            size = np.einsum("ij,ij->j", scaled, residual)
            size[size <= noise] = 0  # solved: more steps would only chase rounding errors
            direction *= size * reciprocal(earlier)
            direction += scaled
            change = self.gradient(0.0, direction)
            rate = size * reciprocal(np.einsum("ij,ij->j", direction, change))
            encoded += np.multiply(direction, rate, out=scaled)
            residual -= np.multiply(change, rate, out=change)
            earlier = size
            losses.append(max(losses[-1] - float(rate @ size) / (2 * self.scale), 0))
        return losses[1:]


def _sums(groups: np.ndarray, count: int | None = None) -> sparse.csr_array:
    """The matrix that adds up rows by group."""
    shape = (groups.max() + 1 if count is None else count, len(groups))
    ones = np.ones(len(groups), np.float32)
    return sparse.csr_array((ones, (groups, np.arange(len(groups)))), shape)
