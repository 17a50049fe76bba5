"""The Collaborative Interlingual Index (Bond et al. 2016), which links wordnets to each other.

Its first numbers are WordNet 3.0's synsets in the order of their offsets: adjectives, adverbs,
verbs, then nouns. So they follow from the packaged tables, and no list of them is needed.
"""

from functools import cache

import numpy as np

from lexsem.wordnet.graph import POS, load_wordnet

ADDRESS = "http://globalwordnet.org/ili/"
# The `dc:source` of a WN-LMF lexicon that lexsem wrote, which adds terms to WordNet 3.0.
EXTENDED = "Princeton WordNet 3.0, extended by lexsem"


@cache
def identifiers() -> list[str]:
    """The identifier of each synset of the packaged WordNet, such as i46360 for dog.n.01."""
    wordnet = load_wordnet()
    parts = np.array(["arvn".index(pos) for pos in POS])[wordnet.synset_pos]
    ranks = np.argsort(np.lexsort((wordnet.synset_offset, parts)))
    return [f"i{rank + 1}" for rank in ranks.tolist()]
