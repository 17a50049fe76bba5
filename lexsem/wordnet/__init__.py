"""WordNet as arrays.

>>> wordnet = load_wordnet()
>>> [wordnet.name(synset) for synset in wordnet.synsets("alligator", "n")]
['alligator.n.01', 'alligator.n.02']
"""

from lexsem.wordnet.graph import POS, WordNet, load_wordnet
from lexsem.wordnet.ragged import Ragged

__all__ = ["POS", "Ragged", "WordNet", "load_wordnet"]
