"""What a term's spelling says: its head, and the WordNet words that end or begin as it does."""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from lexsem.wordnet import WordNet

# So many bytes of a word's end or beginning are compared.
WIDTH = 24
_PREPOSITIONS = frozenset(("of", "in", "for", "with", "on", "to", "from", "by", "at", "per"))
_ARTICLES = frozenset(("the", "a", "an"))
# These make another word of the head: a non-smoker is no smoker.
_PREFIXES = frozenset(("non", "anti", "pre", "pseudo", "ex"))
# As in "hepatitis b" and "diabetes type 2", which come after the head.
_LABEL = re.compile(r"\d+[a-z]?|[a-z]\d*|[ivx]{2,4}|alpha|beta|gamma|delta|kappa")
_LABEL_NOUNS = frozenset(("type", "class", "grade", "stage", "group"))


def words_of(term: str) -> list[str]:
    return re.findall(r"[^\s_/-]+", term) or [term]


def head_last(term: str) -> list[str]:
    """The words, ordered so that the head ends them: "cancer of the lung" gives lung, cancer."""
    words = words_of(term)
    for at, word in enumerate(words[1:-1], 1):
        if word in _PREPOSITIONS and f" {word} " in term:
            words = [word for word in words[at + 1 :] if word not in _ARTICLES] + words[:at]
            break
    if len(words) > 1 and words[-2] in _PREFIXES:
        words[-2:] = [words[-2] + words[-1]]
    end = len(words)
    while end > 1 and _LABEL.fullmatch(words[end - 1]):
        end -= 1
    if 1 < end < len(words) and words[end - 1] in _LABEL_NOUNS:
        end -= 1
    return words[end:] + words[:end]


def shorter_terms(words: Sequence[str]) -> Iterator[Sequence[str]]:
    """The phrases that keep the head and drop one run of the other words, the longest first."""
    words = words[-8:]
    for dropped in range(1, len(words)):
        for start in range(len(words) - dropped):
            yield [*words[:start], *words[start + dropped :]]


def noun_lemma(wordnet: WordNet, words: Sequence[str]) -> int | None:
    """The WordNet noun that has these words, however it joins them."""
    keys = ["_".join(words)]
    if len(words) > 1:
        first, rest = words[0], "_".join(words[1:])
        # The tables drop the hyphen of "x-ray tube" and the 's of "Parkinson's disease".
        keys += [f"{first}-{rest}", f"{first}'s_{rest}", "-".join(words), "".join(words)]
    return next((lemma for key in keys if (lemma := exact_noun(wordnet, key)) is not None), None)


def exact_noun(wordnet: WordNet, key: str) -> int | None:
    lemma = wordnet.lemma_ids.get(key)
    # A lemma's senses as a noun come before its others.
    is_noun = lemma is not None and wordnet.sense_pos[wordnet.senses.starts[lemma]] == 0
    return lemma if is_noun else None


def ending_codes(terms: Sequence[str]) -> np.ndarray:
    """Terms x 3: hashes of the last two letters, the last four, and the last word."""
    endings = (
        ending.encode()
        for term in terms
        for ending in (term[-2:], term[-4:], term.replace("_", " ").rpartition(" ")[2])
    )
    return np.fromiter(map(zlib.crc32, endings), np.uint32).reshape(-1, 3)


@dataclass
class SortedWords:
    """Lemmas in the order of their spelling, so that those that begin alike lie together."""

    spellings: np.ndarray
    lemmas: np.ndarray

    @classmethod
    def of(cls, spellings: Sequence[str], lemmas: np.ndarray) -> Self:
        encoded = _encoded(spellings)
        order = np.argsort(encoded, kind="stable")
        return cls(encoded[order], lemmas[order].astype(np.int32))

    def around(self, words: Sequence[str], count: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each word, the nearest lemmas, the bytes that they share with it, and the rest."""
        encoded, count = _encoded(words), min(count, len(self.lemmas))
        firsts = self.spellings.searchsorted(encoded) - count // 2
        places = firsts.clip(0, len(self.lemmas) - count)[:, None] + np.arange(count)
        theirs = self.spellings[places][..., None].view(np.uint8)
        same = (theirs == encoded[:, None, None].view(np.uint8)) & (theirs > 0)
        shared = np.logical_and.accumulate(same, 2).sum(2)
        return self.lemmas[places], shared, (theirs > 0).sum(2) - shared


def _encoded(words: Sequence[str]) -> np.ndarray:
    return np.array([word.encode() for word in words], f"S{WIDTH}")
