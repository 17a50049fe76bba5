"""Small sense vectors over all of WordNet, made once for the tests that need some."""

import atexit
import shutil
import tempfile
from functools import cache

import numpy as np

from lexsem.relations.pairs import DEMO_PAIRS, load_pairs
from lexsem.vectors import WordVectors
from lexsem.vectors.building import make_senses
from lexsem.wordnet import load_wordnet

DIMENSIONS = 20  # no multiple of the kernels' padding


@cache
def toy_vectors():
    """Common words, close to each other if their first senses share a lexicographer file.

    WordNet lacks "zorbhund", which has the vector of "dog".
    """
    wordnet, rng = load_wordnet(), np.random.default_rng(0)
    common = wordnet.sense_lemma[wordnet.sense_count >= 4]
    words = {wordnet.lemmas[lemma] for lemma in common}
    words |= {
        word for pair in load_pairs(DEMO_PAIRS) for word in pair[:2] if word in wordnet.lemma_ids
    }
    words = sorted(words | {"sea", "turtle"} - {"sea_turtle"})
    centres = rng.normal(size=(len(wordnet.lexfiles), DIMENSIONS))
    matrix = centres[wordnet.synset_lexfile[[wordnet.synsets(word)[0] for word in words]]]
    matrix += 0.6 * rng.normal(size=matrix.shape)
    matrix = np.vstack([matrix, matrix[words.index("dog")]])
    return WordVectors([*words, "zorbhund"], matrix.astype(np.float32))


@cache
def toy_senses(steps=5):
    folder = tempfile.mkdtemp(prefix="lexsem-test-")
    atexit.register(shutil.rmtree, folder)
    return make_senses(toy_vectors(), folder, steps=steps)
