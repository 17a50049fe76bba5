"""What the whole corpus says about each word. Ranking and choosing entries both consult it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.terms import general, spelling
from lexsem.terms.spelling import among, mask

# Added to both rates per million, so that a word is not key just because general English lacks it.
_SMOOTHING = 5
_TOPIC_WORDS = 100
_CONNECTORS = ("of", "for")


class WordVectors(Protocol):
    @property
    def index(self) -> Mapping[str, int]: ...

    def lookup(self, terms: Sequence[str]) -> tuple[np.ndarray, np.ndarray]: ...


def keyness(freq: np.ndarray, tokens: int, general_rates: np.ndarray) -> np.ndarray:
    """The log of how much commoner a word is here than in general English (Kilgarriff 2009)."""
    return np.log((freq * 1e6 / tokens + _SMOOTHING) / (general_rates + _SMOOTHING))


def describe_words(parts: Sequence[pa.Table], tokens: int, vectors: WordVectors) -> pa.Table:
    """The partitions' words as one table: word, freq, in_phrase, general_rate, keyness and topic.

    `topic` is the cosine between the word's vector and the mean of the corpus's key words. It
    tells a rare word of the subject from one that came up by chance.
    """
    merged = pa.concat_tables(parts).group_by("word", use_threads=False)
    merged = merged.aggregate([("freq", "sum"), ("in_phrase", "max")]).sort_by("word")
    words, freq = spelling.as_text(merged["word"]), merged["freq_sum"].to_numpy()
    rates = general.word_rates(words)
    key = keyness(freq, tokens, rates)
    has_vector = pc.is_in(words, spelling.as_text(list(vectors.index)))
    listed = np.flatnonzero(mask(has_vector) & mask(pc.match_substring_regex(words, r"^\pL{3,}$")))
    rows = vectors.lookup(words.take(listed).to_pylist())[0]
    weights = (np.maximum(key - 1, 0) * np.sqrt(freq))[listed].astype(np.float32)
    best = np.argsort(-weights, kind="stable")[:_TOPIC_WORDS]
    centre, topic = weights[best] @ rows[best], np.zeros(len(words))
    topic[listed] = rows @ centre / max(float(np.linalg.norm(centre)), 1e-9)
    return pa.table(
        {
            "word": words,
            "freq": freq,
            "in_phrase": merged["in_phrase_max"],
            "general_rate": rates,
            "keyness": key,
            "topic": topic,
        }
    )


@dataclass
class TermWords:
    """The words of some terms, but for "of" and "for", each with its row of `describe_words`."""

    terms: np.ndarray  # The term that each word belongs to.
    rows: pa.Table
    sizes: np.ndarray  # Each term's number of words.

    @classmethod
    def of(cls, keys: pa.Array, words: pa.Table) -> "TermWords":
        lists = pc.split_pattern(pc.utf8_lower(keys), " ")
        terms, distinct = mask(lists.value_parent_indices()), lists.flatten().dictionary_encode()
        places = pc.index_in(spelling.singular(distinct.dictionary), words["word"])
        is_first = np.diff(terms, prepend=-1) > 0
        kept = is_first | ~among(distinct.dictionary, _CONNECTORS)[mask(distinct.indices)]
        rows = words.drop_columns("word").take(places.take(distinct.indices).filter(kept))
        return cls(terms[kept], rows, np.bincount(terms[kept], minlength=len(keys)))

    def values(self, column: str) -> np.ndarray:
        return self.rows[column].fill_null(0).to_numpy()

    def mean(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.terms, values, len(self.sizes)) / self.sizes

    def least(self, values: np.ndarray) -> np.ndarray:
        return np.minimum.reduceat(values, np.cumsum(self.sizes) - self.sizes)
