"""Placing terms under WordNet's synsets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from lexsem.taxonomy.decision import decide
from lexsem.taxonomy.features import Candidates, find_candidates
from lexsem.taxonomy.index import Index
from lexsem.taxonomy.matrices import row
from lexsem.taxonomy.ranker import Ranker
from lexsem.taxonomy.subjects import Subject, Subjects
from lexsem.taxonomy.votes import Queries, collect_votes
from lexsem.vectors.knowledge import WordKnowledge
from lexsem.wordnet import WordNet
from lexsem.wordnet.graph import lemma_key

# Terms whose features are in memory at once.
BATCH = 128


@dataclass(frozen=True)
class Hypernym:
    synset: int
    name: str  # such as protein.n.01
    word: str  # the synset's first
    probability: float  # that the term is a kind of this synset
    direct: float  # the probability that this is its direct hypernym


@dataclass(frozen=True)
class Placement:
    term: str
    hypernyms: tuple[Hypernym, ...]  # the best first; none for WordNet's root
    sense: int | None  # if WordNet has the term, the synset that the corpus uses most
    parent: str | None  # another term that WordNet lacks, of which this one is a kind


class Placer:
    """Threads may share one."""

    def __init__(
        self, index: Index, wordnet: WordNet, knowledge: WordKnowledge, ranker: Ranker
    ) -> None:
        self.index, self.wordnet, self.knowledge, self.ranker = index, wordnet, knowledge, ranker
        self.subjects = Subjects(index, wordnet)

    def place(self, terms: Sequence[str], top: int = 1) -> list[Placement]:
        """Up to `top` hypernyms for each term, whether or not WordNet or the corpus has it."""
        subjects = self.subjects.of(terms)
        deciding = self.deciding(subjects)
        new = list(dict.fromkeys(subject for subject in deciding if not subject.senses))
        ranked = dict(zip(new, self._ranked(new, top), strict=True))
        return [
            Placement(
                term,
                self._known(subject, decider, top) if decider.senses else ranked[decider],
                subject.senses[0][0] if subject.senses else None,
                None if decider.senses else subject.parent,
            )
            for term, subject, decider in zip(terms, subjects, deciding, strict=True)
        ]

    def senses(self, term: str) -> list[tuple[int, float]]:
        """WordNet's synsets for a noun, with their probabilities in this corpus."""
        return list(self.subjects.of([term])[0].senses)

    def new_terms(self, limit: int) -> list[str]:
        """The corpus's key terms that WordNet lacks, the best first. Names are left out."""
        terms = self.index.terms
        is_word = pc.match_substring_regex(terms["noun"], r"^[\pL\pN].*\pL.")
        terms = terms.filter(self.subjects.is_common_entry & is_word.to_numpy())
        ranked = terms.sort_by([("score", "descending")])["noun"]
        found: list[str] = []
        for start in range(0, len(ranked), 8 * BATCH):
            nouns = ranked[start : start + 8 * BATCH].to_pylist()
            for noun, subject in zip(nouns, self.subjects.of(nouns), strict=True):
                # A word that WordNet has as a verb or an adjective is mostly a slip of the tagger.
                if not (subject.senses or self.wordnet.senses_of_form(subject.spelled)):
                    found.append(noun)
            if len(found) >= limit:
                break
        return found[:limit]

    def deciding(self, subjects: Sequence[Subject]) -> list[Subject]:
        """A term whose head is itself new, or an acronym, goes where the head goes."""
        heads = {each.parent for each in subjects if each.parent and " " not in each.parent}
        of_heads = dict(zip(heads, self.subjects.of(list(heads)), strict=True))
        return [of_heads.get(subject.parent or "", subject) for subject in subjects]

    def queries(self, subjects: Sequence[Subject]) -> Queries:
        terms = [subject.spelled for subject in subjects]
        is_word = np.array([not subject.is_lookalike for subject in subjects])
        is_listed = np.array([lemma_key(term) in self.knowledge.index for term in terms])
        rows = np.array([subject.row for subject in subjects])
        vectors = self.knowledge.lookup(terms)[0] * is_word[:, None]
        return Queries.of(self.index, terms, rows, vectors, is_listed & is_word)

    def candidates(self, subjects: Sequence[Subject]) -> Iterator[Candidates]:
        for start in range(0, len(subjects), BATCH):
            queries = self.queries(subjects[start : start + BATCH])
            votes = collect_votes(self.index, self.wordnet, queries)
            yield find_candidates(self.index, self.wordnet, queries, votes)

    def _ranked(self, subjects: Sequence[Subject], top: int) -> Iterator[tuple[Hypernym, ...]]:
        for candidates in self.candidates(subjects):
            outcomes = self.ranker.probabilities(candidates)
            answers = decide(self.index.hierarchy, candidates.synsets, outcomes, top)
            columns = answers.synsets, answers.probabilities, answers.direct
            for rows in zip(*(column.tolist() for column in columns), strict=True):
                yield tuple(
                    self._hypernym(*each) for each in zip(*rows, strict=True) if each[0] >= 0
                )

    def _known(self, subject: Subject, known: Subject, top: int) -> tuple[Hypernym, ...]:
        """A word's own hypernyms, or the senses of the head that a term is a kind of."""
        hierarchy = self.index.hierarchy
        direct: dict[int, float] = {}
        for sense, probability in known.senses:
            for synset in row(hierarchy.parents, sense)[0].tolist() if subject.senses else [sense]:
                direct[synset] = direct.get(synset, 0) + probability
        above = [(hierarchy.above(sense), probability) for sense, probability in known.senses]
        return tuple(
            self._hypernym(synset, sum(p for them, p in above if synset in them), direct[synset])
            for synset in list(direct)[:top]
        )

    def _hypernym(self, synset: int, probability: float, direct: float) -> Hypernym:
        name = self.wordnet.name(synset)
        word = name.rsplit(".", 2)[0].replace("_", " ")
        return Hypernym(synset, name, word, min(probability, 1.0), min(direct, 1.0))
