"""The steps that need word vectors: senses, and word relations."""

from pathlib import Path
from typing import TYPE_CHECKING

from lexsem import storage
from lexsem.corpus.ledger import counted_sources
from lexsem.errors import LexsemError
from lexsem.nouns.classes import load_classes
from lexsem.pipeline.steps import Step
from lexsem.relations import Method, evaluation, model, training
from lexsem.relations.pairs import load_pairs
from lexsem.relations.protocols import make_folds
from lexsem.store import open_run
from lexsem.vectors import building, load_vectors
from lexsem.vectors.senses import KIND as SENSES
from lexsem.vectors.training import train_vectors

if TYPE_CHECKING:
    from lexsem.pipeline.request import Progress

_COUNTED = ("counts", "collocates")


def _senses_of_corpus(tables: str, output: Path, wordnet: storage.Path | None, seed: int) -> None:
    building.check_output(output)
    files = [source.uri for source in counted_sources(open_run(tables), "counts")[0]]
    building.make_senses(train_vectors(files, seed=seed), output, wordnet_file=wordnet)


make_senses = Step(SENSES, building.make_senses)
senses_of_corpus = Step(SENSES, _senses_of_corpus, _COUNTED)
evaluate_relations = Step(evaluation.KIND, evaluation.evaluate, _COUNTED)
train_relations = Step(model.KIND, training.train, _COUNTED)


def check(progress: "Progress") -> None:
    asked, vectors = progress.asked, progress.asked.settings.vectors
    if asked.senses is False and _needs_senses(progress):
        raise LexsemError(
            "--pairs, --vectors and --similarities need the senses. Drop --no-senses."
        )
    if asked.pairs is not None:
        training.check_labelled(rows := load_pairs(asked.pairs), asked.pairs)
        make_folds(asked.protocol, rows, 0, asked.settings.seed, str(asked.pairs))
    if vectors and not Path(vectors).exists():
        load_vectors(vectors, limit=1)  # A name to download, or a mistake.


def prepare_senses(progress: "Progress") -> None:
    """From the given vectors, or else from the corpus. Then join them with the counts."""
    from lexsem.pipeline.features import features

    asked, settings, folder = progress.asked, progress.asked.settings, progress.place(SENSES)
    if not (asked.senses or _needs_senses(progress)):
        return
    tables = progress.open().folder
    if settings.vectors:
        progress.make("senses", make_senses, settings.vectors, folder, wordnet_file=asked.wordnet)
    else:
        progress.make("senses", senses_of_corpus, tables, folder, asked.wordnet, settings.seed)
    if progress.has(SENSES):
        # Classes that are mere word lists have no concepts, so the default ones then stand in.
        in_wordnet = any(found.in_wordnet for found in load_classes(settings.classes).values())
        with progress.timed("features"):
            classes = settings.classes if in_wordnet else None
            features(
                tables, folder, pairs=asked.pairs, classes=classes, launch=asked.options.launch
            )


def classify(progress: "Progress") -> None:
    asked, place = progress.asked, progress.place
    if asked.pairs is None:
        return
    if not progress.has(SENSES):
        return progress.skip("relations", "They need word vectors.")
    given = asked.pairs, place(SENSES)
    shared = {"tables": progress.open().folder, "method": Method(seed=asked.settings.seed)}
    scores = place(evaluation.KIND)
    progress.make(
        "relation scores", evaluate_relations, *given, scores, protocol=asked.protocol, **shared
    )
    progress.make("relation model", train_relations, *given, place(model.KIND), **shared)


def _needs_senses(progress: "Progress") -> bool:
    settings = progress.asked.settings
    return progress.asked.pairs is not None or bool(settings.vectors or settings.similarities)
