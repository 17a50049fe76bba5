"""How WordNet ties each of its lemmas to what a term means."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy.sparse import sparray

from lexsem.wordnet import POS, Ragged, WordNet
from lexsem.wordnet.graph import HYPERNYMS, MERONYMS, lemma_key

_MAX_DEPTH = 15


class Meaning(NamedTuple):
    """Synsets with their probabilities. A term that WordNet lacks has only hypernyms."""

    senses: Mapping[int, float]
    hypernyms: Mapping[int, float]


class Ties:
    def __init__(self, wordnet: WordNet) -> None:
        self.wordnet, size, senses = wordnet, len(wordnet), wordnet.senses
        uses = (wordnet.sense_count + 2 / (1 + senses.ranks)) / (1 + 4 * wordnet.sense_capital)
        shares = (uses / np.bincount(senses.rows, uses)[senses.rows]).astype(np.float32)
        # Lemmas x synsets. A sense weighs 1, its share of the uses, or by its place in its synset.
        synsets = Ragged(senses.starts, wordnet.sense_synset)
        self._any, self._usual = synsets.matrix(size), synsets.matrix(size, shares)
        self._first = synsets.matrix(size, (0.5**wordnet.sense_place).astype(np.float32))
        # A name has hypernyms, but is no kind of them.
        self._up = wordnet.links(*HYPERNYMS).matrix(size).T
        self._down = wordnet.links("hypernym").matrix(size)
        self._wholes = wordnet.links(*MERONYMS).matrix(size)
        glosses, every = wordnet.glosses, np.ones(size, np.float32)
        self._glosses = glosses.matrix(len(senses), wordnet.rarity[glosses.values])
        part = [synset for word in ("part", "piece") for synset in wordnet.synsets(word, "n")[:3]]
        of_synsets = {
            **{f"part of speech {pos}": wordnet.synset_pos == at for at, pos in enumerate(POS[:3])},
            "number of descendants": np.log1p(_chain(every, self._up, 1)),
            "depth": _chain(every, self._down, 1),
            "is a part": self._wholes.sum(axis=0) > 0,
            "is a kind of part": wordnet.closure(part, "hyponym"),
            "is a name": wordnet.is_instance,
            "is a relational adjective": wordnet.links("pertainym").sizes > 0,
            "has an antonym": wordnet.links("antonym").sizes > 0,
        }
        self._facts = {name: self._usual @ v.astype(np.float32) for name, v in of_synsets.items()}
        self._facts["number of senses"] = senses.sizes
        self._facts["tagged uses"] = np.log1p(np.bincount(senses.rows, wordnet.sense_count))

    def lemmas(self, words: list[str]) -> np.ndarray:
        """-1 for a word that WordNet lacks."""
        return np.array([self.wordnet.lemma_ids.get(lemma_key(word), -1) for word in words], int)

    def of(self, term: str, meaning: Meaning) -> dict[str, np.ndarray]:
        """Features, each with a value for every lemma."""
        own, placed = np.zeros((2, len(self.wordnet)), np.float32)
        own[list(meaning.senses)] = list(meaning.senses.values())
        placed[list(meaning.hypernyms)] = list(meaning.hypernyms.values())
        up, down, parts_of = self._up, self._down, self._wholes.T
        parents, children = up @ own + placed, down @ own
        ancestors = parents + _chain(parents, up, 0.8)
        sisters, aunts = np.maximum(down @ parents - own, 0), down @ (up @ parents)
        cousins = down @ (aunts + sisters)
        parts = parts_of @ (own + ancestors)
        parts += parts_of @ parts / 2
        relatives = _shares(sisters) + _shares(children)
        sets = {
            "synonyms": own,
            "parents": parents,
            "ancestors": ancestors,
            "children": children,
            "descendants": _chain(children, down, 0.7, steps=4),
            "sisters": sisters,
            "cousins": cousins + aunts,
            "parts": parts + up @ parts / 2,
            "relatives' parts": parts_of @ (relatives + _shares(cousins)),
            "wholes": self._wholes @ own,
        }
        found = {name: self._usual @ synsets for name, synsets in sets.items()}
        found |= {f"{name}, in any sense": self._any @ synsets for name, synsets in sets.items()}
        for name in ("ancestors", "children", "sisters"):
            found[f"{name}, by their first word"] = self._first @ sets[name]
        found["definition"] = own @ self._glosses
        found["ancestors' definitions"] = ancestors @ self._glosses
        found["relatives' definitions"] = relatives @ self._glosses
        itself = np.arange(len(self.wordnet.lemmas)) == self.lemmas([term])
        found["defined by the term"] = self._usual @ (self._glosses @ itself)
        found["defined by its ancestors"] = self._usual @ (self._glosses @ found["ancestors"])
        lexfile = self.wordnet.synset_lexfile
        found["same lexicographer file"] = self._usual @ np.bincount(lexfile, own + placed)[lexfile]
        return found | self._facts


def _chain(start: np.ndarray, links: sparray, decay: float, steps: int = _MAX_DEPTH) -> np.ndarray:
    """The sum of what one to `steps` links lead to."""
    reached = np.zeros_like(start)
    for _ in range(steps):
        start = decay * (links @ start)
        reached += start
    return reached


def _shares(weights: np.ndarray) -> np.ndarray:
    return weights / max(weights.sum(), 1)
