"""Plain versions of AutoExtend and of the 22 similarities, to time and test lexsem against."""

import numpy as np
from scipy import sparse


class PlainAutoExtend:
    """One dimension at a time, over the weights e and d, as Rothe and Schütze train it."""

    def __init__(self, word_of, synset_of, related):
        self.word_of, self.synset_of = word_of, synset_of
        senses, links = np.arange(len(word_of)), np.arange(related.shape[1])
        self.by_word = sparse.csr_array((np.ones(len(senses)), (word_of, senses)))
        self.by_synset = sparse.csr_array((np.ones(len(senses)), (synset_of, senses)))
        self.links = sparse.csr_array(
            (np.repeat([1.0, -1.0], len(links)), (np.tile(links, 2), related.ravel())),
            (len(links), self.by_synset.shape[0]),
        )
        self.weights = 0.2 / self.by_word.shape[0], 0.2 / len(senses), 0.6 / len(links)

    def normalise(self, e, d):
        return e / (self.by_word @ e)[self.word_of], d / (self.by_synset @ d)[self.synset_of]

    def loss_and_gradients(self, words, e, d):
        a, b, c = self.weights
        w, synsets = words[self.word_of], self.by_synset @ (e * words[self.word_of])
        s = synsets[self.synset_of]
        rebuilt, gaps, distances = (
            self.by_word @ (d * s) - words,
            e * w - d * s,
            self.links @ synsets,
        )
        loss = a * rebuilt @ rebuilt + b * gaps @ gaps + c * distances @ distances
        by_decoded = 2 * a * rebuilt[self.word_of] - 2 * b * gaps
        by_synset = self.by_synset @ (by_decoded * d) + 2 * c * (self.links.T @ distances)
        return loss, (2 * b * gaps + by_synset[self.synset_of]) * w, by_decoded * s

    def train(self, words, steps=1000):
        """The loss that the authors' schedule ends on."""
        e, d = self.normalise(np.ones(len(self.word_of)), np.ones(len(self.word_of)))
        loss, by_e, by_d = self.loss_and_gradients(words, e, d)
        rate, normalising = 5e-5, True
        for _ in range(steps):
            trial = e - rate * by_e, d - rate * by_d
            trial = self.normalise(*trial) if normalising else trial
            outcome = self.loss_and_gradients(words, *trial)
            if outcome[0] < loss:
                (e, d), (loss, by_e, by_d), rate = trial, outcome, rate * 1.1
            else:
                rate, normalising = rate / 3, False
        return loss


def plain_similarities(wordnet, vectors, word1, word2):
    """The 22 similarities of one pair. `wordnet` is NLTK's, and `vectors` maps names to arrays."""

    def node_sets(word):
        concepts = set(wordnet.synsets(word))
        forms = {pos: wordnet._morphy(word, pos) for pos in "nvar"}
        senses = {
            f"{concept.name()}.{name.lower()}"
            for concept in concepts
            for name in concept.lemma_names()
            if name.lower() in forms[concept.pos().replace("s", "a")]
        }
        hypernyms = {h.name() for c in concepts for h in c.hypernyms()}
        attributes = {a.name() for c in concepts for a in c.attributes()}
        meronyms = {
            m.name()
            for c in concepts
            for m in c.part_meronyms() + c.member_meronyms() + c.substance_meronyms()
        }
        return senses, {c.name() for c in concepts}, hypernyms, attributes, meronyms

    def cosine(a, b):
        lengths = np.linalg.norm(a) * np.linalg.norm(b)
        return a @ b / lengths if lengths else 0.0

    def compare(left, right):
        if not left or not right:
            return [0.0, 0.0, 0.0]
        a, b = np.array([vectors[n] for n in left]), np.array([vectors[n] for n in right])
        lengths = np.outer(np.linalg.norm(a, axis=1), np.linalg.norm(b, axis=1))
        cosines = np.sort(a @ b.T / lengths, axis=None)
        return [cosines[-1], cosine(a.sum(axis=0), b.sum(axis=0)), cosines[(len(cosines) - 1) // 2]]

    (l1, s1, h1, a1, m1), (l2, s2, h2, a2, _) = node_sets(word1), node_sets(word2)
    set_pairs = [(l1, l2), (s1, s2), (h1, s2), (h1, h2), (a1, s2), (s1, a2), (m1, s2)]
    values = [value for left, right in set_pairs for value in compare(left, right)]
    return [*values, cosine(vectors[word1], vectors[word2])]
