"""The WordNet words that speak for a term, from each source of evidence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from lexsem.taxonomy import spelling
from lexsem.taxonomy.index import PATTERNS, Index
from lexsem.taxonomy.matrices import from_rows, rows_of, shares, sparse
from lexsem.taxonomy.metric import unpacked
from lexsem.vectors.words import norms, unit
from lexsem.wordnet import WordNet

NEIGHBOURS = 32
# A neighbour's vote falls by a factor of e as its cosine falls by this much.
SHARP, BROAD = 0.05, 0.15
SAID_WEIGHT = 1.5


@dataclass
class Queries:
    """Terms to place, a row each. A vector that a term lacks is zeros."""

    terms: Sequence[str]
    rows: np.ndarray  # in the index, or -1
    freq: np.ndarray
    is_listed: np.ndarray  # in the general word knowledge
    general: np.ndarray  # from that knowledge; a guess from the spelling if the term is not listed
    corpus: np.ndarray
    induced: np.ndarray  # the general vector that the corpus suggests
    blend: np.ndarray  # of the general, the induced, and the classes that the corpus names
    sureness: np.ndarray  # of the general vector: 1 unless it is a guess
    trust: np.ndarray  # in the corpus vector, from 0 to 1

    @classmethod
    def of(
        cls,
        index: Index,
        terms: Sequence[str],
        rows: np.ndarray,
        knowledge: np.ndarray,
        is_listed: np.ndarray,
    ) -> Self:
        freq = np.where(rows >= 0, index.freq[rows], 0)
        general = unit(knowledge @ index.general.metric)
        corpus = unpacked(index.corpus.terms[rows]) * (rows >= 0)[:, None]
        induced = unit(corpus @ index.corpus.induction)
        sureness, trust = norms(knowledge), freq / (freq + 10) * corpus.any(1)
        weights = trust * np.where(is_listed, 0.4, 0.8)
        blend = sureness[:, None] * general + weights[:, None] * induced
        # "A qwopt is an enzyme" says more than a guess from the spelling does.
        classes = shares(index.hits("is_a", rows) + index.hits("such_as", rows), prior=2)
        named = np.unique(classes.indices)
        said = classes[:, named] @ unpacked(index.general.lemmas[named])
        blend = unit(blend + SAID_WEIGHT * (1 - sureness[:, None]) * said).astype(np.float32)
        return cls(terms, rows, freq, is_listed, general, corpus, induced, blend, sureness, trust)

    def __len__(self) -> int:
        return len(self.terms)


@dataclass
class Votes:
    by_source: dict[str, csr_array]  # terms x lemmas; a row sums to 1 at most
    strengths: np.ndarray  # terms x features: how far each source is to be trusted


def collect_votes(index: Index, wordnet: WordNet, queries: Queries) -> Votes:
    parts = [
        _neighbours(index, queries),
        _patterns(index, queries),
        _heads(index, wordnet, queries),
        _spellings(index, queries),
    ]
    return Votes(
        {source: votes for part in parts for source, votes in part.by_source.items()},
        np.hstack([part.strengths for part in parts], dtype=np.float32),
    )


def highest(scores: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The columns and values of each row's highest scores, in no order."""
    size, width = scores.shape
    if width <= count:
        return np.broadcast_to(np.arange(width), scores.shape), scores
    if width < 64 * count:
        columns = np.argpartition(scores, -count)[:, -count:]
        return columns, np.take_along_axis(scores, columns, 1)
    # The best columns lie in the best groups of columns, and a group's maximum is quick to find.
    groups = width // 16
    best, _ = highest(scores[:, : groups * 16].reshape(size, 16, groups).max(1), count)
    columns = (best[:, :, None] + groups * np.arange(16)).reshape(size, -1)
    columns = np.hstack([columns, np.tile(np.arange(groups * 16, width), (size, 1))])
    places, values = highest(np.take_along_axis(scores, columns, 1), count)
    return np.take_along_axis(columns, places, 1), values


def _matrix(index: Index, lemmas: np.ndarray, weights: np.ndarray, prior: float = 0) -> csr_array:
    return shares(from_rows(lemmas, weights, len(index.lemma_rows)), prior)


def _neighbours(index: Index, queries: Queries) -> Votes:
    general = queries.blend @ index.general.voter_vectors.T
    corpus = queries.corpus @ index.corpus.voter_vectors.T
    joint = (general[:, : corpus.shape[1]] + corpus) / 2
    votes, strengths = {}, []
    for source, cosines, spread in (
        ("general", general, BROAD),
        ("corpus", corpus, BROAD),
        ("joint", joint, SHARP),
    ):
        columns, cosines = highest(cosines, NEIGHBOURS)
        best, lemmas = cosines.max(1, initial=0), index.general.voters[columns]
        gaps = np.where(cosines > 0, cosines - best[:, None], -np.inf)
        votes[source] = _matrix(index, lemmas, np.exp(gaps / spread))
        if source == "general":
            votes["nearest"] = _matrix(index, lemmas, np.exp(gaps / (SHARP * 0.6)))
        strengths += [best, cosines.sum(1) / NEIGHBOURS]
    return Votes(votes, np.column_stack(strengths))


def _patterns(index: Index, queries: Queries) -> Votes:
    """A hit counts more if its noun is rare in the pattern, and resembles the term."""
    votes, strengths = {}, []
    sharpness = 4 * np.minimum(queries.sureness + queries.trust, 1)
    for source, totals in zip(PATTERNS, index.pattern_totals, strict=True):
        hits = index.hits(source, queries.rows)
        rows, lemmas = rows_of(hits), hits.indices
        cosines = np.einsum("ij,ij->i", unpacked(index.general.lemmas[lemmas]), queries.blend[rows])
        weights = hits.data**0.7 * np.exp(sharpness[rows] * (cosines - 0.4))
        weights /= (1 + totals[lemmas] / 100) ** 0.2
        sums = np.bincount(rows, weights, len(queries))
        votes[source] = sparse(rows, lemmas, weights / (sums[rows] + 1), *hits.shape)
        rates = hits.sum(1) / (queries.freq + 1)
        strengths += [np.log1p(sums), np.sqrt(rates)]
    return Votes(votes, np.column_stack(strengths))


def _heads(index: Index, wordnet: WordNet, queries: Queries) -> Votes:
    """For "acute lung injury": lung injury, injury, lung. For "microarray": array."""
    sources = ("phrase", "head", "compound", "modifier")
    lemmas = np.full((len(sources), len(queries)), -1)
    shapes = np.zeros((len(queries), 5), np.float32)
    for at, term in enumerate(queries.terms):
        words = spelling.head_last(term)
        head = words[-1]
        shorter = [words, *spelling.shorter_terms(words)] if len(words) > 1 else []
        endings = [head[start:] for start in range(max(2, len(head) - 30), len(head) - 2)]
        choices: tuple[list[Sequence[str]], ...] = (
            [phrase for phrase in shorter if len(phrase) > 1],
            [[head]] if len(words) > 1 else [],
            [[ending] for ending in endings],
            [[word] for word in words[-2::-1]],
        )
        for source, phrases in enumerate(choices):
            found = (spelling.noun_lemma(wordnet, phrase) for phrase in phrases)
            lemmas[source, at] = next((lemma for lemma in found if lemma is not None), -1)
        ending = wordnet.lemmas[lemmas[2, at]] if lemmas[2, at] >= 0 else ""
        start_is_word = bool(ending) and head.removesuffix(ending) in wordnet.lemma_ids
        shapes[at] = len(words) > 1, len(words) > 2, min(len(head), 20), len(ending), start_is_word
    cosines = np.einsum("sij,ij->is", unpacked(index.general.lemmas[lemmas]), queries.blend)
    corpus = np.einsum("sij,ij->is", unpacked(index.general.lemmas[lemmas]), queries.induced)
    is_found = lemmas.T >= 0
    votes = {
        source: _matrix(index, found[:, None], (found[:, None] >= 0) * 1.0)
        for source, found in zip(sources, lemmas, strict=True)
    }
    return Votes(votes, np.hstack([shapes, is_found, cosines * is_found, corpus * is_found]))


def _spellings(index: Index, queries: Queries) -> Votes:
    def cosines(lemmas: np.ndarray) -> np.ndarray:
        return (unpacked(index.general.lemmas[lemmas]) @ queries.blend[:, :, None])[..., 0]

    alike, shared, _ = index.endings.around([term[::-1] for term in queries.terms], 48)
    weights = np.exp(0.5 * (shared.clip(0, 9) - 5) + 6 * (cosines(alike) - 0.4)) * (shared >= 2)
    heads = [spelling.head_last(term)[-1] for term in queries.terms]
    stems, common, rest = index.beginnings.around(heads, 12)
    stem_weights = np.exp(0.6 * (common.clip(0, 9) - rest - 5) + 4 * (cosines(stems) - 0.4))
    stem_weights *= common >= 3
    votes = {
        "ending": _matrix(index, alike, weights, 1),
        "stem": _matrix(index, stems, stem_weights, 0.5),
    }
    sums = np.log1p(weights.sum(1)), np.log1p(stem_weights.sum(1))
    return Votes(
        votes, np.column_stack([*sums, shared.max(1).clip(0, 10), common.max(1).clip(0, 10)])
    )
