"""Which of a word's senses a corpus uses, without any tagged text (after McCarthy et al. 2004).

A sense is likelier if the word is used as the sense's relatives in WordNet are, and if its
collocates are about what the sense's definition is about.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from lexsem.taxonomy.hierarchy import NOUN, Hierarchy
from lexsem.taxonomy.matrices import narrow, rows_of, shares, sparse
from lexsem.vectors.words import norms, unit
from lexsem.wordnet import WordNet

# WordNet's counts are of general prose, so they weigh only this much for a frequent word.
PRIOR_WEIGHT = 0.4
# Of the three cosines of `SenseEvidence`.
WEIGHTS = np.array([7, 7, 4], np.float32)
_PIECES = 3  # The senses' vectors are not all in memory at once.


def usual_senses(wordnet: WordNet) -> csr_array:
    """Lemmas x synsets: the probability of each noun sense, from WordNet's counts and order."""
    senses = wordnet.senses
    weights = (wordnet.sense_count + 2 / (1 + senses.ranks)) * (wordnet.sense_pos == NOUN)
    weights *= np.where(wordnet.is_instance[wordnet.sense_synset], 0.1, 1)
    weights *= np.where(wordnet.sense_capital, 0.5, 1)
    return shares(sparse(senses.rows, wordnet.sense_synset, weights, len(senses), len(wordnet)))


@dataclass
class SenseEvidence:
    words: np.ndarray  # the general vector of each lemma
    definitions: np.ndarray  # and of each synset's definition
    in_corpus: csr_array  # lemmas x terms: 1 for a frequent word, and less for a rare one
    term_vectors: np.ndarray
    topics: np.ndarray  # the mean general vector of each term's collocates

    def cosines(self, hierarchy: Hierarchy, usual: csr_array, at: np.ndarray) -> np.ndarray:
        """For the senses at these places of `usual`: the word's use against that of the sense's
        relatives, and the sense's topic against that of the word's collocates and of the word.
        """
        lemmas, synsets = rows_of(usual)[at], usual.indices[at]
        members, children = narrow(usual.T.tocsr()), narrow(hierarchy.parents.T.tocsr())
        own = sparse(np.arange(len(at)), synsets, np.ones(len(at)), len(at), usual.shape[1])
        above, below = own @ hierarchy.parents, own @ children
        below.data /= np.sqrt(below.sum(1))[rows_of(below)]
        near = own + 0.7 * above + below
        near_words = near @ members
        # The word is in all of its senses, and would only make them look alike.
        near_words.data[near_words.indices == lemmas[rows_of(near_words)]] = 0
        used = self.in_corpus[lemmas]
        itself = used @ self.term_vectors
        # Through each family's sum, since a large one gives a sense hundreds of sisters.
        sisters = above @ (children @ members @ self.in_corpus @ self.term_vectors)
        sisters -= (usual.data[at] * above.sum(1))[:, None] * itself
        relatives = near_words @ self.in_corpus @ self.term_vectors
        relatives += sisters / np.maximum(norms(sisters), 1)[:, None]
        relatives /= norms(relatives)[:, None] + 0.3
        topic = unit(unit(near_words @ self.words) + unit(near @ self.definitions))
        # The general vector leans to the general sense, so it only stands in for the corpus.
        general = self.words[lemmas] * (1 - used.sum(1))[:, None]
        pairs = (
            (relatives, itself),
            (topic[:, : self.topics.shape[1]], used @ self.topics),
            (topic, general),
        )
        return np.column_stack([np.einsum("ij,ij->i", *pair) for pair in pairs])


def corpus_senses(hierarchy: Hierarchy, usual: csr_array, evidence: SenseEvidence) -> csr_array:
    """`usual`, moved by the evidence."""
    ambiguous = np.flatnonzero(usual.data < 1)
    weights = usual.copy()
    weights.data **= 1 - (1 - PRIOR_WEIGHT) * evidence.in_corpus.sum(1)[rows_of(usual)]
    for piece in np.array_split(ambiguous, _PIECES):
        weights.data[piece] *= np.exp(evidence.cosines(hierarchy, usual, piece) @ WEIGHTS)
    return shares(weights)
