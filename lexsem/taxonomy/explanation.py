"""Why a term was placed where it was: the words that voted for its hypernym, with corpus lines."""

from collections.abc import Iterator
from typing import TypedDict

import numpy as np

from lexsem import storage
from lexsem.explore.cues import Cue, Line, Paths, count_cues, examples_if_readable
from lexsem.store import open_run
from lexsem.taxonomy.index import PATTERNS, REVERSED
from lexsem.taxonomy.matrices import row
from lexsem.taxonomy.placer import Placer
from lexsem.taxonomy.stored import open_placer
from lexsem.taxonomy.subjects import Subject
from lexsem.taxonomy.votes import collect_votes

# The sources that are shown, in this order.
REASONS = {
    "phrase": "It is a longer form of",
    "head": "Its head is",
    "is_a": "The corpus says that it is a",
    "such_as": "The corpus gives it as an example of",
    "modifies": "It stands before",
    "coordination": "It is listed beside",
    "corpus": "Its collocates are like those of",
    "general": "Its vector is near",
    "compound": "It ends in the word",
    "ending": "It ends as these do:",
}
HYPERNYMS, WORDS = 3, 4
# A source is shown if this share of its votes supports the answer.
MIN_SUPPORT = 0.1


class Answer(TypedDict):
    synset: str
    definition: str
    probability: float


class Pattern(TypedDict):
    noun: str
    cue: str  # as `lexsem kwic NOUN --context CUE` takes it
    count: int
    lines: list[Line]


class Reason(TypedDict):
    source: str
    words: list[str]  # those that are the answer, or kinds of it
    support: float  # their share of the source's votes
    patterns: list[Pattern]


class PlacementExplanation(TypedDict):
    term: str
    placed_as: str | None  # an acronym's long form, or the new head whose place the term takes
    parent: str | None
    senses: list[Answer]  # if WordNet has the term
    hypernyms: list[Answer]
    reasons: list[Reason]
    lines: list[Line]  # any uses of a new term, if no pattern has lines


def explain_placement(
    tables: storage.Path,
    term: str,
    lines: int = 2,
    inputs: Paths = (),
    wordnet: storage.Path | None = None,
    placer: Placer | None = None,
) -> PlacementExplanation:
    """A server that holds the folder's `placer` passes it."""
    run = open_run(tables)
    placer = placer or open_placer(run, wordnet)
    [placement], [subject] = placer.place([term], HYPERNYMS), placer.subjects.of([term])
    [decider] = placer.deciding([subject])

    def answer(synset: int, probability: float) -> Answer:
        name, definition = placer.wordnet.name(synset), placer.wordnet.definitions[synset]
        return Answer(synset=name, definition=definition, probability=round(probability, 4))

    is_ranked = placement.hypernyms and not decider.senses
    voters = list(_voters(placer, decider, placement.hypernyms[0].synset)) if is_ranked else []
    cues = {source: list(_cues(placer, decider, source, lemmas)) for source, lemmas, _ in voters}
    wanted = [cue for each in cues.values() for cue in each]
    counts = {cue: n for cue, n in zip(wanted, count_cues(run, wanted), strict=True) if n}
    needed = {cue: min(count, lines) for cue, count in counts.items()}
    anywhere = Cue(placer.subjects.nouns[subject.row], "")
    if not needed and subject.row >= 0 and not subject.senses:
        needed[anywhere] = min(int(placer.index.freq[subject.row]), lines)
    found = examples_if_readable(run, needed, inputs)
    reasons = [
        Reason(
            source=source,
            words=[placer.wordnet.lemmas[lemma].replace("_", " ") for lemma in lemmas],
            support=round(support, 2),
            patterns=[
                Pattern(noun=cue.noun, cue=cue.name, count=counts[cue], lines=found.get(cue, []))
                for cue in cues[source]
                if cue in counts
            ],
        )
        for source, lemmas, support in voters
    ]
    is_other = decider != subject or subject.is_acronym
    return PlacementExplanation(
        term=term,
        placed_as=decider.spelled if is_other else None,
        parent=placement.parent,
        senses=[answer(*sense) for sense in subject.senses],
        hypernyms=[answer(each.synset, each.probability) for each in placement.hypernyms],
        reasons=reasons,
        lines=found.get(anywhere, []),
    )


def _voters(
    placer: Placer, subject: Subject, synset: int
) -> Iterator[tuple[str, list[int], float]]:
    """Each source's strongest lemmas that lie under the synset, and their share of its votes."""
    index = placer.index
    votes = collect_votes(index, placer.wordnet, placer.queries([subject])).by_source
    for source in REASONS:
        lemmas, weights = row(votes[source], 0)
        under = index.meanings[lemmas] @ index.hierarchy.ancestors
        support = weights * under[:, [synset]].toarray()[:, 0]
        strongest = np.argsort(-support, kind="stable")[: 2 if source in PATTERNS else WORDS]
        if support.sum() >= MIN_SUPPORT:
            strongest = strongest[support[strongest] > support.max() / 10]
            yield source, lemmas[strongest].tolist(), float(support.sum())


def _cues(placer: Placer, subject: Subject, source: str, lemmas: list[int]) -> Iterator[Cue]:
    nouns = placer.subjects.nouns
    for relation in PATTERNS.get(source, ()):
        for lemma in lemmas:
            pair = nouns[subject.row], nouns[placer.index.lemma_rows[lemma]]
            noun, collocate = pair[::-1] if relation in REVERSED else pair
            yield Cue(noun, f"{relation}={collocate}")
