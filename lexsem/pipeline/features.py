"""The step that joins corpus features with WordNet similarities, on Spark."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from lexsem import storage
from lexsem.errors import LexsemError
from lexsem.lists import ListSource
from lexsem.nouns.classes import Definitions, NounClass, load_classes
from lexsem.pipeline.relations import provide_senses
from lexsem.pipeline.steps import content
from lexsem.spark import session
from lexsem.spark.features import join_features
from lexsem.vectors.senses import KIND as SENSES

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

    from lexsem.pipeline.request import Progress


def features(
    tables: storage.Path,
    senses: Path | str,
    *,
    pairs: "ListSource | None" = None,
    classes: "Definitions | None" = None,
    launch: session.Launch | None = None,
    spark: "SparkSession | None" = None,
) -> dict[str, dict[str, Any]]:
    """Write noun_similarities, and pair_features if given pairs. Returns each table's step."""
    if not (defined := _in_wordnet(classes or ())):
        raise LexsemError(f"{classes}: no class has lexfiles or roots, so none has concepts.")
    provide_senses(senses)
    with session.using(spark):
        steps = join_features(tables, senses, defined, pairs, content(pairs), launch)
    return msgspec.to_builtins(steps)


def join(progress: "Progress") -> None:
    asked, classes = progress.asked, None
    if not progress.has(SENSES):
        return
    if asked.senses or asked.settings.similarities:
        # Classes that are mere word lists have no concepts, so the default ones then stand in.
        classes = _in_wordnet(asked.settings.classes) or _in_wordnet(())
    if classes or asked.pairs is not None:
        with progress.timed("features"):
            given = classes, asked.pairs, content(asked.pairs), asked.options.launch
            join_features(progress.output, progress.place(SENSES), *given)


def _in_wordnet(classes: "Definitions") -> dict[str, NounClass]:
    return {name: found for name, found in load_classes(classes).items() if found.in_wordnet}
