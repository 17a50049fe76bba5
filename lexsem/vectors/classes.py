"""How similar a noun's word vector is to the concepts of each class.

AutoExtend spreads a word's vector through WordNet, so concept vectors give away which concepts a
word belongs to. Nouns therefore fall into folds by their spelling, and a fold is compared with
concepts that were trained as if WordNet had none of its words.
"""

import zlib
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from lexsem.kernels import kernel
from lexsem.vectors.autoextend import AutoExtend
from lexsem.vectors.words import WordVectors, unit
from lexsem.wordnet import WordNet
from lexsem.wordnet.graph import lemma_key

FOLDS = 5
# Cosine with the class's mean; its highest cosine; the mean of its _TOP highest; and its share
# of the _NEAREST concepts of any class.
MEASURES = ("mean", "max", "top", "share")
_TOP, _NEAREST, _STEPS = 10, 25, 5


def fold_of(words: Sequence[str]) -> np.ndarray:
    return np.array([zlib.crc32(lemma_key(word).encode()) % FOLDS for word in words], int)


def column_names(classes: Iterable[str]) -> list[str]:
    return [f"sim_{name}_{measure}" for name in classes for measure in MEASURES]


class ClassSpace:
    """The noun concepts for one fold. `classes` are masks over synsets."""

    def __init__(
        self, wordnet: WordNet, vectors: WordVectors, classes: Mapping[str, np.ndarray], fold: int
    ) -> None:
        lemma_vectors, known = vectors.lookup(wordnet.lemmas, compose=False)
        usable = (known & (fold_of(wordnet.lemmas) != fold))[wordnet.sense_lemma]
        usable &= (wordnet.sense_pos == 0) & ~wordnet.is_instance[wordnet.sense_synset]
        self.concepts, synsets = lemma_vectors[:0], np.empty(0, int)
        if usable.any():
            problem = AutoExtend.of_wordnet(wordnet, usable)
            self.concepts = unit(problem.solve(lemma_vectors, _STEPS).concepts)
            synsets = problem.synsets
        self.members = np.stack([mask[synsets] for mask in classes.values()], axis=1)
        self.means = unit(self.members.T.astype(np.float32) @ self.concepts)

    def compare(self, vectors: np.ndarray) -> np.ndarray:
        """Vectors x `column_names`. A zero vector gets zeros."""
        found = np.zeros((len(vectors), len(self.means), len(MEASURES)), np.float32)
        rows, vectors = np.flatnonzero(vectors.any(axis=1)), unit(vectors)
        groups = [np.flatnonzero(members) for members in self.members.T]
        for block in np.split(rows, range(256, len(rows), 256)):
            cosines = vectors[block] @ self.concepts.T
            found[block, :, 0] = vectors[block] @ self.means.T
            for at, group in enumerate(groups):
                if len(group):
                    best = np.take_along_axis(cosines, _highest(cosines, group, _TOP), axis=1)
                    found[block, at, 1], found[block, at, 2] = best[:, 0], best.mean(axis=1)
            if len(self.concepts):
                nearest = _highest(cosines, np.arange(len(self.concepts)), _NEAREST)
                found[block, :, 3] = self.members[nearest].mean(axis=1)
        return found.reshape(len(vectors), len(self.means) * len(MEASURES))


@kernel
def _highest(scores: np.ndarray, columns: np.ndarray, count: int) -> np.ndarray:
    """For each row, the `count` of `columns` that score highest, best first."""
    count = min(count, len(columns))
    chosen = np.zeros((len(scores), count), np.int64)
    for row in range(len(scores)):
        best = np.full(count, -np.inf, np.float32)
        for column in columns:
            score, at = scores[row, column], count - 1
            if score > best[at]:
                while at and score > best[at - 1]:
                    best[at], chosen[row, at] = best[at - 1], chosen[row, at - 1]
                    at -= 1
                best[at], chosen[row, at] = score, column
    return chosen
