"""A wordnet joined with a corpus: all that placing looks up. Vectors are packed into bytes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from lexsem.taxonomy.hierarchy import Hierarchy
from lexsem.taxonomy.metric import unpacked
from lexsem.taxonomy.spelling import SortedWords
from lexsem.vectors.words import unit

# A pattern is some relations of the collocates table. In a reversed one, the term is the collocate.
PATTERNS = {
    "is_a": ("is_a", "apposition", "called"),
    "such_as": ("such_as", "and_other"),
    "coordination": ("coordination",),
    "modifies": ("modifies",),
}
REVERSED = ("such_as",)


@dataclass
class GeneralSpace:
    """Vectors from the general word knowledge."""

    metric: np.ndarray  # from that knowledge into this space
    projection: np.ndarray  # from a word to its hypernym
    lemmas: np.ndarray
    voters: np.ndarray  # the lemmas that can be neighbours; those of the corpus come first
    synsets: np.ndarray  # synsets x (words, definition, hyponyms) x dimensions

    @cached_property
    def voter_vectors(self) -> np.ndarray:
        return unpacked(self.lemmas[self.voters])


@dataclass
class CorpusSpace:
    """Vectors from the collocates."""

    induction: np.ndarray  # from this space into the general one
    terms: np.ndarray
    voters: np.ndarray  # the terms of the first of the general voters
    synsets: np.ndarray  # synsets x (words, hyponyms) x dimensions

    @cached_property
    def voter_vectors(self) -> np.ndarray:
        return unpacked(self.terms[self.voters])


@dataclass
class Index:
    hierarchy: Hierarchy
    facts: np.ndarray  # synsets x the features that hold whatever the term
    child_endings: np.ndarray  # sorted: synset << 32 | the ending code of one of its hyponyms

    # These three are lemmas x synsets.
    meanings: csr_array  # the probability of each noun sense in this corpus
    derived: csr_array  # the nouns that derive from a word of the lemma's synsets
    derived_above: csr_array  # those that derive from their hypernyms
    endings: SortedWords  # the nouns, spelled backwards
    beginnings: SortedWords

    terms: pa.Table  # noun, freq, and what the table `terms` says; the most frequent first
    lemma_rows: np.ndarray  # in `terms`, or -1
    patterns: csr_array  # hits: a row for each pattern and term, and a column for each lemma

    general: GeneralSpace
    corpus: CorpusSpace

    @cached_property
    def freq(self) -> np.ndarray:
        return self.terms["freq"].to_numpy()

    def hits(self, pattern: str, rows: np.ndarray) -> csr_array:
        """These terms x lemmas. The row -1 has none."""
        hits = self.patterns[list(PATTERNS).index(pattern) * len(self.terms) + np.maximum(rows, 0)]
        hits.data *= np.repeat(rows >= 0, np.diff(hits.indptr))
        hits.eliminate_zeros()
        return hits

    @cached_property
    def pattern_totals(self) -> list[np.ndarray]:
        """For each pattern, the hits of each lemma."""
        hits = self.patterns
        starts = hits.indptr[:: len(self.terms)]
        spans = map(slice, starts[:-1], starts[1:])
        return [np.bincount(hits.indices[span], hits.data[span], hits.shape[1]) for span in spans]

    @cached_property
    def hypernyms(self) -> np.ndarray:
        """The synsets that have hyponyms."""
        return np.flatnonzero(np.bincount(self.hierarchy.parents.indices))

    @cached_property
    def hypernym_vectors(self) -> np.ndarray:
        return unit(unpacked(self.general.synsets[self.hypernyms].sum(1, np.int16)))
