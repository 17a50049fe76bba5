"""`lexsem report`."""

from typing import Any

import click

from lexsem.cli.options import Command, example, lexicon_option, tables_option, text_option


@click.command(
    cls=Command,
    epilog=example(
        "lexsem report --tables out/demo",
        "lexsem report --tables tables --lexicon food --scores food-scores --output food.html",
    ),
)
@tables_option
@click.option("--output", metavar="FILE", help="[default: report.html in the tables' folder]")
@lexicon_option
@click.option(
    "--scores",
    multiple=True,
    metavar="DIR...",
    help="From either `evaluate`; the first, then baselines. [default: those of `lexsem run`]",
)
@click.option("--results", metavar="DIR", help="As given to `lexsem run`.")
@text_option
def report(scores: tuple[str, ...], **arguments: Any) -> None:
    """Write one HTML file with the scores, and the lexicon with its evidence."""
    from lexsem.pipeline.report import write_report

    click.echo(f"Wrote {write_report(scores=scores or None, **arguments)}")
