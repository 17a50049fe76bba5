"""The 22 similarities of Kanada, Kobayashi and Hayashi (2017), sections 3.1 to 3.3."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from lexsem.vectors import cosines
from lexsem.vectors.senses import Entries, Senses
from lexsem.vectors.threads import in_threads
from lexsem.vectors.words import unit
from lexsem.wordnet import Ragged
from lexsem.wordnet.graph import MERONYMS

NODE_SETS = ("senses", "concepts", "hypernyms", "attributes", "meronyms")
SET_PAIRS = {
    "sense": ("senses", "senses"),
    "concept": ("concepts", "concepts"),
    "hyper": ("hypernyms", "concepts"),
    "coord": ("hypernyms", "hypernyms"),
    "attri_1": ("attributes", "concepts"),
    "attri_2": ("concepts", "attributes"),
    "mero": ("meronyms", "concepts"),
}
METHODS = ("max", "sum", "med")
NAMES = (*(f"{pair}_{method}" for pair in SET_PAIRS for method in METHODS), "word")
# The similarities that single out a pair of nodes.
CHOOSING = tuple(name for name in NAMES if name.endswith(("_max", "_med")))
_PAIRS_AT_ONCE = 1024


@dataclass
class Similarities:
    values: np.ndarray  # pairs x NAMES; 0 where a set is empty
    nodes: np.ndarray  # pairs x CHOOSING x 2; -1 where a set is empty


def node_sets(senses: Senses, entries: Entries) -> dict[str, Ragged]:
    """The five sets of each word, as sorted node ids."""
    wordnet, own = senses.wordnet, entries.senses.distinct()
    concepts = Ragged(own.starts, wordnet.sense_synset[own.values]).distinct()
    return {
        "senses": Ragged(own.starts, own.values + np.int32(len(wordnet))),
        "concepts": concepts,
        "hypernyms": concepts.follow(wordnet.links("hypernym")),
        "attributes": concepts.follow(wordnet.links("attribute")),
        "meronyms": concepts.follow(wordnet.links(*MERONYMS)),
    }


def similarities(
    senses: Senses, entries: Entries, first: np.ndarray, second: np.ndarray
) -> Similarities:
    """Compare the words `entries[first[i]]` and `entries[second[i]]`."""
    sets = node_sets(senses, entries)
    # Row `5 * word + kind`, so that a word's sets lie together in memory.
    rows = [len(NODE_SETS) * sets[kind].rows + at for at, kind in enumerate(NODE_SETS)]
    members = np.concatenate([sets[kind].values for kind in NODE_SETS])
    joined = Ragged.of_pairs(np.concatenate(rows), members, len(NODE_SETS) * len(entries.words))
    kinds = np.array([[NODE_SETS.index(kind) for kind in pair] for pair in SET_PAIRS.values()])
    values = np.zeros((len(first), len(NAMES)), np.float32)
    nodes = np.full((len(first), len(CHOOSING), 2), -1, np.int32)
    compare = partial(
        cosines.compare_sets,
        *(senses.padded, joined.starts, joined.values, senses.inverse_norms[joined.values]),
        cosines.inverse_sum_norms(senses.padded, joined.starts, joined.values),
        kinds,
        cosines.padded(unit(entries.vectors)),
        np.stack([first, second], axis=1).astype(np.int64),
        *(values, nodes),
    )
    order = np.argsort(second)  # a word's vectors then stay in the CPU's cache
    in_threads(compare, np.split(order, range(_PAIRS_AT_ONCE, len(order), _PAIRS_AT_ONCE)))
    return Similarities(values, nodes)
