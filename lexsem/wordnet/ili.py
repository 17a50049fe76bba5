"""The Collaborative Interlingual Index (Bond et al. 2016), which links wordnets to each other.

Its first numbers are WordNet 3.0's synsets in the order of their offsets: adjectives, adverbs,
verbs, then nouns. So they follow from the packaged tables, and no list of them is needed.
"""

import numpy as np

from lexsem.wordnet.graph import POS, WordNet, load_wordnet

ADDRESS = "http://globalwordnet.org/ili/"
# The `dc:source` of a WN-LMF lexicon that lexsem wrote, which adds terms to WordNet 3.0.
EXTENDED = "Princeton WordNet 3.0, extended by lexsem"


def identifiers(wordnet: WordNet) -> list[str]:
    """Each synset's identifier, such as i46360 for dog.n.01, or "" if it has none."""
    numbers = np.zeros(len(wordnet), np.int64)
    if "synset_ili" in wordnet.arrays:  # Tables from WN-LMF have it.
        numbers[:] = wordnet.arrays["synset_ili"]
    if holds_packaged(wordnet):
        packaged = load_wordnet()
        parts = np.array(["arvn".index(pos) for pos in POS])[packaged.synset_pos]
        numbers[: len(packaged)] = np.argsort(np.lexsort((packaged.synset_offset, parts))) + 1
    return [f"i{number}" if number else "" for number in numbers.tolist()]


def holds_packaged(wordnet: WordNet) -> bool:
    """Whether this is WordNet 3.0, perhaps with more synsets after its own."""
    offsets = load_wordnet().synset_offset
    return np.array_equal(wordnet.synset_offset[: len(offsets)], offsets)
