"""The steps that need word vectors: senses, the join, and word relations."""

from functools import partial
from pathlib import Path

from lexsem import relations, storage
from lexsem.evidence.text import Text
from lexsem.nouns.classes import load_classes
from lexsem.nouns.study import Settings
from lexsem.pipeline.nouns import counted
from lexsem.pipeline.steps import Steps, digest, log, version_of
from lexsem.relations.evaluation import KIND as EVALUATION
from lexsem.relations.model import KIND as MODEL
from lexsem.results import Results
from lexsem.spark.features import join_features
from lexsem.spark.session import Launch
from lexsem.tables import Run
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
    with steps.timed("features"):
        join_features(run.folder, results.senses, pairs, classes, launch)


def classify_pairs(
    steps: Steps, run: Run, results: Results, pairs: Path | str, protocol: str, seed: int
) -> list[Path]:
    """Returns the results that could be made."""
    needs = [counted(run), version_of(results.senses, SENSES), digest(pairs), seed]
    scores, model, method = (
        results.relation_scores,
        results.relation_model,
        relations.Method(seed=seed),
    )
    evaluate, train = (
        partial(step, pairs, results.senses, folder, tables=run.folder, method=method)
        for step, folder in (
            (partial(relations.evaluate, protocol=protocol), scores),
            (relations.train, model),
        )
    )
    return [
        *[scores] * steps.make("relation scores", scores, EVALUATION, [needs, protocol], evaluate),
        *[model] * steps.make("relation model", model, MODEL, needs, train),
    ]
