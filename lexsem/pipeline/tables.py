"""The steps that read the corpus: store it if that saves work, then count."""

from collections.abc import Sequence
from dataclasses import replace

from lexsem import storage
from lexsem.contexts.files import RELATIONS, has_relations, load_relations
from lexsem.corpus.files import list_sources
from lexsem.corpus.layout import Reading
from lexsem.corpus.plan import survey
from lexsem.pipeline.steps import Steps
from lexsem.spark.counting import Goal, count_together
from lexsem.spark.job import JobOptions
from lexsem.spark.sums import Collocates, Counts
from lexsem.spark.tagging import tag_corpus
from lexsem.storage import Path
from lexsem.store import Run, manifest, open_run


def make_tables(
    steps: Steps,
    inputs: Path | Sequence[Path],
    output: Path,
    contexts: Path | None,
    min_freq: int,
    store: bool,
    dedupe: bool,
    options: JobOptions,
) -> Run:
    options = replace(options, skip_unchanged=True)
    if _is_worth_storing(inputs, storage.resolve(output), store or dedupe, options):
        with steps.timed("tag"):
            tag_corpus(inputs, output, dedupe, options)
        inputs, options = output, replace(options, reading=Reading())
    with steps.timed("count"):
        goals: list[Goal] = [Counts(contexts, min_freq), Collocates(_relations(contexts))]
        count_together(goals, inputs, output, options)
    return open_run(output)


def _relations(contexts: Path | None) -> Path | None:
    """A cue with two slots does not put the default relations aside. A [relations] table does."""
    found = load_relations(contexts) if contexts and has_relations(contexts) else ()
    return contexts if any(context.group == RELATIONS for context in found) else None


def _is_worth_storing(
    inputs: Path | Sequence[Path], folder: str, is_asked: bool, options: JobOptions
) -> bool:
    """Later steps read the corpus again. They must not tag it twice, or need reading options."""
    earlier = (manifest.load_if_ours(folder) or manifest.empty())["steps"].get("count")
    if options.append and earlier:
        return earlier["inputs"] == [folder]
    sources, reading = list(list_sources(inputs, folder).sources.values()), options.reading
    layouts = survey(sources, reading).layouts.values()
    return is_asked or reading != Reading() or any(each.needs_tagger(reading) for each in layouts)
