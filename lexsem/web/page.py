"""The report: one HTML file that needs no network.

write_report("out/demo")
"""

import base64
import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2
import msgspec
import pyarrow.compute as pc

from lexsem import __version__, storage
from lexsem.errors import LexsemError
from lexsem.explore.cues import Paths
from lexsem.lexicon.explain import class_definitions
from lexsem.nouns.entries import LEXICON, MIN_EVIDENCE, YES
from lexsem.nouns.evaluation import EVALUATION, PAPER_EVALUATION
from lexsem.relations.evaluation import KIND as RELATION_EVALUATION
from lexsem.store import Run, artefacts
from lexsem.store.artefacts import Artefact
from lexsem.web.browser import browser_data
from lexsem.web.deviations import deviations
from lexsem.web.scores import gold_members, noun_scores, relation_scores

_DATA = Path(__file__).with_name("data")
_MEMBERS = 2000  # Of each class, for the plot, where there is no gold list.


def render_report(
    run: Run, lexicon: storage.Path | None, scores: Sequence[storage.Path] | None, inputs: Paths
) -> str:
    """`scores` and the `lexicon` default to the current ones of `lexsem run`."""
    if scores is None:
        usual = (EVALUATION, PAPER_EVALUATION, RELATION_EVALUATION)
        scores = [found.folder for found in map(run.find, usual) if found]
    entries = run.result(LEXICON, lexicon) if lexicon else run.find(LEXICON)
    notes = [f"Without {step}: {reason}" for step, reason in run.skipped().items()]
    return _render(run, entries, *_evaluations(scores), inputs, notes)


def _evaluations(folders: Sequence[storage.Path]) -> tuple[list[Artefact], list[Artefact]]:
    kinds: dict[artefacts.Kind, list[Artefact]] = {EVALUATION: [], RELATION_EVALUATION: []}
    for folder in map(Path, folders):
        if not (held := [kind for kind in kinds if artefacts.exists(folder, kind)]):
            raise LexsemError(
                f"{folder} holds no scores. Make them with `lexsem nouns evaluate` or"
                " `lexsem relations evaluate`."
            )
        for kind in held:
            kinds[kind].append(artefacts.load(folder, kind))
    return kinds[EVALUATION], kinds[RELATION_EVALUATION]


def _render(
    run: Run,
    lexicon: Artefact | None,
    nouns: list[Artefact],
    relations: list[Artefact],
    inputs: Paths,
    notes: Sequence[str],
) -> str:
    members = gold_members(nouns[0]) if nouns else _members(lexicon) if lexicon else {}
    metrics = [evaluation.json("metrics.json") for evaluation in relations]
    script = (_DATA / "report.js").read_text("utf-8")
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_DATA),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"number": "{:,}".format, "percent": "{:.1%}".format}
    return environment.get_template("report.html").render(
        version=__version__,
        name=storage.name_of(run.folder),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        notes=notes,
        corpus=_corpus(run),
        noun_scores=noun_scores(nouns) if nouns else [],
        noun_settings=nouns[0].about if nouns else None,
        relation_scores=list(zip(map(relation_scores, metrics), metrics, strict=True)),
        deviations=deviations(run, members) if members else [],
        lexicon=lexicon.about if lexicon else None,
        browser=browser_data(run, lexicon, inputs) if lexicon else None,
        meanings=_meanings(lexicon) if lexicon and not (nouns and nouns[0].about["gold"]) else {},
        min_evidence=MIN_EVIDENCE,
    )


def _meanings(lexicon: Artefact) -> dict[str, str]:
    defined = class_definitions(lexicon)
    return {name: ", ".join(found.lexfiles + found.roots) for name, found in defined.items()}


def _members(lexicon: Artefact) -> dict[str, list[str]]:
    def of(name: str) -> list[str]:
        is_member = pc.field(f"{name}_decision") == YES
        table = lexicon.table("lexicon.parquet", columns=["noun"], filters=is_member)
        return table["noun"][:_MEMBERS].to_pylist()

    return {name: of(name) for name in lexicon.about["classes"]}


def _corpus(run: Run) -> dict[str, Any]:
    """A stored corpus in the same folder knows the original files."""
    counts = msgspec.to_builtins(run.step("counts"))
    read = msgspec.to_builtins(run.step("corpus")) if run.counts_own_corpus else counts
    return counts | {
        **{key: read[key] for key in ("files", "layouts", "set_aside", "tagger")},
        "inputs": [storage.name_of(uri) for uri in read["inputs"]],
        "repeats": read.get("repeats"),
        "collocates": run.step("collocates") if run.has("collocates") else None,
    }
