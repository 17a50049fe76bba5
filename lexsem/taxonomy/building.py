"""Building the index. Whatever is fitted here is fitted on the given wordnet's own words."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from lexsem.taxonomy.hierarchy import NOUN, Hierarchy
from lexsem.taxonomy.index import CorpusSpace, GeneralSpace, Index
from lexsem.taxonomy.matrices import narrow, rows_of, shares, sparse
from lexsem.taxonomy.metric import packed, ridge, sister_metric
from lexsem.taxonomy.senses import SenseEvidence, corpus_senses, usual_senses
from lexsem.taxonomy.spelling import SortedWords, ending_codes
from lexsem.taxonomy.usage import Usage
from lexsem.vectors.knowledge import WordKnowledge
from lexsem.vectors.words import centred, unit
from lexsem.wordnet import WordNet

DIMENSIONS = 128
# A word seen less often has too few collocates to be anyone's neighbour.
MIN_NEIGHBOUR_FREQ = 5
# The length of a lemma's vector if it was composed of its words, or guessed from its spelling.
COMPOSED, GUESSED = 0.6, 0.4
_PIECE = 4096  # Terms whose vectors are worked on at once.


def build_index(wordnet: WordNet, usage: Usage, knowledge: WordKnowledge) -> Index:
    hierarchy, usual = Hierarchy.of(wordnet), usual_senses(wordnet)
    spelled = [lemma.replace("_", " ") for lemma in wordnet.lemmas]
    is_noun = np.diff(usual.indptr) > 0
    is_listed = np.array([lemma in knowledge.index for lemma in wordnet.lemmas])
    words, is_known = knowledge.lookup(spelled)
    definitions = _definition_vectors(wordnet, words)

    rows = np.where(is_noun, _term_rows(spelled, usage.terms["noun"]), -1)
    freq = np.append(usage.terms["freq"], 0)[rows]
    is_seen = (freq >= MIN_NEIGHBOUR_FREQ) & np.append(usage.profiles.any(1), False)[rows]
    seen, listed = np.flatnonzero(is_seen), np.flatnonzero(is_noun & is_listed)
    trust = (freq / (freq + 10)).astype(np.float32)
    in_corpus = sparse(seen, rows[seen], trust[seen], len(spelled), len(usage.terms))
    term_vectors = _term_vectors(usage, rows[seen], usual[seen] @ hierarchy.parents)
    evidence = SenseEvidence(words, definitions, in_corpus, term_vectors, usage.topics)
    meanings = corpus_senses(hierarchy, usual, evidence)
    terms, patterns = usage.terms, usage.patterns
    del usage, evidence  # They hold a quarter of the memory.
    members, children = narrow(meanings.T.tocsr()), narrow(hierarchy.parents.T.tocsr())

    hypernyms = usual[listed] @ hierarchy.parents
    metric = sister_metric(words[listed], hypernyms, DIMENSIONS)
    words = unit(words @ metric)
    words[~is_listed] *= np.where(is_known, COMPOSED, GUESSED)[~is_listed, None]
    of_words, of_definition = unit(members @ words), unit(definitions @ metric)
    del definitions
    of_hyponyms = children @ (of_words + 0.5 * of_definition)
    general = GeneralSpace(
        metric,
        ridge(words[listed], unit(hypernyms @ (of_words + of_definition))),
        packed(words),
        np.concatenate([seen, listed[~is_seen[listed]]]),
        np.stack([packed(view) for view in (of_words, of_definition, of_hyponyms)], 1),
    )
    of_usage = members @ in_corpus @ term_vectors
    both = np.flatnonzero(is_seen & is_listed)
    corpus = CorpusSpace(
        ridge(term_vectors[rows[both]] * trust[both, None], words[both] * trust[both, None]),
        packed(term_vectors),
        rows[seen],
        np.stack([packed(of_usage), packed(children @ of_usage)], 1),
    )

    lemmas_of_terms = sparse(rows, np.arange(len(rows)), rows >= 0, *in_corpus.shape[::-1])
    nouns = np.flatnonzero(is_noun)
    stems = np.flatnonzero([lemma.isalpha() for lemma in spelled])
    derived, derived_above = _derivations(wordnet)
    return Index(
        hierarchy=hierarchy,
        facts=_facts(wordnet, hierarchy, members),
        child_endings=_child_endings(spelled, usual, hierarchy),
        meanings=meanings,
        derived=derived,
        derived_above=derived_above,
        endings=SortedWords.of([spelled[lemma][::-1] for lemma in nouns.tolist()], nouns),
        beginnings=SortedWords.of([spelled[lemma] for lemma in stems.tolist()], stems),
        terms=terms,
        lemma_rows=rows,
        patterns=narrow(patterns @ lemmas_of_terms),
        general=general,
        corpus=corpus,
    )


def _term_vectors(usage: Usage, rows: np.ndarray, hypernyms: csr_array) -> np.ndarray:
    """`rows` are the terms that the wordnet has, and `hypernyms` are theirs."""

    def joined(at: np.ndarray | slice) -> np.ndarray:
        return np.hstack([usage.profiles[at], usage.topics[at]])

    centre = unit(known := joined(rows)).sum(0) / (len(rows) + 1)
    metric = sister_metric(centred(known, centre), hypernyms, DIMENSIONS)
    pieces = (slice(start, start + _PIECE) for start in range(0, len(usage.terms), _PIECE))
    vectors = np.empty((len(usage.terms), metric.shape[1]), np.float32)
    for piece in pieces:
        vectors[piece] = unit(centred(joined(piece), centre) @ metric)
    return vectors


def _term_rows(lemmas: list[str], terms: pa.ChunkedArray) -> np.ndarray:
    """The tables spell a multiword term without its hyphens and possessives."""
    exact, terms = pa.array(lemmas, terms.type), terms.combine_chunks()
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
    synsets = shares(sparse(senses.rows, wordnet.sense_synset, weights, len(senses), size))
    nouns = wordnet.links("derivation", "attribute")
    nouns = nouns.where(wordnet.synset_pos[nouns.values] == NOUN).matrix(size)
    above = wordnet.links("hypernym", "similar_to")
    above = above.matrix(size, (above.sizes[above.rows] ** -0.5).astype(np.float32))
    return narrow(synsets @ nouns), narrow(synsets @ above @ nouns)


def _child_endings(lemmas: list[str], usual: csr_array, hierarchy: Hierarchy) -> np.ndarray:
    under = usual @ hierarchy.parents
    codes = ending_codes(lemmas)[rows_of(under)].astype(np.int64)
    return np.sort(under.indices.astype(np.int64) << 32 | codes.T, axis=1)


def _facts(wordnet: WordNet, hierarchy: Hierarchy, members: csr_array) -> np.ndarray:
    """Logs of counts. The first is that of the words in the synset's hyponyms."""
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
        children @ members.sum(1),
        descendants,
        words,
        per_synset(is_multiword),
        per_synset(wordnet.sense_count),
        members.sum(1),
        hierarchy.depth,
        1 - is_class,
    ]
    return np.log1p(np.column_stack(counts)).astype(np.float16)
