"""Why a noun or a pair got its answer: the decision, its cues, example lines and WordNet senses.

explain("war", tables="out/demo")["classes"]["EVT"]["cues"][0]["lines"]
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lexsem import storage
from lexsem.errors import LexsemError
from lexsem.explore.cues import Cue, Paths, count_cues, examples_if_readable
from lexsem.explore.words import as_lemma, choose_class, unknown_noun
from lexsem.nouns.classes import NounClass, load_classes
from lexsem.nouns.entries import LEXICON, YES, look_up
from lexsem.store import Run, open_run
from lexsem.wordnet import load_wordnet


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
) -> dict[str, Any]:
    """The evidence on a noun, or on a pair. Results default to those of `lexsem run`."""
    run = open_run(tables)
    if (lexicon or noun_class) if word2 else (model or senses):
        raise LexsemError("--lexicon and --class are for a noun; --model and --senses for a pair.")
    if not word2:
        return _explain_noun(run, as_lemma(word), lexicon, noun_class, lines, inputs)
    from lexsem.lexicon.pairs import explain_pair

    return explain_pair(run, (as_lemma(word), as_lemma(word2)), model, senses, lines, inputs)


def _explain_noun(
    run: Run,
    noun: str,
    lexicon: storage.Path | None,
    noun_class: str | None,
    lines: int,
    inputs: Paths,
) -> dict[str, Any]:
    """Each class's probability and decision, with its strongest cues for and against.

    Lines are given for `noun_class`, or else for the noun's classes, or else for the likeliest.
    """
    folder = run.result(LEXICON, lexicon).folder
    if not (entry := look_up(folder, noun)):
        raise unknown_noun(run, noun)
    classes = dict(sorted(entry["classes"].items(), key=lambda item: -item[1]["probability"]))
    shown = [name for name, found in classes.items() if found["decision"] == YES]
    shown = [choose_class(noun_class, list(classes))] if noun_class else shown or list(classes)[:1]
    sides = ("cues", "against")
    cues = [Cue(noun, cue) for found in classes.values() for side in sides for cue in found[side]]
    counts = dict(zip(cues, count_cues(run, cues), strict=True))
    wanted = [Cue(noun, cue) for name in shown for side in sides for cue in classes[name][side]]
    needed = {cue: min(counts[cue], lines) for cue in wanted}
    anywhere = Cue(noun, "")
    needed[anywhere] = 0 if any(needed.values()) else min(entry["freq"], lines)
    examples = examples_if_readable(run, needed, inputs)
    for name, found in classes.items():
        found["explained"] = name in shown
        for side in sides:
            found[side] = [
                {"cue": cue.name, "count": counts[cue], "lines": examples.get(cue, [])}
                for cue in (Cue(noun, cue) for cue in found[side])
            ]
    senses = noun_senses(noun, class_definitions(folder, list(classes)))
    return entry | {"classes": classes, "lines": examples.get(anywhere, []), "senses": senses}


def class_definitions(lexicon: Path, names: Sequence[str]) -> dict[str, NounClass]:
    """What WordNet takes the classes to be: as `lexsem run` recorded it, or as in the paper."""
    known = load_classes()
    if (recorded := lexicon.parent / "classes/classes.toml").exists():
        known |= load_classes([recorded])
    return {name: known[name] for name in names if name in known and known[name].in_wordnet}


def noun_senses(noun: str, classes: dict[str, NounClass]) -> list[dict[str, Any]]:
    """The senses that gold labels are drawn from, commonest first. No feature reads them."""
    wordnet = load_wordnet()
    masks = {name: noun_class.synsets(wordnet) for name, noun_class in classes.items()}
    senses = wordnet.senses_of(noun, "n")
    return [
        {
            "sense": f"{noun}.n.{number:02}",
            "lexfile": wordnet.lexfiles[wordnet.synset_lexfile[synset]],
            "classes": [name for name, mask in masks.items() if mask[synset]],
            "definition": wordnet.definitions[synset],
        }
        for number, (sense, synset) in enumerate(
            zip(senses, wordnet.sense_synset[senses], strict=True), 1
        )
        if not (wordnet.sense_capital[sense] or wordnet.is_instance[synset])
    ]
