"""`lexsem run`: every stage in its order, each step only if what it is made from has changed.

run("texts/", "out", settings=NounSettings(classes=["FOOD=seeds.txt"])).report
"""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from lexsem import storage
from lexsem.contexts.files import load_contexts
from lexsem.errors import LexsemError
from lexsem.nouns.entries import EVALUATION, LEXICON, PAPER_EVALUATION
from lexsem.nouns.records import LexiconSummary
from lexsem.pipeline import corpus, features, nouns, relations, report, wordnet
from lexsem.pipeline.request import Progress, RunOptions
from lexsem.relations.evaluation import KIND as RELATION_EVALUATION
from lexsem.spark.frames import Corpus, as_inputs
from lexsem.store import artefacts, manifest
from lexsem.store.kinds import JOINING, RUN, TERMS
from lexsem.store.output import check_folder, open_output
from lexsem.store.records import Kind

if TYPE_CHECKING:
    from pyspark.sql import SparkSession


@dataclass
class Outcome:
    """What a run left. A result is None if it was not asked for, or the corpus is too small."""

    tables: str
    tokens: int
    nouns: int
    set_aside: dict[str, Any]
    report: Path | str  # A string is a URI.
    lexicon: Path | str | None
    classes: dict[str, dict[str, int]] | None  # The lexicon's nouns by class and decision.
    lexicon_summary: LexiconSummary | None  # How far to trust each class, and what changed.
    noun_scores: dict[str, Any] | None  # As in metrics.json.
    paper_scores: dict[str, Any] | None
    relation_scores: dict[str, Any] | None
    skipped: dict[str, str]  # What the corpus was too small for, and why.
    seconds: dict[str, float]


def run(
    inputs: Corpus, output: storage.Path, *, spark: "SparkSession | None" = None, **options: Any
) -> Outcome:
    """Go from a corpus to tables, scores, a lexicon and a report, all in `output`.

    `options` are the fields of `RunOptions`: settings, corrections, shares, contexts, min_freq,
    terms, pairs, protocol, senses, wordnet, store, dedupe, results and options.
    """
    asked = RunOptions(**{name: value for name, value in options.items() if value is not None})
    progress = Progress(asked, [], output, replace(asked.options, skip_unchanged=True))
    for check in _CHECKS:
        check(progress)
    with (
        as_inputs(inputs, output, spark, asked.options) as progress.inputs,
        open_output(output, table_format=asked.options.table_format),
        open_output(progress.results),
    ):
        for stage in _STAGES:
            stage(progress)
    return _outcome(progress)


def _check_places(progress: Progress) -> None:
    check_folder(progress.destination)
    report.check_report_path(progress.results / report.FILE)
    load_contexts(progress.asked.contexts)


def _require_nouns(progress: Progress) -> None:
    if not (counted := progress.open().step("counts")).nouns:
        raise LexsemError(
            f"The {counted.tokens:,} tokens that were read hold no nouns, so there is no lexicon to"
            " make. See how they are tagged with `lexsem inspect`, and try --retag or --tagset."
        )


def _count(progress: Progress) -> None:
    corpus.count_corpus(progress, nouns.typed_terms(progress))


def _withdraw_stale_tables(progress: Progress) -> None:
    """Other programs read tables without asking whether they are current."""
    tables = progress.open()
    steps = tables.manifest.steps
    stale = [k.name for k in JOINING if k.name in steps and tables.change_since(steps[k.name])]
    if TERMS.name in steps and not tables.step("counts").settings.terms:
        stale.append(TERMS.name)
    if stale:
        with open_output(progress.output) as output:
            output.commit(dict.fromkeys(stale))


def _record(progress: Progress) -> None:
    """Note what this run did not make again. It stays on disk, but is not shown by default."""
    folders = [e.uri for e in storage.children(progress.destination).values() if e and e.is_folder]
    found = {storage.name_of(uri): manifest.load(uri) for uri in folders}
    about = {
        "tables": sorted(progress.open().manifest.tables),
        "skipped": progress.skipped,
        "superseded": {
            name: each.run for name, each in found.items() if each and name not in progress.made
        },
    }
    last = artefacts.find(progress.results, RUN)
    if not last or last.about != about:
        artefacts.save(progress.results, RUN, about, {})


def _deliver(progress: Progress) -> None:
    if not storage.is_local(progress.destination):
        for folder in progress.made:  # The report comes last, with the record of the run.
            artefacts.copy(
                progress.results / folder, f"{progress.destination}/{folder}".removesuffix("/.")
            )


def _outcome(progress: Progress) -> Outcome:
    def metrics(kind: Kind) -> dict[str, Any] | None:
        return found.json("metrics.json") if (found := progress.load(kind)) else None

    def place(name: str) -> Path | str:
        if storage.is_local(progress.destination):
            return Path(progress.asked.results or progress.output, name)
        return f"{progress.destination}/{name}"

    tables, lexicon = progress.open(), progress.load(LEXICON)
    counts = tables.step("counts")
    return Outcome(
        tables=str(progress.output),
        tokens=counts.tokens,
        nouns=counts.nouns,
        set_aside=(tables.step("corpus") if tables.counts_own_corpus else counts).set_aside,
        report=place(report.FILE),
        lexicon=place(f"{LEXICON.folder}/lexicon.tsv") if lexicon else None,
        classes=lexicon.about["classes"] if lexicon else None,
        lexicon_summary=cast(LexiconSummary, lexicon.about) if lexicon else None,
        noun_scores=metrics(EVALUATION),
        paper_scores=metrics(PAPER_EVALUATION),
        relation_scores=metrics(RELATION_EVALUATION),
        skipped=progress.skipped,
        seconds=progress.seconds,
    )


# A slip in a list must not wait for hours of counting.
_CHECKS = (_check_places, wordnet.check, nouns.check, relations.check)
_STAGES = (
    corpus.store_corpus,
    _count,
    _withdraw_stale_tables,
    _require_nouns,
    wordnet.keep,
    relations.prepare_senses,
    features.join,
    nouns.classify,
    relations.classify,
    _record,
    report.report_on,
    _deliver,
)
