"""The steps that need word vectors: senses, the join, and word relations."""

from functools import partial
from pathlib import Path

from lexsem import storage
from lexsem.explore.text import Text
from lexsem.nouns.classes import load_classes
from lexsem.nouns.study import Settings
from lexsem.pipeline.nouns import counted
from lexsem.pipeline.steps import Steps, digest, log, version_of
from lexsem.relations import Method, evaluate, train
from lexsem.relations.evaluation import KIND as EVALUATION
from lexsem.relations.features import TABLE as PAIR_TABLE
from lexsem.relations.model import KIND as MODEL
from lexsem.results import Results
from lexsem.spark.features import NOUN_TABLE, join_features
from lexsem.spark.session import Launch
from lexsem.store import Run, open_run
from lexsem.vectors import building, training
from lexsem.vectors.senses import KIND as SENSES


def make_senses(steps: Steps, run: Run, results: Results, settings: Settings) -> bool:
    """From the given vectors, or else from vectors trained on the corpus."""

    def work() -> None:
        building.check_output(results.senses)
        if not (vectors := settings.vectors):
            log.info(
                "Training word vectors on the corpus. --vectors or --no-senses saves the wait."
            )
        files = [] if vectors else [source.uri for source in Text.counted(run).sources]
        building.make_senses(
            vectors or training.train_vectors(files, seed=settings.seed), results.senses
        )

    needs: object = [run.step("counts")["corpus"], settings.seed]
    if settings.vectors:  # They may take gigabytes, so their times stand for their content.
        needs = storage.entry(storage.resolve(settings.vectors)) or settings.vectors
    return steps.make("senses", results.senses, SENSES, needs, work)


def join(
    steps: Steps,
    run: Run,
    results: Results,
    settings: Settings | None,
    pairs: Path | str | None,
    launch: Launch,
) -> None:
    """Classes that are mere word lists have no concepts, so the paper's five then stand in."""
    classes = Path(settings.classes[0]) if settings and settings.classes else None
    if classes and not any(found.in_wordnet for found in load_classes([classes]).values()):
        classes = None
    names = [NOUN_TABLE, *[PAIR_TABLE] * bool(pairs)]
    needs = [counted(run), version_of(results.senses, SENSES), digest(pairs), digest(classes)]

    def state() -> object:
        return [open_run(run.folder).manifest["tables"].get(name) for name in names]

    work = partial(join_features, run.folder, results.senses, pairs, classes, launch)
    steps.once("features", Path(NOUN_TABLE), needs, state, work)


def classify_pairs(
    steps: Steps, run: Run, results: Results, pairs: Path | str, protocol: str, seed: int
) -> list[Path]:
    """Returns the results that could be made."""
    needs = [counted(run), version_of(results.senses, SENSES), digest(pairs), seed]
    scores, model, method = results.relation_scores, results.relation_model, Method(seed=seed)

    def score() -> None:
        evaluate(pairs, results.senses, scores, protocol=protocol, tables=run.folder, method=method)

    def fit() -> None:
        train(pairs, results.senses, model, tables=run.folder, method=method)

    return [
        *[scores] * steps.make("relation scores", scores, EVALUATION, [needs, protocol], score),
        *[model] * steps.make("relation model", model, MODEL, needs, fit),
    ]
