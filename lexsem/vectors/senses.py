"""A senses folder: WordNet, word vectors, and a vector for every concept and sense.

Concepts and senses are both nodes. Concept (synset) `j` is node `j`, and sense `k` is node
`len(wordnet) + k`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import msgspec
import numpy as np

from lexsem.store import artefacts
from lexsem.vectors.words import WordVectors
from lexsem.wordnet import Ragged, WordNet, load_wordnet

KIND = artefacts.Kind("senses", 1, "lexsem senses", "senses")
LANES = 16  # rows of `nodes.npy` are padded with zeros to a multiple of this, for the CPU's sake
NEAREST_CONCEPTS = 3


class LemmaCounts(msgspec.Struct):
    all: int
    with_vector: int
    composed: int  # from the vectors of their parts


class ConceptCounts(msgspec.Struct):
    all: int
    trained: int
    filled: int  # from their neighbours and definitions


class SensesSummary(msgspec.Struct):
    """How the vectors were made. It is stored with them."""

    vectors: str  # the name of their source
    fingerprint: str
    dimensions: int
    words: int
    lemmas: LemmaCounts
    concepts: ConceptCounts
    gradient_error: float
    losses: list[float]  # before each step, and after the last


@dataclass
class Entries:
    """What is known of some words, a row each."""

    words: Sequence[str]
    vectors: np.ndarray  # zeros if there is none
    has_vector: np.ndarray
    in_wordnet: np.ndarray
    senses: Ragged  # for a word that WordNet lacks, senses of its nearest concepts

    @property
    def unknown(self) -> list[str]:
        return [
            self.words[at] for at in np.flatnonzero(~self.has_vector & ~self.in_wordnet).tolist()
        ]


class Senses:
    """The vectors stay on disk, and are mapped into memory."""

    def __init__(self, stored: artefacts.Artefact) -> None:
        self.folder = stored.folder
        self.summary = msgspec.convert(stored.about, SensesSummary)
        self.fingerprint = self.summary.fingerprint
        self.wordnet: WordNet = load_wordnet(stored.folder / "wordnet.npz")
        self.padded = stored.array("nodes.npy")
        self.nodes = self.padded[:, : self.summary.dimensions]
        self.inverse_norms = stored.array("inverse_norms.npy")
        self._spellings = stored.array("words.npy")
        self._word_matrix = stored.array("word_vectors.npy")
        self._nearest: dict[str, list[int]] = {}

    @cached_property
    def words(self) -> WordVectors:
        return WordVectors(self._spellings.tobytes().decode().split("\n"), self._word_matrix)

    def node_name(self, node: int) -> str:
        """NLTK's names: dog.n.01 for a concept, dog.n.01.domestic_dog for a sense."""
        wordnet, sense = self.wordnet, node - len(self.wordnet)
        if sense < 0:
            return wordnet.name(node)
        lemma = wordnet.lemmas[wordnet.sense_lemma[sense]]
        return f"{wordnet.name(wordnet.sense_synset[sense])}.{lemma}"

    def entries(self, words: Sequence[str]) -> Entries:
        """Look words up. An inflected word also has the senses of its base forms."""
        wordnet = self.wordnet
        senses = [wordnet.senses_of_form(word) for word in words]
        in_wordnet = np.array([bool(found) for found in senses], bool)
        vectors, has_vector = self.words.lookup(words)
        for at in np.flatnonzero(in_wordnet & ~has_vector).tolist():
            vectors[at] = self.nodes[len(wordnet) + np.array(senses[at])].sum(axis=0)
        outside = np.flatnonzero(has_vector & ~in_wordnet).tolist()
        new = [at for at in outside if words[at] not in self._nearest]
        for at, concepts in zip(new, self.nearest_concepts(vectors[new]), strict=True):
            self._nearest[words[at]] = [wordnet.members[concept][0] for concept in concepts]
        for at in outside:
            senses[at] = self._nearest[words[at]]
        return Entries(words, vectors, has_vector, in_wordnet, Ragged.of_lists(senses))

    def nearest_concepts(self, vectors: np.ndarray, count: int = NEAREST_CONCEPTS) -> np.ndarray:
        """For each vector, the concepts with the highest cosine, nearest first."""
        concepts = slice(len(self.wordnet))
        nearest = np.empty((len(vectors), count), np.int64)
        for first in range(0, len(vectors), 256):
            scores = vectors[first : first + 256] @ self.nodes[concepts].T
            scores *= self.inverse_norms[concepts]
            for rank in range(count):
                best = nearest[first : first + 256, rank] = scores.argmax(axis=1)
                scores[np.arange(len(scores)), best] = -np.inf
        return nearest


def load_senses(folder: "str | Path | Senses") -> Senses:
    """Open what `lexsem senses` wrote."""
    return folder if isinstance(folder, Senses) else Senses(artefacts.load(folder, KIND))
