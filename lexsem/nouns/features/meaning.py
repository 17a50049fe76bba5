"""What general English says of an entry, in word knowledge and in WordNet, as far as the corpus
bears it out.

A regression predicts each entry's word vector from its usage in the corpus. That prediction picks
among the entry's senses, and stands in for a vector that is missing. It also replaces the vector of
a frequent entry that the corpus plainly uses otherwise, as biomedical text does "culture".
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array, eye_array, hstack

from lexsem.nouns.features.blocks import Block, indicators, scaled_rows
from lexsem.nouns.features.spelling import heads
from lexsem.nouns.records import KNOWLEDGE, WORDNET
from lexsem.nouns.senses import senses_of
from lexsem.vectors import load_knowledge
from lexsem.vectors.collocates import unit_rows
from lexsem.vectors.words import centred, norms, reciprocal, unit
from lexsem.wordnet import POS, WordNet, load_wordnet
from lexsem.wordnet.graph import HYPERNYMS

DIMENSIONS = 128
USAGE_BLOCKS = ("profile", "company", "coordination")
PENALTY = 10
# A sense's share is multiplied by exp(this * its cosine with the entry's usage).
SENSE_SHARPNESS = 4
# Usage is half believed at this frequency.
RELIABLE_TOKENS = 30
# General English is disbelieved from the first to the second of these, as fractions of the cosine
# that frequent entries typically have with their usage.
AGREEMENT = (0.7, 0.35)
# A word with fewer tokens gets no vector from its spelling, unless it is a reference entry. In a
# large corpus most of those are typos, and they would take most of the time.
GUESSED_TOKENS = 3
HEAD_USAGE = 0.8  # the weight of a head's usage in that of a rare term
HEAD_WEIGHT = 0.8  # of the senses of a term's head, against 1 for its own
SYNONYM_WEIGHT, LINK_WEIGHT = 0.6, 0.6  # in a synset's vector, against 1 for its definition
LEXFILE_WEIGHT = 0.55  # against 1 for all of a synset's ancestors
_OTHER_LINKS = (
    *("part_holonym", "member_holonym", "substance_holonym"),
    *("part_meronym", "topic_domain", "derivation"),
)


class Used(NamedTuple):
    """What the corpus says that some entries mean."""

    vectors: np.ndarray  # in the space of the word knowledge
    reliability: np.ndarray  # of those vectors, from 0 to 1
    own_weight: np.ndarray  # of an entry's own tokens in any doubt, against its head's
    head_doubt: np.ndarray


@dataclass
class Meaning:
    sources: Sequence[str]
    heads: pa.Array  # frequent words, whose usage also speaks for the terms that they head
    arrays: dict[str, np.ndarray]

    @classmethod
    def fit(
        cls, nouns: list[str], freq: np.ndarray, usage: Mapping[str, Block], sources: Sequence[str]
    ) -> Self:
        words = np.flatnonzero([" " not in noun for noun in nouns])
        least_guessed = min(GUESSED_TOKENS, freq.min())
        vectors, known = _word_vectors([nouns[at] for at in words])
        x, freq = _usage(usage)[words], freq[words]
        centre = vectors[known].sum(0) / max(int(known.sum()), 1)
        y, reliability = centred(vectors, centre), _reliability(freq)
        weighted = (x * (reliability * known)[:, None]).T
        mapping = np.linalg.solve(weighted @ x + PENALTY * np.eye(x.shape[1]), weighted @ y)
        used = unit(x @ mapping.astype(np.float32))
        cosines = np.einsum("ij,ij->i", used, y)
        frequent = cosines[known & (freq >= RELIABLE_TOKENS)]
        typical = max(np.median(frequent), 0.1) if len(frequent) else 1
        arrays = {
            "centre": centre,
            "mapping": mapping,
            "typical": [typical],
            "least_guessed": [least_guessed],
            # The last row is for other heads.
            "head_usage": np.vstack([used * reliability[:, None], np.zeros(DIMENSIONS)]),
            "head_doubt": np.append(reliability**2 * _doubt(cosines / typical) * known, 0),
        }
        heads = pa.array([nouns[at] for at in words], pa.string())
        return cls(sources, heads, {key: np.asarray(a, np.float32) for key, a in arrays.items()})

    def blocks(
        self, nouns: list[str], freq: np.ndarray, usage: Mapping[str, Block]
    ) -> tuple[dict[str, Block], np.ndarray]:
        """The blocks, and a mask of the entries that either source knows."""
        used, known = self._used(nouns, freq, usage), np.zeros(len(nouns), bool)
        blocks: dict[str, Block] = {}
        if KNOWLEDGE in self.sources:
            listed, worth_a_guess = load_knowledge().index, freq >= self.arrays["least_guessed"]
            pairs = zip(nouns, worth_a_guess.tolist(), strict=True)
            rows = np.flatnonzero([guess or noun in listed or " " in noun for noun, guess in pairs])
            vectors = np.zeros_like(used.vectors)
            vectors[rows], known[rows] = _word_vectors([nouns[at] for at in rows])
            certainty = np.minimum(norms(vectors), 1)
            vectors = centred(vectors, self.arrays["centre"])
            general = certainty * self._belief(vectors, used, used.head_doubt)
            own = (1 - general) * np.sqrt(used.reliability)
            vectors = general[:, None] * vectors + own[:, None] * used.vectors
            blocks["knowledge"] = unit(vectors) * (general + own)[:, None]
        if WORDNET in self.sources:
            blocks |= self._wordnet_blocks(nouns, used)
            known |= np.diff(blocks["senses"].indptr) > 0
        return blocks, known

    def _used(self, nouns: list[str], freq: np.ndarray, usage: Mapping[str, Block]) -> Used:
        own, reliability = unit(_usage(usage) @ self.arrays["mapping"]), _reliability(freq)
        spelt = pa.array(nouns, pa.string())
        head = heads(spelt)
        rows = pc.if_else(pc.equal(head, spelt), -1, pc.index_in(head, self.heads))
        rows = rows.fill_null(-1).to_numpy()
        of_head = self.arrays["head_usage"][rows] * (HEAD_USAGE * (1 - reliability))[:, None]
        both = own * reliability[:, None] + of_head
        own_weight = reliability**2
        head_doubt = (1 - own_weight) * self.arrays["head_doubt"][rows]
        return Used(unit(both), reliability + norms(of_head), own_weight, head_doubt)

    def _wordnet_blocks(self, nouns: list[str], used: Used) -> dict[str, Block]:
        wordnet = load_wordnet()
        shares, listed = senses_of(wordnet, nouns)
        vectors, rows = _synset_vectors(wordnet), shares.tocoo().row
        cosines = np.einsum("ij,ij->i", used.vectors[rows], vectors[shares.indices])
        shares.data *= np.exp(SENSE_SHARPNESS * used.reliability[rows] * cosines)
        shares = scaled_rows(shares, reciprocal(shares.sum(1)))
        definitions = unit(shares @ vectors)
        belief = self._belief(definitions, used, used.head_doubt * ~listed)
        belief[~listed] *= HEAD_WEIGHT
        return {
            "senses": scaled_rows(shares, belief),
            "ancestors": scaled_rows(unit_rows(shares @ _ancestors(wordnet)), belief),
            "definitions": definitions * belief[:, None],
        }

    def _belief(self, general: np.ndarray, used: Used, head_doubt: np.ndarray) -> np.ndarray:
        cosines = np.einsum("ij,ij->i", general, used.vectors)
        return 1 - used.own_weight * _doubt(cosines / self.arrays["typical"]) - head_doubt


def _doubt(agreement: np.ndarray) -> np.ndarray:
    return np.interp(agreement, AGREEMENT[::-1], (1, 0)).astype(np.float32)


def _usage(blocks: Mapping[str, Block]) -> np.ndarray:
    return np.hstack([blocks[name] for name in USAGE_BLOCKS])


def _reliability(freq: np.ndarray) -> np.ndarray:
    return (freq / (freq + RELIABLE_TOKENS)).astype(np.float32)


def _word_vectors(nouns: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """Rows keep their length, which says how sure a guess from spelling is."""
    vectors, known = load_knowledge().lookup(nouns)
    return unit(vectors[:, :DIMENSIONS]) * norms(vectors)[:, None], known


@cache
def _synset_vectors(wordnet: WordNet) -> np.ndarray:
    """From the words of each synset and of its definition, and those of the synsets around it."""
    table, lemmas = load_knowledge().table(), len(wordnet.lemmas)
    rows = np.array([table.index.get(lemma, -1) for lemma in wordnet.lemmas])
    words = scaled_rows(indicators(rows[:, None], len(table.words)), wordnet.rarity)
    vectors = unit(table.matrix[:, :DIMENSIONS])
    vectors -= vectors.mean(0)
    synonyms = csr_array(
        (np.ones(len(wordnet.sense_synset), "f"), (wordnet.sense_synset, wordnet.sense_lemma)),
        (len(wordnet), lemmas),
    )
    own = unit(wordnet.glosses.matrix(lemmas) @ words @ vectors)
    own = unit(own + SYNONYM_WEIGHT * unit(synonyms @ words @ vectors))
    around = (wordnet.links(*kinds) for kinds in (HYPERNYMS, ("hyponym",), _OTHER_LINKS))
    found = own + LINK_WEIGHT * sum(unit(links.matrix(len(wordnet)) @ own) for links in around)
    return centred(found, unit(found[wordnet.synset_pos == POS.index("n")]).mean(0))


@cache
def _ancestors(wordnet: WordNet) -> csr_array:
    """Synsets x (synsets, then lexicographer files). The narrower an ancestor, the more it says."""
    parents = wordnet.links(*HYPERNYMS).matrix(len(wordnet))
    reached = eye_array(len(wordnet), dtype=np.float32, format="csr") + parents
    while (further := reached @ reached).nnz > reached.nnz:
        reached = further
    below = np.bincount(reached.indices)
    reached.data = np.sqrt(np.log(len(wordnet) / below), dtype=np.float32)[reached.indices]
    lexfiles = indicators(wordnet.synset_lexfile[:, None], len(wordnet.lexfiles))
    return hstack([unit_rows(reached), LEXFILE_WEIGHT * lexfiles], "csr", np.float32)
