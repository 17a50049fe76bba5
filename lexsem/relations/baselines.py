"""Two baselines: the second word's commonest label, and WordNet's own links."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from lexsem.relations.features import PairFeatures
from lexsem.wordnet import Ragged, WordNet
from lexsem.wordnet.graph import HYPERNYMS, MERONYMS
from lexsem.wordnet.reach import Reach

# What word2 is to word1 in WordNet, and the labels that data sets use for it.
_LABELS = {
    "hypernym": "hyper(nym)?|is_?a|hypo",
    "co-hyponym": "coord|sibl|co-?hyponym",
    "meronym": "mero(nym)?|has_?a|part",
    "attribute": "attri(bute)?|has_?property",
    "synonym": "syn(onym)?",
    "antonym": "ant(onym)?",
    "holonym": "holo(nym)?|part_?of",
    "hyponym": "hyponym",
}


def second_word(
    second: np.ndarray, relations: np.ndarray, train: np.ndarray, test: np.ndarray
) -> list[str]:
    """A score that needs no notion of a relation, only memory (Levy et al. 2015)."""
    seen: dict[int, Counter[str]] = defaultdict(Counter)
    for word, relation in zip(second[train].tolist(), relations[train].tolist(), strict=True):
        seen[word][relation] += 1
    overall = Counter(relations[train].tolist())
    return [seen.get(word, overall).most_common(1)[0][0] for word in second[test].tolist()]


def wordnet_links(features: PairFeatures, inherited: bool = False) -> np.ndarray:
    """For each pair, what WordNet says that word2 is to word1, or an empty string.

    The paper's baseline takes direct links only. `inherited` also follows hypernyms upwards.
    """
    wordnet, entries = features.senses.wordnet, features.entries
    listed = entries.senses.where(entries.in_wordnet[entries.senses.rows])
    synsets = Ragged(listed.starts, wordnet.sense_synset[listed.values])
    return synset_links(wordnet, synsets, features.first, features.second, inherited)


def synset_links(
    wordnet: WordNet, synsets: Ragged, first: np.ndarray, second: np.ndarray, inherited: bool
) -> np.ndarray:
    """`wordnet_links` for pairs of rows of `synsets`."""
    own, up = Reach.unweighted(synsets.distinct()), wordnet.links(*HYPERNYMS)
    kinds = own.closure(up, 1, 20) if inherited else own
    above, parents, parts = kinds.step(up), own.step(up), kinds.step(wordnet.links(*MERONYMS))
    meetings = {
        "hypernym": (above, own),
        "meronym": (parts, own),
        "antonym": (own.step(wordnet.links("antonym")), own),
        "synonym": (own, own),
        "co-hyponym": (parents, parents),
        "attribute": (own.step(wordnet.links("attribute")), own),
        "holonym": (own, parts),
        "hyponym": (own, above),
    }
    met = [a.overlap(first, b, second)[:, 0] > 0 for a, b in meetings.values()]
    return np.select(met, list(meetings), "")


def wordnet_baseline(features: PairFeatures, labels: Sequence[str]) -> np.ndarray:
    """The label that stands for each pair's direct link, if any does."""
    label_of = {
        link: label
        for link, names in _LABELS.items()
        for label in labels
        if re.fullmatch(names, label, re.IGNORECASE)
    }
    return np.array([label_of.get(link, "") for link in wordnet_links(features).tolist()])
