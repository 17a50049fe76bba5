"""A term's hypernyms, parts and other relata, in the sense that a corpus uses."""

import logging
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem import storage
from lexsem.errors import LexsemError
from lexsem.explore.pairs import open_pairs
from lexsem.relations import proposals
from lexsem.relations.baselines import synset_links
from lexsem.relations.model import RelationModel
from lexsem.relations.relata.candidates import Candidates
from lexsem.relations.relata.ranker import load_ranker
from lexsem.relations.relata.ties import Meaning
from lexsem.store import open_run
from lexsem.taxonomy import open_placer
from lexsem.terms.resolver import Resolver
from lexsem.wordnet import Ragged

_HYPERNYMS = 5  # places that are considered for a term that WordNet lacks
log = logging.getLogger(__name__)


def related(
    model: RelationModel | storage.Path,
    words: str | Sequence[str],
    top: int = 10,
    wordnet: storage.Path | None = None,
) -> pa.Table:
    """For each word and each relation, the `top` likeliest second words.

    `model` is a folder of results, or a model that was trained on pairs of your own. The column
    `wordnet` says what word2 is to word1 there, or "new" if WordNet has no such link.
    """
    words = [words] if isinstance(words, str) else list(words)
    if isinstance(model, RelationModel):
        if wordnet:
            raise LexsemError("A model uses the WordNet of its sense vectors. Drop --wordnet.")
        return proposals.related(model, words, top)
    return Relata(model, wordnet).related(words, top)


class Relata:
    """Keep one open to ask about many terms."""

    def __init__(self, tables: storage.Path, wordnet: storage.Path | None = None) -> None:
        run = open_run(tables)
        nouns, pairs = run.table("nouns", ["noun", "freq"]), open_pairs(run)
        self.placer, self.resolver = (
            open_placer(tables, wordnet),
            Resolver(nouns["noun"], nouns["freq"]),
        )
        is_no_term = (pc.field("kind") == "name") | ~pc.field("entry")
        odd = (
            run.table("terms", ["term"], is_no_term)["term"].to_pylist() if run.has("terms") else []
        )
        self.candidates = Candidates(self.placer.wordnet, nouns, pairs, set(odd))

    def meaning(self, term: str) -> Meaning:
        if senses := self.placer.senses(term):
            # Squared, since a list that mixes senses is of use for none of them.
            total = sum(probability**2 for _, probability in senses)
            return Meaning({synset: probability**2 / total for synset, probability in senses}, {})
        [placement] = self.placer.place([term], _HYPERNYMS)
        return Meaning({}, {each.synset: each.direct for each in placement.hypernyms})

    def related(self, typed: Sequence[str], top: int = 10) -> pa.Table:
        rows, wordnet = [], self.placer.wordnet
        for term in self._terms(typed):
            words, columns = self.candidates.of(term, self.meaning(term))
            best = list(load_ranker().best(columns, top))
            named = [term, *(words[at] for _, at, _ in best)]
            synsets = Ragged.of_lists([wordnet.synsets(word) for word in named])
            second = np.arange(1, len(named))
            links = synset_links(wordnet, synsets, np.zeros_like(second), second, inherited=True)
            for (relation, at, probability), link in zip(best, links.tolist(), strict=True):
                rows.append((term, words[at], relation, probability, link or "new"))
        return proposals.as_table(rows)

    def _terms(self, typed: Sequence[str]) -> list[str]:
        """As the tables spell them. Those that WordNet lacks too are left out."""
        terms, unknown, wordnet = [], [], self.placer.wordnet
        for word, term in zip(typed, self.resolver.resolve_all(typed), strict=True):
            if term:
                terms.append(term)
            elif bases := wordnet.base_forms(word.strip(), "n"):
                log.warning("Warning: the corpus lacks %r, so its commonest senses are used.", word)
                terms.append(bases[0].replace("_", " "))
            else:
                near = ", ".join(self.resolver.nearest(word))
                unknown.append(f"{word!r} (nearest: {near})" if near else repr(word))
        return proposals.leave_out(unknown, list(dict.fromkeys(terms)))
