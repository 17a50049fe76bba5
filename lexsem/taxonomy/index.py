"""A wordnet joined with a corpus: everything that placing looks up, worked out once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array, diags_array

from lexsem.taxonomy.hierarchy import NOUN, Hierarchy, narrow, rows_of, sparse
from lexsem.taxonomy.metric import packed, ridge, sister_metric, unpacked
from lexsem.taxonomy.senses import corpus_senses, usual_senses
from lexsem.taxonomy.spelling import SortedWords, ending_codes
from lexsem.taxonomy.usage import Usage
from lexsem.vectors.knowledge import WordKnowledge
from lexsem.vectors.words import reciprocal, unit
from lexsem.wordnet import WordNet

DIMENSIONS = 128
TOPIC_DIMENSIONS, TOPIC_WEIGHT = 160, 1.1
# A word seen less often has too few collocates to be anyone's neighbour.
MIN_NEIGHBOUR_FREQ = 5


@dataclass
class Index:
    """Vectors are packed. They lie in the general space or in the corpus space."""

    hierarchy: Hierarchy
    facts: np.ndarray  # synsets x features that hold whatever the term
    child_endings: np.ndarray  # sorted: synset << 32 | the ending code of one of its hyponyms

    # Lemmas x synsets.
    meanings: csr_array  # the probability of each noun sense in this corpus
    derived: csr_array  # the nouns that derive from a word of the lemma's synsets
    derived_above: csr_array  # those that derive from their hypernyms
    endings: SortedWords  # noun lemmas, spelled backwards
    beginnings: SortedWords

    # A row for each term of the corpus.
    terms: pa.Array
    freq: np.ndarray
    term_vectors: np.ndarray  # corpus space
    patterns: dict[str, csr_array]  # terms x lemmas: hits
    pattern_totals: dict[str, np.ndarray]  # the hits of each lemma

    general_metric: np.ndarray  # from word knowledge to the general space
    induction: np.ndarray  # from the corpus space to the general space
    projection: np.ndarray  # from a word to its hypernym, in the general space
    lemma_vectors: np.ndarray  # general space
    neighbours: np.ndarray  # the lemmas that vote; those of the corpus come first
    neighbour_terms: np.ndarray  # the rows of those
    general_views: np.ndarray  # synsets x (words, definition, hyponyms) x dimensions
    corpus_views: np.ndarray  # synsets x (words, hyponyms) x dimensions

    @cached_property
    def general_neighbours(self) -> np.ndarray:
        return unpacked(self.lemma_vectors[self.neighbours])

    @cached_property
    def corpus_neighbours(self) -> np.ndarray:
        return unpacked(self.term_vectors[self.neighbour_terms])

    @cached_property
    def hypernyms(self) -> np.ndarray:
        """The synsets that have hyponyms."""
        return np.unique(self.hierarchy.parents.indices)

    @cached_property
    def hypernym_vectors(self) -> np.ndarray:
        return unit(unpacked(self.general_views[self.hypernyms]).sum(1))


def build_index(wordnet: WordNet, usage: Usage, knowledge: WordKnowledge) -> Index:
    hierarchy, lemmas = Hierarchy.of(wordnet), wordnet.lemmas
    usual = usual_senses(wordnet)
    is_noun = np.diff(usual.indptr) > 0
    spelled = [lemma.replace("_", " ") for lemma in lemmas]
    words, known = knowledge.lookup(spelled)
    is_listed = np.fromiter(map(knowledge.index.__contains__, lemmas), bool, len(lemmas))
    rows = np.where(is_noun, _term_rows(spelled, usage.terms), -1)
    freq = np.append(usage.freq, 0)[rows]
    is_seen = (freq >= MIN_NEIGHBOUR_FREQ) & usage.profiles.any(1)[rows]
    seen = np.flatnonzero(is_seen)
    listed = np.flatnonzero(is_noun & is_listed)
    definitions = _definition_vectors(wordnet, words)

    term_vectors = np.hstack([usage.profiles, TOPIC_WEIGHT * usage.topics[:, :TOPIC_DIMENSIONS]])
    term_vectors -= term_vectors[rows[seen]].sum(0) / max(len(seen), 1) * usage.profiles.any(1)[:, None]
    term_vectors = unit(term_vectors)
    term_vectors = unit(
        term_vectors
        @ sister_metric(term_vectors[rows[seen]], usual[seen] @ hierarchy.parents, DIMENSIONS)
    )
    # Words with one sense show best what a hypernym's hyponyms share.
    general_metric = sister_metric(words[listed], usual[listed] @ hierarchy.parents, DIMENSIONS)
    trust = (freq / (freq + 10) * is_seen).astype(np.float32)
    in_corpus = sparse(seen, rows[seen], trust[seen], len(lemmas), len(usage.freq))
    meanings = corpus_senses(hierarchy, usual, words, definitions, in_corpus, usage, term_vectors)

    words = words @ general_metric
    words = unit(words) * np.where(is_listed, 1, np.where(known, 0.6, 0.4))[:, None].astype("f4")
    members, children = narrow(meanings.T.tocsr()), narrow(hierarchy.parents.T.tocsr())
    of_words, of_definition = members @ words, unit(definitions @ general_metric)
    of_hyponyms = children @ (unit(of_words) + 0.5 * of_definition)
    of_usage = members @ in_corpus @ term_vectors
    both = np.flatnonzero(is_seen & is_listed)
    hypernyms = usual[listed] @ hierarchy.parents @ (unit(of_words) + of_definition)
    term_lemmas = sparse(rows[rows >= 0], np.flatnonzero(rows >= 0), freq[rows >= 0] > 0, *in_corpus.shape[::-1])
    patterns = {name: narrow(hits @ term_lemmas) for name, hits in usage.patterns.items()}
    nouns = np.flatnonzero(is_noun)
    stems = np.flatnonzero([lemma.isalpha() for lemma in lemmas])
    return Index(
        hierarchy,
        _facts(wordnet, hierarchy, members, freq),
        _child_endings(spelled, usual, hierarchy),
        meanings,
        *_derivations(wordnet),
        SortedWords.of([spelled[lemma][::-1] for lemma in nouns.tolist()], nouns),
        SortedWords.of([lemmas[lemma] for lemma in stems.tolist()], stems),
        usage.terms,
        usage.freq,
        packed(term_vectors),
        patterns,
        {name: hits.sum(0) for name, hits in patterns.items()},
        general_metric,
        ridge(term_vectors[rows[both]] * trust[both, None], words[both] * trust[both, None]),
        ridge(words[listed], unit(hypernyms)),
        packed(words),
        np.concatenate([seen, listed[~is_seen[listed]]]),
        rows[seen],
        np.stack([packed(view) for view in (of_words, of_definition, of_hyponyms)], 1),
        np.stack([packed(of_usage), packed(children @ of_usage)], 1),
    )


def _term_rows(lemmas: list[str], terms: pa.Array) -> np.ndarray:
    """The tables spell a multiword term without its hyphens and possessives."""
    exact = pa.array(lemmas, terms.type)
    plain = pc.replace_substring(pc.replace_substring(exact, "'s ", " "), "-", " ")
    return pc.coalesce(pc.index_in(exact, terms), pc.index_in(plain, terms), -1).to_numpy()


def _definition_vectors(wordnet: WordNet, words: np.ndarray) -> np.ndarray:
    """A definition names the kind of thing first, so its early words weigh more."""
    glosses = wordnet.glosses
    weights = wordnet.rarity[glosses.values] / (1 + glosses.ranks / 6)
    weights *= wordnet.synset_pos[glosses.rows] == NOUN
    return unit(sparse(glosses.rows, glosses.values, weights, len(wordnet), len(words)) @ words)


def _derivations(wordnet: WordNet) -> tuple[csr_array, csr_array]:
    """WordNet puts a derived noun under the noun of its stem's hypernym: stroller, walker."""
    size, senses = len(wordnet), wordnet.senses
    weights = (1 + wordnet.sense_count) ** 0.5
    synsets = sparse(senses.rows, wordnet.sense_synset, weights, len(senses), size)
    synsets = diags_array(reciprocal(synsets.sum(1))) @ synsets
    nouns = wordnet.links("derivation", "attribute")
    nouns = nouns.where(wordnet.synset_pos[nouns.values] == NOUN).matrix(size)
    above = wordnet.links("hypernym", "similar_to")
    above = above.matrix(size, (above.sizes[above.rows] ** -0.5).astype(np.float32))
    return narrow(synsets @ nouns), narrow(synsets @ above @ nouns)


def _child_endings(lemmas: list[str], usual: csr_array, hierarchy: Hierarchy) -> np.ndarray:
    under = usual @ hierarchy.parents
    codes = ending_codes(lemmas)[rows_of(under)].astype(np.int64)
    return np.sort(under.indices.astype(np.int64) << 32 | codes.T, axis=1)


def _facts(
    wordnet: WordNet, hierarchy: Hierarchy, members: csr_array, freq: np.ndarray
) -> np.ndarray:
    """The first column is the number of words in the synset's hyponyms."""
    is_class = (~wordnet.is_instance).astype(np.float32)
    is_multiword = np.array(["_" in lemma for lemma in wordnet.lemmas])[wordnet.sense_lemma]
    children = hierarchy.parents.T

    def per_synset(of_senses: np.ndarray) -> np.ndarray:
        return np.bincount(wordnet.sense_synset, of_senses, len(wordnet))

    words = per_synset(np.ones(len(is_multiword)))
    descendants = hierarchy.ancestors.T @ is_class
    is_leaf = (descendants == 1).astype(np.float32)
    counts = [
        children @ words,
        children @ is_class,
        children @ is_leaf,
        children @ (1 - is_class),
        children @ per_synset(is_multiword),
        children @ per_synset(wordnet.sense_capital),
        children @ (members @ np.ones(len(freq))),
        descendants,
        words,
        per_synset(is_multiword),
        per_synset(wordnet.sense_count),
        members @ np.ones(len(freq)),
        hierarchy.depth,
        1 - is_class,
    ]
    return np.log1p(np.column_stack(counts)).astype(np.float16)
