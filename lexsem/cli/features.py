"""`lexsem features`."""

from pathlib import Path
from typing import Any

import click

from lexsem.cli.options import (
    Command,
    example,
    json_option,
    launch_options,
    senses_option,
    tables_option,
)
from lexsem.cli.printing import echo_json
from lexsem.cli.relations import describe_coverage


@click.command(
    cls=Command, epilog=example("lexsem features --tables tables --senses senses --pairs pairs.tsv")
)
@tables_option
@senses_option
@click.option("--pairs", metavar="FILE", help="Also join these pairs: a list, or Parquet.")
@click.option(
    "--classes",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Noun classes in TOML. [default: the paper's five]",
)
@launch_options
@json_option
def features(
    tables: str, senses: str, pairs: str | None, classes: Path | None, launch: Any, as_json: bool
) -> None:
    """Join corpus features with WordNet similarities.

    The result has a row for each noun, and one for each given pair.
    """
    from lexsem.pipeline.features import features

    steps = features(tables, senses, pairs=pairs, classes=classes, launch=launch)
    if as_json:
        return echo_json({table: step["coverage"] for table, step in steps.items()})
    nouns = steps["noun_similarities"]["coverage"]
    click.echo(f"Of {nouns['nouns']:,} nouns, {nouns['has_vector']:,} have a vector.")
    if pairs is not None:
        click.echo(describe_coverage(steps["pair_features"]["coverage"]))
    click.echo(f"Tables in {tables}: {', '.join(steps)}")
