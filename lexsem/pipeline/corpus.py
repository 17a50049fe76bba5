"""The steps that read a corpus, on Spark. Each returns its entry in `run.json`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import msgspec

from lexsem import storage
from lexsem.contexts.files import RELATIONS, has_relations, load_relations, load_term_patterns
from lexsem.corpus.layout import Reading
from lexsem.spark.counting import Goal, count_together
from lexsem.spark.frames import Corpus, as_inputs
from lexsem.spark.job import JobOptions
from lexsem.spark.sums import Collocates, Counts
from lexsem.spark.tagging import tag_corpus
from lexsem.spark.terms import extract_terms
from lexsem.storage import Path
from lexsem.store import Run, manifest
from lexsem.store.records import Manifest
from lexsem.terms import counted_terms
from lexsem.terms.lists import found_terms, read_terms
from lexsem.terms.patterns import load_patterns

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

    from lexsem.lists import ListSource
    from lexsem.pipeline.request import Progress


def tag(
    inputs: Corpus,
    output: Path,
    *,
    dedupe: bool = False,
    options: JobOptions | None = None,
    spark: "SparkSession | None" = None,
) -> dict[str, Any]:
    """Tokenize, tag and store a corpus. `output` is then valid as the input of any step."""
    with as_inputs(inputs, output, spark, options) as paths:
        return msgspec.to_builtins(tag_corpus(paths, output, dedupe, options or JobOptions()))


def find_terms(
    inputs: Corpus,
    output: Path,
    *,
    patterns: Path | None = None,
    min_freq: int | None = None,
    options: JobOptions | None = None,
    spark: "SparkSession | None" = None,
) -> dict[str, Any]:
    """Write the table terms. By default, `min_freq` follows from the size of the corpus."""
    chosen = load_patterns(patterns)
    with corpus_to_count(inputs, output, spark, options) as (paths, options):
        return msgspec.to_builtins(extract_terms(paths, output, chosen, min_freq, options))


def count(
    inputs: Corpus,
    output: Path,
    *,
    contexts: Path | None = None,
    min_freq: int = 1,
    terms: "ListSource | None" = None,
    options: JobOptions | None = None,
    spark: "SparkSession | None" = None,
) -> dict[str, Any]:
    """Write the tables nouns, counts, means and features. The last two heed `min_freq`.

    `terms` get rows beside the single nouns: a list of them, or the output of `find_terms`.
    """
    return _count(Counts(contexts, min_freq), inputs, output, terms, options, spark)


def collocates(
    inputs: Corpus,
    output: Path,
    *,
    contexts: Path | None = None,
    terms: "ListSource | None" = None,
    options: JobOptions | None = None,
    spark: "SparkSession | None" = None,
) -> dict[str, Any]:
    """Write the table collocates. `terms` are as for `count`."""
    return _count(Collocates(contexts), inputs, output, terms, options, spark)


def _count(
    goal: Goal,
    inputs: Corpus,
    output: Path,
    terms: "ListSource | None",
    options: JobOptions | None,
    spark: "SparkSession | None",
) -> dict[str, Any]:
    listed, run = None if terms is None else read_terms(terms), _as_it_is(output)
    if terms is None and options and options.append and run.has(goal.summed[0]):
        listed = counted_terms(run, goal.summed[0])
    with corpus_to_count(inputs, output, spark, options) as (paths, options):
        return msgspec.to_builtins(count_together([goal], paths, output, options, listed)[0])


@contextmanager
def corpus_to_count(
    inputs: Corpus, output: Path, spark: "SparkSession | None", options: JobOptions | None
) -> Iterator[tuple[list[str], JobOptions]]:
    """What a job should read, and how.

    Where a folder counts its own stored corpus, appended files join that corpus first. So there is
    one record of what has been read, and searches find all that was counted.
    """
    options, run = options or JobOptions(), _as_it_is(output)
    with as_inputs(inputs, output, spark, options) as paths:
        if options.append and run.counts_own_corpus and run.last_counted:
            paths, options = _stored(paths, run, run.step("corpus").settings.dedupe, options)
        yield paths, options


def store_corpus(progress: "Progress") -> None:
    """Later stages read the corpus again, and searches need its index, so it is stored."""
    asked, run = progress.asked, _as_it_is(progress.output)
    if asked.options.append and run.last_counted and not run.counts_own_corpus:
        return  # It was counted where it lies, and so is what is appended.
    if asked.store or asked.dedupe or (asked.options.append and run.has("corpus")):
        with progress.timed("tag"):
            progress.inputs, options = _stored(progress.inputs, run, asked.dedupe, progress.job)
        progress.job = replace(options, append=False)  # The stored corpus is the whole corpus.


def count_corpus(progress: "Progress", seeds: Sequence[str] = ()) -> None:
    """One pass finds the terms, and another makes the counts and the collocates."""
    contexts, terms = progress.asked.contexts, None
    if progress.asked.terms:
        patterns = (contexts and load_term_patterns(contexts)) or load_patterns()
        with progress.timed("terms"):
            extract_terms(progress.inputs, progress.output, patterns, None, progress.job)
            terms = found_terms(progress.open(), seeds)
    goals: list[Goal] = [
        Counts(contexts, progress.asked.min_freq),
        Collocates(_relations(contexts)),
    ]
    with progress.timed("count"):
        count_together(goals, progress.inputs, progress.output, progress.job, terms)


def _stored(
    paths: Sequence[str], run: Run, dedupe: bool, options: JobOptions
) -> tuple[list[str], JobOptions]:
    """Bring the folder's stored corpus up to date. Returns it as an input, and how to read it."""
    others = [path for path in paths if storage.resolve(path) != run.folder]
    if not others and (options.append or not (dedupe or options.reading.retag)):
        return [run.folder], options
    tag_corpus(others if options.append else paths, run.folder, dedupe, options)
    return [run.folder], replace(options, reading=Reading())


def _as_it_is(output: Path) -> Run:
    folder = storage.resolve(output)
    return Run(folder, manifest.load(folder) or Manifest())


def _relations(contexts: Path | None) -> Path | None:
    """A cue with two slots does not put the default relations aside. A [relations] table does."""
    found = load_relations(contexts) if contexts and has_relations(contexts) else ()
    return contexts if any(context.group == RELATIONS for context in found) else None
