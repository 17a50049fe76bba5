"""The WordNet senses of entries, each with its likely share of the entry's uses."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from lexsem.nouns.features.blocks import scaled_rows
from lexsem.vectors.words import reciprocal
from lexsem.wordnet import POS, WordNet

NAME_WEIGHT = 0.1  # of a sense such as Crane the writer, for the entry "crane"


class Senses(NamedTuple):
    shares: csr_array  # entries x synsets; a row sums to 1, or is empty
    listed: np.ndarray  # whether they are the entry's own senses, and not those of its head


def senses_of(wordnet: WordNet, nouns: Sequence[str], names: bool = True) -> Senses:
    """A term that WordNet lacks gets the senses of its longest ending that WordNet has.

    Without `names`, senses that are written with a capital are left out.
    """
    index, common, proper = _noun_senses(wordnet)
    rows, listed = np.full(len(nouns), -1), np.zeros(len(nouns), bool)
    for at, noun in enumerate(nouns):
        rest = noun.lower().replace("-", " ")
        listed[at] = rest in index
        if not listed[at]:
            rest = rest.partition(" of ")[0]
            # A head of one or two letters is a label, as in "factor x".
            while rest not in index or len(rest) < 3:
                if not (rest := rest.partition(" ")[2]):
                    break
        rows[at] = index.get(rest, -1)
    is_name = np.array([not noun.islower() for noun in nouns], bool)
    weights = scaled_rows(common[rows], ~is_name)
    if names:
        weights += scaled_rows(proper[rows], np.where(is_name, 1, NAME_WEIGHT))
    weights.eliminate_zeros()
    totals = weights.sum(1)
    return Senses(scaled_rows(weights, reciprocal(totals)), listed & (totals > 0))


@cache
def _noun_senses(wordnet: WordNet) -> tuple[dict[str, int], csr_array, csr_array]:
    """Rows by spelling, then lemmas x synsets for common nouns and for names. Row -1 is empty."""
    senses = np.flatnonzero(wordnet.sense_pos == POS.index("n"))
    lemmas, synsets = wordnet.sense_lemma[senses], wordnet.sense_synset[senses]
    # The sense-tagged counts are few, so WordNet's order has a say too.
    ranks = np.arange(len(senses)) - np.searchsorted(lemmas, lemmas)
    weights = (1 / (1 + ranks) + np.sqrt(wordnet.sense_count[senses], dtype=float) / 2).astype("f")
    is_name = (wordnet.sense_capital[senses] | wordnet.is_instance[synsets]) > 0
    shape = (len(wordnet.lemmas) + 1, len(wordnet))
    common, proper = (
        csr_array((weights[kind], (lemmas[kind], synsets[kind].astype(np.int32))), shape)
        for kind in (~is_name, is_name)
    )
    rows = np.unique(lemmas).tolist()
    text = "\n".join([wordnet.lemmas[row] for row in rows])
    spellings = re.sub(r"'s\b", "", text.replace("_", " ").replace("-", " ")).split("\n")
    index = dict(zip(spellings, rows, strict=True))
    # "dog's" and the like must not stand in for a word that is spelt plainly.
    index.update((wordnet.lemmas[row], row) for row in rows if wordnet.lemmas[row].isalpha())
    return index, common, proper
