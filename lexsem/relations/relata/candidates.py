"""A term's candidate relata from the corpus, WordNet and word knowledge, with their features.

No feature names a word or a topic, so one ranker serves every corpus.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterable
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.explore.pairs import Pairs
from lexsem.relations.relata.ties import Meaning, Ties
from lexsem.vectors import load_knowledge
from lexsem.vectors.words import unit
from lexsem.wordnet import WordNet

Weights = dict[str, float]

# What a collocate is to its noun -> the relations of the table `collocates` that show it.
_ROLES = {
    "modifier": ("modifier",),
    "modified": ("modifies",),
    "verb after": ("subject_of",),
    "verb before": ("object_of",),
    "attached": ("attached_to", "complement"),
    "coordinated": ("coordination",),
    "possessed": ("has",),
    "possessor": ("of",),
    "class": ("is_a", "and_other", "apposition", "called"),
    "example": ("such_as",),
}
_CONVERSES = {"class": "example", "example": "class"}
# "Cells called neurons" tells of no event.
_NAMING = ("call", "include", "know")
_FROM_WORDNET = (
    *("ancestors", "children", "descendants", "sisters", "parts", "relatives' parts"),
    *("definition", "relatives' definitions"),
)
# A candidate is compared with the mean vector of those that have each of these features.
_CENTRES = (
    *("ancestors", "parts", "neighbours' possessed", "neighbours' modifier", "neighbours' class"),
    *("neighbours' verb after", "neighbours' verb before"),
)
_COMMON_NOUNS = 30_000  # among which neighbours are sought
_NEIGHBOURS = 20  # They lend their collocates, since few corpora say all of any one noun.
_EACH = 60  # candidates from each source
_WORD = re.compile(r"[^\W\d_]([^\W_]|[-' ])*[^\W_]")


class Candidates:
    def __init__(
        self, wordnet: WordNet, nouns: pa.Table, pairs: Pairs, names: Container[str] = ()
    ) -> None:
        """`nouns` has the columns noun and freq. `names` are those that are names or fragments."""
        self._names = names
        self.ties, self._pairs, self._knowledge = Ties(wordnet), pairs, load_knowledge()
        nouns = nouns.sort_by([("freq", "descending"), ("noun", "ascending")])
        self._nouns, self._freq = nouns["noun"].combine_chunks(), nouns["freq"].to_numpy()
        self._common: list[str] = self._nouns[:_COMMON_NOUNS].to_pylist()
        self._vectors = self._knowledge.lookup(self._common)[0]
        self._lent = lru_cache(1000)(lambda noun: self._collocates(noun, False, 3 * _EACH))

    def of(self, term: str, meaning: Meaning) -> tuple[list[str], dict[str, np.ndarray]]:
        """The candidates, and each feature's values for them."""
        vector, ties = self._knowledge.lookup([term])[0][0], self.ties.of(term, meaning)
        cosines = self._vectors @ vector
        nearest = {self._common[at]: cosines[at] for at in _highest(cosines, 2 * _EACH)}
        found = self._in_corpus(term)
        neighbours = self._neighbours(term, nearest, found["coordinated"], ties["sisters"])
        for role in _ROLES:
            lent = found[f"neighbours' {role}"] = defaultdict(float)
            for neighbour, weight in neighbours.items():
                for word, (dice, _) in self._lent(neighbour)[role].items():
                    lent[word] += weight * dice

        named = {*nearest, *(word for weights in found.values() for word in _best(weights))}
        lemmas = (at for name in _FROM_WORDNET for at in _highest(ties[name], _EACH))
        named |= {self.ties.wordnet.lemmas[at].replace("_", " ") for at in lemmas}
        words = sorted(filter(_WORD.fullmatch, named - {term, *_NAMING}))

        columns = {name: np.array([each.get(w, 0) for w in words]) for name, each in found.items()}
        rows = self.ties.lemmas(words)
        columns |= {name: values[rows] * (rows >= 0) for name, values in ties.items()}
        vectors, columns["has a vector"] = self._knowledge.lookup(words)
        centres = {name: np.square(columns[name]) @ vectors for name in _CENTRES}
        centres["neighbours"] = self._knowledge.lookup(list(neighbours))[0].sum(axis=0)
        for name, centre in (centres | {"the term": vector}).items():
            columns[f"cosine with {name}"] = vectors @ unit(centre[None].astype(np.float32))[0]
        own, freq = np.split(self._frequencies([term, *words]), [1])
        columns |= {
            "frequency": np.log1p(1e6 * freq / max(self._freq.sum(), 1)),
            "frequency over the term's": np.log1p(freq) - np.log1p(own),
            "the term's frequency": np.log1p(own).repeat(len(words)),
            "is a name in the corpus": np.array([word in self._names for word in words]),
            "words": np.array([word.count(" ") for word in words]),
            "ends with the term": np.array([word.endswith(term) for word in words]),
        }
        return words, {name: values.astype(np.float32) for name, values in columns.items()}

    def _frequencies(self, words: list[str]) -> np.ndarray:
        rows = pc.index_in(pa.array(words, self._nouns.type), self._nouns).fill_null(-1)
        return np.append(self._freq, 0)[rows.to_numpy()]

    def _in_corpus(self, term: str) -> dict[str, Weights]:
        """The term's collocates in each role, and the terms that share its head."""
        collocates, converse = self._collocates(term, False), self._collocates(term, True)
        for role, other in _CONVERSES.items():
            _add(collocates[role], converse[other].items())
        found = {}
        for role, scores in collocates.items():
            found[role] = {word: dice for word, (dice, _) in scores.items()}
            found[f"{role}, hits"] = {word: hits for word, (_, hits) in scores.items()}
        longer = self._nouns.filter(pc.ends_with(self._nouns, f" {term}"))[:_EACH].to_pylist()
        found["has it as head"] = dict.fromkeys((w for w in longer if " of " not in w), 1.0)
        words = term.split(" of ")[0].split()
        heads = [" ".join(words[at:]) for at in range(len(words))]
        found["is its head"] = dict(zip(heads, np.sign(self._frequencies(heads)), strict=True))
        return found

    def _collocates(
        self, word: str, as_collocate: bool, limit: int | None = None
    ) -> dict[str, dict[str, tuple[float, float]]]:
        """For each role, the best partners with their logDice and their hits."""
        rows = self._pairs.rows(word, as_collocate)
        hits = rows["count"].to_numpy()
        totals = rows["word_total"].to_numpy() + rows["collocate_total"].to_numpy()
        # Discounted, since one hit with a rare word proves little.
        dice = np.maximum(14 + np.log2(2 * (hits - 0.7) / (totals + 20)), 0.1)
        found: dict[str, dict[str, tuple[float, float]]] = {role: {} for role in _ROLES}
        for role in _CONVERSES if as_collocate else _ROLES:
            at = np.flatnonzero(pc.is_in(rows["relation"], pa.array(_ROLES[role])))
            at = at[_highest(dice[at], limit)]
            scores = zip(dice[at].tolist(), hits[at].tolist(), strict=True)
            _add(found[role], zip(rows["collocate"].take(at).to_pylist(), scores, strict=True))
        return found

    def _neighbours(
        self, term: str, nearest: Weights, coordinated: Weights, sisters: np.ndarray
    ) -> Weights:
        """Weights add up to 1. Sisters and coordinates keep them to the sense in use."""
        words = sorted({*nearest, *_best(coordinated)} - {term})
        rows = self.ties.lemmas(words)
        likeness = 0.3 * np.sqrt(sisters[rows] * (rows >= 0))
        likeness += [nearest.get(word, 0.1) + 0.03 * coordinated.get(word, 0) for word in words]
        best = _highest(likeness, _NEIGHBOURS)
        return {words[at]: likeness[at] ** 2 / np.square(likeness[best]).sum() for at in best}


def _add(
    scores: dict[str, tuple[float, float]], more: Iterable[tuple[str, tuple[float, float]]]
) -> None:
    for word, (dice, hits) in more:
        before = scores.get(word, (0, 0))
        scores[word] = max(dice, before[0]), hits + before[1]


def _highest(values: np.ndarray, count: int | None) -> np.ndarray:
    positive = np.flatnonzero(values > 0)
    return positive[np.argsort(-values[positive], kind="stable")[:count]]


def _best(weights: Weights) -> list[str]:
    words = list(weights)
    return [words[at] for at in _highest(np.fromiter(weights.values(), float), _EACH)]
