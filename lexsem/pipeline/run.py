"""All the steps in their order.

run("texts/", "out", settings=Settings(classes=["FOOD=seeds.txt"])).report
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import filelock
import orjson

from lexsem import artefacts, storage
from lexsem.contexts.files import load_contexts
from lexsem.errors import LexsemError
from lexsem.nouns.classes import load_classes
from lexsem.nouns.corrections import read_corrections
from lexsem.nouns.entries import LEXICON
from lexsem.nouns.gold import read_labels
from lexsem.nouns.study import Settings
from lexsem.pipeline import nouns, relations
from lexsem.pipeline.steps import Steps, digest
from lexsem.pipeline.tables import make_tables
from lexsem.relations.pairs import load_pairs
from lexsem.relations.protocols import make_folds
from lexsem.relations.training import check_labelled
from lexsem.results import Results
from lexsem.spark.frames import Corpus, as_inputs
from lexsem.spark.job import JobOptions
from lexsem.store import Run
from lexsem.store.manifest import WORK
from lexsem.vectors import load_vectors
from lexsem.web.page import check_report_path, save_report

if TYPE_CHECKING:
    from pyspark.sql import SparkSession


@dataclass
class Outcome:
    """What a run left. A result is None if it was not asked for, or the corpus is too small."""

    tables: str
    tokens: int
    nouns: int
    set_aside: dict[str, Any]
    report: Path
    lexicon: Path | None
    classes: dict[str, dict[str, int]] | None  # The lexicon's nouns by class and decision.
    noun_scores: dict[str, Any] | None  # As in metrics.json.
    paper_scores: dict[str, Any] | None
    relation_scores: dict[str, Any] | None
    skipped: dict[str, str]  # What the corpus was too small for, and why.
    seconds: dict[str, float]


def run(
    inputs: Corpus,
    output: storage.Path,
    *,
    settings: Settings | None = None,
    corrections: Sequence[Path | str] = (),
    shares: Mapping[str, float] | None = None,
    contexts: storage.Path | None = None,
    min_freq: int = 1,
    pairs: Path | str | None = None,
    protocol: str = "collapsed",
    senses: bool = True,
    store: bool = False,
    dedupe: bool = False,
    results: storage.Path | None = None,
    options: JobOptions | None = None,
    spark: "SparkSession | None" = None,
) -> Outcome:
    """Go from a corpus to tables, scores, a lexicon and a report, all in `output`.

    Where `output` is a URI, all but the tables go to the local folder `results`.
    """
    settings, options = settings or Settings(), options or JobOptions()
    found, shares = Results(results or output), shares or {}
    if not senses and (pairs or settings.vectors or settings.similarities):
        raise LexsemError(
            "--pairs, --vectors and --similarities need the senses. Drop --no-senses."
        )
    _check(found, settings, corrections, shares, contexts, pairs, protocol)
    steps, made = Steps(found.folder), []
    with as_inputs(inputs, output, spark, options) as paths, _locked(found.folder):
        tables = make_tables(steps, paths, output, contexts, min_freq, store, dedupe, options)
        chosen = nouns.settle_classes(steps, tables, found, settings)
        has_senses = senses and relations.make_senses(steps, tables, found, settings)
        if has_senses:
            relations.join(steps, tables, found, chosen, pairs, options.launch)
        if chosen:
            chosen = replace(
                chosen,
                vectors=found.senses if has_senses and chosen.vectors else None,
                similarities=has_senses and chosen.similarities,
            )
            made += nouns.classify_nouns(steps, tables, found, chosen, corrections, shares)
        if pairs and has_senses:
            made += relations.classify_pairs(steps, tables, found, pairs, protocol, settings.seed)
        elif pairs:
            steps.skip("relations", "They need word vectors.")
        _report(steps, tables, found, made)
    return _outcome(steps, output, tables, found, made)


def _check(
    found: Results,
    settings: Settings,
    corrections: Sequence[Path | str],
    shares: Mapping[str, float],
    contexts: storage.Path | None,
    pairs: Path | str | None,
    protocol: str,
) -> None:
    """A slip in a list must not wait for hours of counting."""
    if found.folder.is_file():
        raise LexsemError(f"{found.folder} is a file. Give a folder as the output.")
    check_report_path(found.report)
    load_contexts(contexts)
    if settings.gold:
        classes = {label.noun_class for label in read_labels(settings.gold)}
    else:
        classes = set(load_classes(settings.classes))
    for name, share in shares.items():
        if name not in classes or not 0 < share < 1:
            raise LexsemError(f"--share {name}={share} needs a class of this run, and 0 to 1.")
    for path in corrections:
        if Path(path).resolve().parent == found.lexicon.resolve():
            raise LexsemError(
                f"{path} is in the way of the new lexicon. Move it out of that folder."
            )
        if unknown := {label.noun_class for label in read_corrections(path)} - classes:
            raise LexsemError(f"{path} corrects {min(unknown)}. Give that class with --class, too.")
    if pairs:
        check_labelled(rows := load_pairs(pairs), pairs)
        make_folds(protocol, rows, 0, settings.seed, str(pairs))
    if settings.vectors and not Path(settings.vectors).exists():
        load_vectors(settings.vectors, limit=1)  # A name to download, or a mistake.


def _locked(folder: Path) -> Any:
    (folder / WORK).mkdir(parents=True, exist_ok=True)
    try:
        return filelock.FileLock(folder / WORK / "run-lock").acquire(blocking=False)
    except filelock.Timeout:
        raise LexsemError(f"Another run is writing to {folder}. Wait for it to end.") from None


def _report(steps: Steps, tables: Run, found: Results, made: list[Path]) -> None:
    notes = [f"Without {step}: {reason}" for step, reason in steps.skipped.items()]
    scores = [
        f for f in (found.noun_scores, found.paper_scores, found.relation_scores) if f in made
    ]
    lexicon = found.lexicon if found.lexicon in made else None
    manifests = [digest(file) for folder in made for file in sorted(folder.glob("*.json"))]

    def work() -> None:
        save_report(tables, found.report, lexicon, scores, (), notes)

    steps.make("report", found.report, None, [nouns.counted(tables), manifests, notes], work)


def _outcome(
    steps: Steps, output: storage.Path, tables: Run, found: Results, made: list[Path]
) -> Outcome:
    def metrics(folder: Path) -> dict[str, Any] | None:
        return orjson.loads((folder / "metrics.json").read_bytes()) if folder in made else None

    counts, has_lexicon = tables.step("counts"), found.lexicon in made
    return Outcome(
        tables=str(output),
        tokens=counts["tokens"],
        nouns=counts["nouns"],
        set_aside=(tables.step("corpus") if "tag" in steps.seconds else counts)["set_aside"],
        report=found.report,
        lexicon=found.lexicon / "lexicon.tsv" if has_lexicon else None,
        classes=artefacts.load(found.lexicon, LEXICON).about["classes"] if has_lexicon else None,
        noun_scores=metrics(found.noun_scores),
        paper_scores=metrics(found.paper_scores),
        relation_scores=metrics(found.relation_scores),
        skipped=steps.skipped,
        seconds=steps.seconds,
    )
