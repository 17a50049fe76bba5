"""Why an entry or a pair got its answer: the decision, its cues, example lines and WordNet senses.

explain("war", tables="out/demo")["classes"]["EVT"]["cues"][0]["lines"]
"""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NotRequired, TypedDict

from lexsem import storage
from lexsem.errors import LexsemError
from lexsem.explore.cues import Cue, Line, Paths, count_cues, examples_if_readable
from lexsem.explore.words import as_lemma, choose_class, find_noun, unknown_noun
from lexsem.lexicon.listing import has_later_judgements
from lexsem.nouns.classes import NounClass, load_classes
from lexsem.nouns.entries import LEXICON, MODEL, YES, look_up, source_shares
from lexsem.nouns.glosses import gloss, has_lines
from lexsem.nouns.records import StoredEntry
from lexsem.nouns.senses import senses_of
from lexsem.store import Run, artefacts, open_run
from lexsem.store.artefacts import Artefact
from lexsem.wordnet import load_wordnet

log = logging.getLogger(__name__)


class ExplainedCue(TypedDict):
    cue: str
    gloss: str
    count: int  # of hits in the corpus
    lines: list[Line]


class ExplainedClass(TypedDict):
    probability: float
    decision: str
    labelled: bool
    explained: bool  # whether its cues were given lines
    cues: list[ExplainedCue]
    against: list[ExplainedCue]
    sources: dict[str, float]  # what each adds to the log-odds of an average entry
    shares: dict[str, float]  # the same without their signs, summing to 1


class Sense(TypedDict):
    sense: str
    lexfile: str
    classes: list[str]
    definition: str


class Explanation(TypedDict):
    noun: str
    form: str
    freq: int
    classes: dict[str, ExplainedClass]  # the likeliest first
    lines: list[Line]  # any of the entry's, where no cue has one
    senses: list[Sense]
    placement: NotRequired[Mapping[str, Any]]  # a `PlacementExplanation`


def explain(
    word: str,
    word2: str | None = None,
    *,
    tables: storage.Path,
    lexicon: storage.Path | None = None,
    noun_class: str | None = None,
    model: storage.Path | None = None,
    senses: storage.Path | None = None,
    lines: int = 2,
    inputs: Paths = (),
    place: bool | None = None,
) -> Mapping[str, Any]:
    """The evidence on a term, or on a pair. Results default to those of `lexsem run`.

    `place` adds the term's place in WordNet. By default that is done for a term that WordNet lacks,
    unless one class is asked for. With `place`, the term need not be in a lexicon.
    """
    run = open_run(tables)
    if (lexicon or noun_class) if word2 else (model or senses):
        raise LexsemError("--lexicon and --class are for a noun; --model and --senses for a pair.")
    if not word2:
        if place and not (find_noun(run, word) and (lexicon or run.find(LEXICON))):
            found = Explanation(noun=word, form=word, freq=0, classes={}, lines=[], senses=[])
        else:
            stored = run.result(LEXICON, lexicon)
            found = _explain_entry(run, stored, word, noun_class, lines, inputs)
            _warn_of_later_judgements(run, stored)
        if place or (place is None and not (found["senses"] or noun_class)):
            _add_placement(found, tables, lines, inputs, is_required=bool(place))
        return found
    from lexsem.lexicon.pairs import explain_pair

    return explain_pair(run, (as_lemma(word), as_lemma(word2)), model, senses, lines, inputs)


def _explain_entry(
    run: Run, lexicon: Artefact, term: str, noun_class: str | None, lines: int, inputs: Paths
) -> Explanation:
    """Lines are given for `noun_class`, or else for the entry's classes, or else the likeliest."""
    entry = _find_entry(run, lexicon, term)
    _add_missing_cues(run, lexicon, entry)
    noun = entry["noun"]
    classes = dict(sorted(entry["classes"].items(), key=lambda item: -item[1]["probability"]))
    shown = [name for name, found in classes.items() if found["decision"] == YES]
    shown = [choose_class(noun_class, list(classes))] if noun_class else shown or list(classes)[:1]
    cues = {
        name: [Cue(noun, cue) for cue in found["cues"] + found["against"] if has_lines(cue)]
        for name, found in classes.items()
    }
    every = [cue for own in cues.values() for cue in own]
    counts = dict(zip(every, count_cues(run, every), strict=True))
    needed = {cue: min(counts[cue], lines) for name in shown for cue in cues[name]}
    anywhere = Cue(noun, "")
    needed[anywhere] = 0 if any(needed.values()) else min(entry["freq"], lines)
    examples = examples_if_readable(run, needed, inputs)

    def explained(names: list[str]) -> list[ExplainedCue]:
        found = (Cue(noun, name) for name in names)
        return [
            ExplainedCue(
                cue=c.name, gloss=gloss(c.name), count=counts.get(c, 0), lines=examples.get(c, [])
            )
            for c in found
        ]

    return Explanation(
        noun=noun,
        form=entry["form"],
        freq=entry["freq"],
        classes={
            name: ExplainedClass(
                probability=found["probability"],
                decision=found["decision"],
                labelled=found["labelled"],
                explained=name in shown,
                cues=explained(found["cues"]),
                against=explained(found["against"]),
                sources=found["sources"],
                shares=source_shares(found["sources"]),
            )
            for name, found in classes.items()
        },
        lines=examples.get(anywhere, []),
        senses=noun_senses(noun, class_definitions(lexicon)),
    )


def _warn_of_later_judgements(run: Run, lexicon: Artefact) -> None:
    is_own = lexicon.folder == Path(run.folder, LEXICON.folder)
    if is_own and has_later_judgements(run):
        log.warning("Warning: this lexicon lacks your latest judgements. `lexsem run` adds them.")


def _add_placement(
    found: Explanation, tables: storage.Path, lines: int, inputs: Paths, is_required: bool
) -> None:
    from lexsem.taxonomy.explanation import explain_placement  # It is slow to import.

    try:
        found["placement"] = explain_placement(tables, found["noun"], lines, inputs)
    except LexsemError as error:
        if is_required:
            raise
        log.warning("Warning: the term is not placed in WordNet. %s", error)


def _find_entry(run: Run, lexicon: Artefact, term: str) -> StoredEntry:
    if not (found := find_noun(run, term)):
        raise unknown_noun(run, term)
    if not (entry := look_up(lexicon, found[0])):
        raise LexsemError(
            f"{found[0]!r} is no entry of the lexicon: it is no word, or only a piece of a term."
            " To make it one, give it as a seed or a correction."
        )
    return entry


def _add_missing_cues(run: Run, lexicon: Artefact, entry: StoredEntry) -> None:
    """A lexicon has no cues for an entry that is both infrequent and far from a class."""
    bare = [name for name, found in entry["classes"].items() if not found["sources"]]
    model = artefacts.find(lexicon.folder.parent / MODEL.folder, MODEL) if bare else None
    if model and model.record.identity == lexicon.about.get("model"):
        from lexsem.nouns.model import reasons_of  # The learning code is slow to import.

        for name, (cues, against, sources) in reasons_of(run, model, entry["noun"], bare).items():
            entry["classes"][name].update({"cues": cues, "against": against, "sources": sources})


def class_definitions(lexicon: Artefact) -> dict[str, NounClass]:
    """What WordNet takes the lexicon's classes to be."""
    if lexicon.version > 1:
        known = {name: NounClass(**found) for name, found in lexicon.about["definitions"].items()}
    else:  # `run` left them beside the lexicon.
        recorded = Path(lexicon.folder.parent, "classes", "classes.toml")
        known = load_classes([recorded]) if recorded.exists() else {}
    return {n: known[n] for n in lexicon.about["classes"] if n in known and known[n].in_wordnet}


def noun_senses(noun: str, classes: dict[str, NounClass]) -> list[Sense]:
    """The entry's own senses in WordNet, commonest first."""
    wordnet = load_wordnet()
    masks = {name: noun_class.synsets(wordnet) for name, noun_class in classes.items()}
    shares, listed = senses_of(wordnet, [noun], names=False)
    if not listed[0]:
        shares, listed = senses_of(wordnet, [noun])
    own = wordnet.synsets(noun, "n")
    return [
        Sense(
            sense=f"{noun}.n.{own.index(synset) + 1:02}" if synset in own else wordnet.name(synset),
            lexfile=wordnet.lexfiles[wordnet.synset_lexfile[synset]],
            classes=[name for name, mask in masks.items() if mask[synset]],
            definition=wordnet.definitions[synset],
        )
        for synset in shares.indices[(-shares.data).argsort(kind="stable")].tolist()
        if listed[0]
    ]
