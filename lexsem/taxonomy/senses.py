"""Which of a word's senses a corpus uses, without any tagged text (after McCarthy et al. 2004).

A sense is likelier if the word is used as the sense's relatives in WordNet are, and if its
collocates are about what the sense's definition is about.
"""

import numpy as np
from scipy.sparse import csr_array, diags_array

from lexsem.taxonomy.hierarchy import NOUN, Hierarchy, narrow, rows_of, sparse
from lexsem.taxonomy.usage import Usage
from lexsem.vectors.words import reciprocal, unit
from lexsem.wordnet import WordNet

PRIOR_WEIGHT = 0.7
# Of the columns of `sense_evidence`.
WEIGHTS = np.array([4.0, 5.0, 1.0], np.float32)


def usual_senses(wordnet: WordNet) -> csr_array:
    """Lemmas x synsets: the probability of each noun sense, from WordNet's counts and order."""
    senses = wordnet.senses
    weights = (wordnet.sense_count + 2 / (1 + senses.ranks)) * (wordnet.sense_pos == NOUN)
    weights *= np.where(wordnet.is_instance[wordnet.sense_synset], 0.1, 1)
    weights *= np.where(wordnet.sense_capital, 0.5, 1)
    shape = len(senses), len(wordnet)
    return _probabilities(sparse(senses.rows, wordnet.sense_synset, weights, *shape))


def corpus_senses(
    hierarchy: Hierarchy,
    usual: csr_array,
    words: np.ndarray,
    definitions: np.ndarray,
    in_corpus: csr_array,
    usage: Usage,
    term_vectors: np.ndarray,
) -> csr_array:
    """`usual`, moved by the evidence. `in_corpus` leads from lemmas to the rows of `usage`."""
    at, evidence = sense_evidence(hierarchy, usual, words, definitions, in_corpus, usage, term_vectors)
    weights = usual.copy()
    weights.data **= PRIOR_WEIGHT
    weights.data[at] *= np.exp(evidence @ WEIGHTS)
    return _probabilities(weights)


def sense_evidence(
    hierarchy: Hierarchy,
    usual: csr_array,
    words: np.ndarray,
    definitions: np.ndarray,
    in_corpus: csr_array,
    usage: Usage,
    term_vectors: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """The places in `usual` of ambiguous words' senses, and three cosines for each."""
    lemmas = rows_of(usual)
    at = np.flatnonzero(usual.data < 1)
    lemmas, synsets = lemmas[at], usual.indices[at]
    parents, children = hierarchy.parents, narrow(hierarchy.parents.T.tocsr())
    own = sparse(np.arange(len(at)), synsets, np.ones(len(at)), len(at), usual.shape[1])
    above, below = own @ parents, own @ children
    near = own + 0.7 * above + _damped(below)
    members = narrow(usual.T.tocsr())

    def without_the_word(relatives: csr_array) -> csr_array:
        """The word is in all of its senses, and would only make them look alike."""
        relatives.data[relatives.indices == lemmas[rows_of(relatives)]] = 0
        return relatives

    near_words = without_the_word(near @ members)
    # Through the parents' sums, since a large family would give each sense hundreds of sisters.
    used = in_corpus[lemmas]
    itself = used @ term_vectors
    families = (children @ members @ in_corpus) @ term_vectors
    sisters = above @ families - usual.data[at, None] * above.sum(1)[:, None] * itself
    lengths = np.linalg.norm(sisters, axis=1, keepdims=True)
    relatives = near_words @ in_corpus @ term_vectors + sisters / np.maximum(lengths, 1)
    relatives /= np.linalg.norm(relatives, axis=1, keepdims=True) + 0.3
    about = unit(unit(near_words @ words) + unit(near @ definitions))
    cosines = [(relatives, itself), (about, used @ usage.topics), (about, words[lemmas])]
    return at, np.column_stack([np.einsum("ij,ij->i", *pair) for pair in cosines])


def _damped(matrix: csr_array) -> csr_array:
    return narrow(diags_array(reciprocal(np.sqrt(matrix.sum(1)))) @ matrix)


def _probabilities(matrix: csr_array) -> csr_array:
    matrix.data /= matrix.sum(1)[rows_of(matrix)]
    return matrix
