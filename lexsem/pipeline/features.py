"""The step that joins corpus features with WordNet similarities, on Spark."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from lexsem import storage
from lexsem.lists import ListSource
from lexsem.pipeline.relations import provide_senses
from lexsem.pipeline.steps import content
from lexsem.spark import session
from lexsem.spark.features import join_features

if TYPE_CHECKING:
    from pyspark.sql import SparkSession


def features(
    tables: storage.Path,
    senses: Path | str,
    *,
    pairs: "ListSource | None" = None,
    classes: Path | Sequence[Path | str] | None = None,
    launch: session.Launch | None = None,
    spark: "SparkSession | None" = None,
) -> dict[str, dict[str, Any]]:
    """Write noun_similarities, and pair_features if given pairs. Returns each table's step."""
    provide_senses(senses)
    with session.using(spark):
        steps = join_features(tables, senses, pairs, content(pairs), classes, launch)
    return msgspec.to_builtins(steps)
