"""Leaves taken out of WordNet, so that their words are new terms whose hypernyms are known.

The leaves are really removed, with their words, definitions and links. No feature can see them.
"""

import zlib
from dataclasses import dataclass

import numpy as np

from lexsem.taxonomy.hierarchy import NOUN
from lexsem.wordnet import Ragged, WordNet
from lexsem.wordnet.graph import SENSE_LINKS

PARTS = 10
TEST, VALIDATION, TRAINING = (0,), (1,), tuple(range(2, PARTS))


@dataclass(frozen=True)
class Leaf:
    """A noun with one sense, whose synset has no hyponyms and is not a named instance."""

    term: str
    synset: int
    hypernyms: tuple[int, ...]
    part: int  # of PARTS. A synset's words are all in the same one.


def leaves(wordnet: WordNet) -> list[Leaf]:
    hypernyms = wordnet.links("hypernym")
    is_leaf = (wordnet.links("hyponym", "instance_hyponym").sizes == 0) & (hypernyms.sizes > 0)
    senses = np.flatnonzero(wordnet.sense_pos == NOUN)
    lemmas, synsets = wordnet.sense_lemma[senses], wordnet.sense_synset[senses]
    kept = (np.bincount(lemmas)[lemmas] == 1) & (is_leaf & ~wordnet.is_instance)[synsets]
    return [
        Leaf(
            wordnet.lemmas[lemma].replace("_", " "),
            synset,
            tuple(hypernyms[synset].tolist()),
            zlib.crc32(wordnet.definitions[synset].encode()) % PARTS,
        )
        for lemma, synset in zip(lemmas[kept].tolist(), synsets[kept].tolist(), strict=True)
    ]


def without(wordnet: WordNet, synsets: list[int]) -> tuple[WordNet, np.ndarray]:
    """The rest of the wordnet, and the number that each synset has there, or -1."""
    kept_synsets = np.ones(len(wordnet), bool)
    kept_synsets[synsets] = False
    kept_senses = kept_synsets[wordnet.sense_synset]
    sense_counts = np.bincount(wordnet.sense_lemma, kept_senses).astype(np.uint16)
    kept_lemmas = sense_counts > 0
    new_synset, new_sense, new_lemma = (
        np.where(kept, np.cumsum(kept) - 1, -1).astype(np.int32)
        for kept in (kept_synsets, kept_senses, kept_lemmas)
    )
    arrays = {}
    for name, column in wordnet.arrays.items():
        if name.startswith("link_"):
            numbers = new_sense if name.removeprefix("link_") in SENSE_LINKS else new_synset
            column = numbers[column][:, (numbers[column] >= 0).all(0)]
        elif name.startswith(("sense_", "synset_")):
            column = column[kept_senses if name.startswith("sense_") else kept_synsets]
        arrays[name] = column
    arrays["sense_synset"] = new_synset[arrays["sense_synset"]]
    arrays["lemma_senses"] = sense_counts[kept_lemmas]
    for name, kept in (("lemmas", kept_lemmas), ("definitions", kept_synsets)):
        ends = arrays[name] == ord("\n")
        arrays[name] = arrays[name][kept[np.cumsum(ends) - ends]]
    for name, bags in (("gloss", wordnet.glosses), ("example", wordnet.examples)):
        bags = Ragged(bags.starts, new_lemma[bags.values]).take(np.flatnonzero(kept_synsets))
        bags = bags.where(bags.values >= 0)
        arrays[f"{name}_sizes"], arrays[f"{name}_lemmas"] = bags.sizes, bags.values
    return WordNet(arrays), new_synset
