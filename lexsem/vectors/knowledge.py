"""General word knowledge: the vectors that ship with lexsem, for any English word or term.

`tools/word_knowledge.py` builds them. They hold nothing of WordNet's links or definitions, so they
may serve as features where WordNet gives the labels.

>>> vectors, known = load_knowledge().lookup(["cello", "bass viol", "ethylmethacrylate"])
>>> known.tolist()
[True, True, False]
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from lexsem.vectors.quantised import Quantised
from lexsem.vectors.words import WordVectors, norms, reciprocal, unit
from lexsem.wordnet import Ragged
from lexsem.wordnet.graph import lemma_key

FORMAT = 1
PACKAGED = Path(__file__).parent / "data" / "word-knowledge.npz"

# A term is mostly what its head is. The head has the weight 1.
MODIFIER_WEIGHT = 0.45
_PREPOSITIONS = frozenset(
    ["of", "for", "in", "on", "at", "to", "with", "by", "from", "against", "without"]
)
_FUNCTION_WORDS = _PREPOSITIONS | {"the", "and"}

# An unlisted word takes after the longest listed words that end it and begin it: "array" and
# "micro" in "microarray". Its character n-grams account for the rest.
ENDING_WEIGHT, BEGINNING_WEIGHT = 0.2, 0.25
_SHORTEST_PART, _LONGEST_WORD = 5, 60
NGRAM_SIZES = (3, 4, 5, 6)


class WordKnowledge:
    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self.arrays = arrays

    @property
    def dimensions(self) -> int:
        """They are in order of importance, so the first 128 or so also serve alone."""
        return len(self._words.deviations)

    @cached_property
    def fingerprint(self) -> str:
        return str(self.arrays["fingerprint"])

    @cached_property
    def index(self) -> dict[str, int]:
        """The row of each listed word, by `lemma_key`."""
        return _numbered(self.arrays["words"])

    def table(self, dimensions: int | None = None) -> WordVectors:
        """Unit vectors of every listed word, in all dimensions or in the first few."""
        return WordVectors(list(self.index), unit(self._words[:][:, :dimensions]))

    def lookup(self, terms: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """A vector for each term, and a mask of those that are listed or have a listed head.

        These have length 1. The others are guessed from their spelling, and are shorter as the
        guess is less sure.
        """
        words: dict[str, int] = {}
        columns, weights, known = [], [], np.zeros(len(terms), bool)
        for at, term in enumerate(terms):
            head, *modifiers = self._parts(term)
            known[at] = head in self.index
            columns.append([words.setdefault(word, len(words)) for word in (head, *modifiers)])
            weights += [1.0] + [MODIFIER_WEIGHT] * len(modifiers)
        rows = np.fromiter((self.index.get(word, -1) for word in words), np.int64, len(words))
        parts = self._words[rows]
        if len(unlisted := np.flatnonzero(rows < 0)):
            spellings = list(words)
            parts[unlisted] = self.guess([spellings[at] for at in unlisted])
        found = Ragged.of_lists(columns).matrix(len(words), np.array(weights, np.float32)) @ parts
        lengths = norms(found)
        found *= reciprocal(np.where(known, lengths, np.maximum(lengths, 1)))[:, None]
        return found, known

    def _parts(self, term: str) -> list[str]:
        """The words that make up a term's vector, the head first."""
        if (key := lemma_key(term)) in self.index:
            return [key]
        words = [word for written in key.split("_") for word in self._respelt(written)]
        # The head ends the phrase before any preposition.
        end = next((at for at, word in enumerate(words) if at and word in _PREPOSITIONS), None)
        head = (_content_words(words[:end]) or words or [""])[-1]
        return [head, *(word for word in _content_words(words) if word != head)]

    def _respelt(self, word: str) -> list[str]:
        """A word as it is listed: without accents or hyphens if need be, or else in pieces."""
        if word in self.index:
            return [word]
        if not word.isascii():
            letters = unicodedata.normalize("NFKD", word)
            word = "".join(letter for letter in letters if not unicodedata.combining(letter))
        pieces = re.findall(r"[^\W_]+", word)
        spellings = ("-".join(pieces), "".join(pieces))
        return next(([spelling] for spelling in spellings if spelling in self.index), pieces)

    def guess(self, words: Sequence[str]) -> np.ndarray:
        """Vectors from spelling alone."""
        found = self.from_listed_parts(words)
        ngrams = ngram_matrix(words, self._ngram_index)
        used = np.unique(ngrams.indices)
        found[:, : len(self._ngrams.deviations)] += ngrams[:, used] @ self._ngrams[used]
        return found

    def from_listed_parts(self, words: Sequence[str]) -> np.ndarray:
        """What the listed words at the end and at the beginning of each word say of it."""
        endings, beginnings = [], []
        for word in words:
            sizes = range(min(len(word) - 1, _LONGEST_WORD), _SHORTEST_PART - 1, -1)
            endings.append(self._first_listed(word[-size:] for size in sizes))
            beginnings.append(self._first_listed(word[:size] for size in sizes))
        found = np.zeros((len(words), self.dimensions), np.float32)
        for weight, parts in ((ENDING_WEIGHT, endings), (BEGINNING_WEIGHT, beginnings)):
            rows = np.array(parts, np.int64)
            found[rows >= 0] += weight * self._words[rows[rows >= 0]]
        return found

    def _first_listed(self, words: Iterable[str]) -> int:
        return next((self.index[word] for word in words if word in self.index), -1)

    @cached_property
    def _words(self) -> Quantised:
        return self._matrix("word")

    @cached_property
    def _ngrams(self) -> Quantised:
        return self._matrix("ngram")

    @cached_property
    def _ngram_index(self) -> dict[str, int]:
        return _numbered(self.arrays["ngrams"])

    def _matrix(self, name: str) -> Quantised:
        return Quantised(*(self.arrays[f"{name}_{p}"] for p in ("codes", "lengths", "deviations")))


def _content_words(words: list[str]) -> list[str]:
    """Labels, as in "hepatitis B" and "type 2", say as little about meaning as "of" does."""
    return [w for w in words if len(w) > 2 and not w.isdecimal() and w not in _FUNCTION_WORDS]


def _numbered(text: np.ndarray) -> dict[str, int]:
    lines = text.tobytes().decode().split("\n")
    return dict(zip(lines, range(len(lines)), strict=True))


def ngrams_of(word: str) -> list[str]:
    """The character n-grams of a word, with its ends marked as in fastText."""
    marked = f"<{word[-_LONGEST_WORD:]}>"
    return [marked[at : at + n] for n in NGRAM_SIZES for at in range(len(marked) - n + 1)]


def ngram_matrix(words: Sequence[str], index: Mapping[str, int]) -> csr_array:
    """Words x n-grams, with rows of length 1."""
    found = Ragged.of_lists([[index[n] for n in ngrams_of(word) if n in index] for word in words])
    return found.matrix(len(index), found.sizes[found.rows].astype(np.float32) ** -0.5)


@cache
def load_knowledge() -> WordKnowledge:
    # Read at once, since forked workers would share an open file's position.
    with np.load(PACKAGED, allow_pickle=False) as arrays:
        return WordKnowledge(dict(arrays))
