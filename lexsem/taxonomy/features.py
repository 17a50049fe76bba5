"""Each term's candidate hypernyms, and the features of each pair.

No feature says which synset a candidate is, only how the evidence bears on it. So one ranker serves
any corpus and any wordnet.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, vstack

from lexsem.taxonomy.index import Index
from lexsem.taxonomy.matrices import best_of_rows, from_rows, rows_of, shares, sparse
from lexsem.taxonomy.metric import unpacked
from lexsem.taxonomy.spelling import ending_codes
from lexsem.taxonomy.votes import Queries, Votes, highest
from lexsem.vectors.words import unit
from lexsem.wordnet import WordNet

CANDIDATES = 96
_LEXFILES = 256  # A synset's lexicographer file is a byte.
# How much a source's votes count in the choice of candidates: for a synset, and for its parent.
_PROPOSALS = {
    "general": (1, 2),
    "nearest": (0.5, 0.5),
    "corpus": (0.3, 0.7),
    "joint": (0.5, 1),
    "is_a": (1, 0.2),
    "such_as": (0.6, 0.1),
    "coordination": (0.1, 0.5),
    "modifies": (0.2, 0.03),
    "phrase": (3, 1),
    "head": (3, 0.7),
    "compound": (0.5, 0.1),
    "modifier": (0.1, 0.1),
    "ending": (0.2, 1),
    "stem": (0.3, 0.3),
    "derived": (0.2, 0.3),
    "derived_above": (0.5, 0.05),
    "profile": (1, 0.2),
}


@dataclass
class Candidates:
    synsets: np.ndarray  # terms x candidates; -1 where a term has fewer
    pair_features: np.ndarray  # terms x candidates x features
    term_features: np.ndarray


def find_candidates(index: Index, wordnet: WordNet, queries: Queries, votes: Votes) -> Candidates:
    hierarchy, size = index.hierarchy, len(queries)
    by_source = {source: lemmas @ index.meanings for source, lemmas in votes.by_source.items()}
    by_source["derived"] = votes.by_source["stem"] @ index.derived
    by_source["derived_above"] = votes.by_source["stem"] @ index.derived_above
    projected = unit(queries.blend @ index.general.projection)
    by_source["profile"] = _similar_hypernyms(index, unit(queries.blend + projected))
    # A row for each source and term.
    itself = vstack([by_source[source] for source in _PROPOSALS], "csr")
    parent = itself @ hierarchy.parents
    grandparent, ancestor = parent @ hierarchy.parents, parent @ hierarchy.ancestors
    synsets = _propose(size, itself, parent, grandparent, ancestor)

    support = _support(index, wordnet, [itself, parent, grandparent, ancestor], synsets)
    cosines = _cosines(index, queries, projected, synsets)
    facts, endings = index.facts[synsets], _shared_endings(index, queries, synsets)
    ending_shares = np.exp(endings - facts[..., :1]) * (endings > 0)
    best = np.where(synsets[..., None] >= 0, cosines, -1).max(1)
    terms = [votes.strengths, best, np.log1p(queries.freq), queries.freq > 0]
    terms += [queries.is_listed, queries.sureness, queries.trust]
    return Candidates(
        synsets,
        np.concatenate([support, cosines, facts, endings, ending_shares], 2, dtype=np.float32),
        np.column_stack(terms).astype(np.float32),
    )


def _support(
    index: Index, wordnet: WordNet, votes: list[csr_array], synsets: np.ndarray
) -> np.ndarray:
    """Terms x candidates x features: each source's votes for the candidate and around it."""
    (size, width), itself, lexfiles = synsets.shape, votes[0], wordnet.synset_lexfile
    found = _look_up(votes, np.hstack([synsets, index.hierarchy.parent[synsets]]))
    cells = rows_of(itself) * _LEXFILES + lexfiles[itself.indices]
    by_lexfile = np.bincount(cells, itself.data, itself.shape[0] * _LEXFILES)
    support = [
        *found[..., :width],
        # Votes for the candidate's parent, for words anywhere below that, and for its broad kind.
        found[0, ..., width:],
        found[-1, ..., width:],
        by_lexfile.reshape(-1, size, _LEXFILES)[:, np.arange(size)[:, None], lexfiles[synsets]],
    ]
    return np.log1p(30 * np.concatenate(support, dtype=np.float32)).transpose(1, 2, 0)


def _cosines(
    index: Index, queries: Queries, projected: np.ndarray, synsets: np.ndarray
) -> np.ndarray:
    """Terms x candidates x features: each of the term's vectors with each of the candidate's."""
    found = []
    for of_synsets, of_terms in (
        (index.general.synsets, [queries.general, queries.induced, projected]),
        (index.corpus.synsets, [queries.corpus]),
    ):
        vectors = unpacked(of_synsets[synsets]).reshape(len(synsets), -1, of_synsets.shape[2])
        found.append((vectors @ np.stack(of_terms, 2)).reshape(*synsets.shape, -1))
    return np.concatenate(found, 2)


def _similar_hypernyms(index: Index, vectors: np.ndarray) -> csr_array:
    """Votes for the synsets whose words, definition and hyponyms resemble the term."""
    columns, cosines = highest(vectors @ index.hypernym_vectors.T, 24)
    weights = np.exp(cosines / 0.1) * (cosines > 0)
    return shares(from_rows(index.hypernyms[columns], weights, len(index.facts)))


def _propose(
    size: int, itself: csr_array, parent: csr_array, grandparent: csr_array, ancestor: csr_array
) -> np.ndarray:
    def merged(votes: csr_array, column: int) -> csr_array:
        weights = np.repeat([pair[column] for pair in _PROPOSALS.values()], size)
        columns = np.arange(len(weights))
        return sparse(columns % size, columns, weights, size, len(weights)) @ votes

    scores = merged(itself, 0) + merged(parent, 1)
    scores += 0.3 * merged(grandparent, 1) + 0.04 * merged(ancestor, 1)
    return best_of_rows(scores, CANDIDATES)


def _look_up(matrices: list[csr_array], wanted: np.ndarray) -> np.ndarray:
    """Matrices x sources x terms x columns: the votes for the synsets that each term wants."""
    size, width = wanted.shape
    terms = np.arange(size)[:, None]
    slots = np.zeros((size, matrices[0].shape[1] + 1), np.uint8)  # 0 takes the unwanted votes.
    slots[terms, wanted] = np.arange(1, width + 1)
    found = np.zeros((len(matrices), matrices[0].shape[0], width + 1), np.float32)
    for votes, matrix in zip(found, matrices, strict=True):
        rows = rows_of(matrix)
        votes[rows, slots[rows % size, matrix.indices]] = matrix.data
    return found.reshape(len(matrices), -1, size, width + 1)[:, :, terms, slots[terms, wanted]]


def _shared_endings(index: Index, queries: Queries, synsets: np.ndarray) -> np.ndarray:
    """The log of how many words of each candidate's hyponyms end as the term does."""
    counts = []
    for known, codes in zip(index.child_endings, ending_codes(queries.terms).T, strict=True):
        keys = synsets.astype(np.int64) << 32 | codes[:, None]
        counts.append(known.searchsorted(keys, "right") - known.searchsorted(keys))
    return np.log1p(np.stack(counts, 2), dtype=np.float32)
