"""What a typed term stands for: a noun of the corpus, a WordNet word, or an acronym's long form."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.taxonomy import spelling
from lexsem.taxonomy.index import Index
from lexsem.taxonomy.matrices import row
from lexsem.terms.resolver import Resolver, typed_terms
from lexsem.wordnet import WordNet

# Longer text is no term, and only its end is looked at.
MAX_CHARACTERS = 200


@dataclass(frozen=True)
class Subject:
    spelled: str  # in lower case; for an acronym, the long form that the corpus gives it
    row: int  # among the terms of the index, or -1
    senses: tuple[tuple[int, float], ...]  # WordNet's synsets for it, the likeliest first
    parent: str | None  # a shorter term with the same head, which WordNet lacks too
    is_acronym: bool
    is_lookalike: bool  # a name that is spelled as an ordinary word is: Apple


class Subjects:
    def __init__(self, index: Index, wordnet: WordNet) -> None:
        self._index, self._wordnet = index, wordnet
        self.nouns: list[str] = index.terms["noun"].to_pylist()
        self._rows = dict(zip(self.nouns, range(len(self.nouns)), strict=True))
        terms = index.terms
        is_common = pc.is_in(terms["kind"], pa.array(["noun", "acronym"]))
        self.is_common_entry = pc.and_(terms["entry"], is_common).to_numpy()
        self._is_free = terms["is_free"].to_numpy()
        self._long_forms = index.terms["long_form"]

    @cached_property
    def _resolver(self) -> Resolver:
        return Resolver(self._index.terms["noun"], self._index.freq)

    def of(self, typed: Sequence[str]) -> list[Subject]:
        terms = [term[-MAX_CHARACTERS:] for term in typed_terms(typed).to_pylist()]
        # The resolver also knows when capitals mark no names, as in "Bread, Rice, Apple".
        others = [term for term in terms if term not in self._rows or term != term.lower()]
        nouns = dict(zip(others, self._resolver.resolve_all(others), strict=True)) if others else {}
        return [self._subject(term, nouns.get(term, term)) for term in terms]

    def _subject(self, typed: str, noun: str | None) -> Subject:
        at = self._rows[noun] if noun else -1
        spelled = noun or self._singular(typed)
        if long_form := self._long_form(spelled):
            spelled = long_form
            at = min(at, self._rows.get(long_form, at))  # The commoner has the better evidence.
        is_name, spelled = spelled != spelled.lower(), spelled.lower()
        lemma = self._lemma(spelled)
        if lemma is None and not long_form:
            lemma = self._lemma(typed.lower())  # WordNet keeps some plurals: "united states".
        if lemma is None and spelled in self._wordnet.irregular["n"]:
            lemma = self._lemma(self._singular(spelled))  # A tagger may leave "flagella" as it is.
        senses = () if lemma is None else self._senses(lemma, is_name)
        if not senses and " " in spelled:
            spelled = self._singular(spelled)  # The tables keep the plural of a name.
        parent = None if senses else self._parent(spelled)
        return Subject(spelled, at, senses, parent, bool(long_form), is_name and not senses)

    def _singular(self, typed: str) -> str:
        """In lower case, and with its last word in the singular unless WordNet has it as it is."""
        term = " ".join(typed.lower().replace("_", " ").split())
        last = spelling.words_of(term)[-1]
        if self._lemma(term) is not None or not term.endswith(last):
            return term
        return term.removesuffix(last) + [*self._wordnet.base_forms(last, "n"), last][0]

    def _long_form(self, noun: str) -> str:
        return self._long_forms[self._rows[noun]].as_py() if noun in self._rows else ""

    def _lemma(self, term: str) -> int | None:
        exact = spelling.exact_noun(self._wordnet, term.replace(" ", "_"))
        if exact is not None:
            return exact
        return spelling.noun_lemma(self._wordnet, spelling.words_of(term))

    def _senses(self, lemma: int, is_name: bool) -> tuple[tuple[int, float], ...]:
        synsets, weights = row(self._index.meanings, lemma)
        if is_name:
            senses = self._wordnet.senses[lemma]
            names = self._wordnet.sense_synset[senses[self._wordnet.sense_capital[senses]]]
            synsets, weights = synsets[np.isin(synsets, names)], weights[np.isin(synsets, names)]
        order = np.argsort(-weights, kind="stable")
        return tuple(
            zip(synsets[order].tolist(), (weights[order] / weights.sum()).tolist(), strict=True)
        )

    def _parent(self, term: str) -> str | None:
        """The longest shorter term decides. If WordNet has that, it is no new parent."""
        for words in spelling.shorter_terms(spelling.head_last(term)):
            shorter = " ".join(words)
            is_acronym = bool(self._long_form(shorter))
            if not is_acronym and spelling.noun_lemma(self._wordnet, words) is not None:
                return None
            at = self._rows.get(shorter)
            is_entry = at is not None and self.is_common_entry[at]
            if is_entry and (len(words) > 1 or self._is_free[at]):
                return shorter
        return None
