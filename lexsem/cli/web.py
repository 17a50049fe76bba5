"""`lexsem serve` and `lexsem report`."""

from typing import Any

import click

from lexsem.cli.options import Command, example, lexicon_option, tables_option, text_option

results_option = click.option("--results", metavar="DIR", help="As given to `lexsem run`.")


@click.command(epilog=example("lexsem serve --tables out/demo"))
@tables_option
@click.option(
    "--port", type=click.IntRange(0, 65535), help="[default: 8750, or a free one if that is taken]"
)
@results_option
def serve(**arguments: Any) -> None:
    """Search, judge and retrain in a browser."""
    from lexsem.web import server

    server.serve(**arguments)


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
@results_option
@text_option
def report(scores: tuple[str, ...], **arguments: Any) -> None:
    """Write one HTML file with the scores, and the lexicon with its evidence."""
    from lexsem.pipeline.report import write_report

    click.echo(f"Wrote {write_report(scores=scores or None, **arguments)}")
