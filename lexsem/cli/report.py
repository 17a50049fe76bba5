"""`report` and `lexicon`."""

import sys
from typing import Any

import click

from lexsem.cli.evidence import COUNT, echo_text, lexicon_option, text_option
from lexsem.cli.jobs import echo_json, json_option
from lexsem.cli.nouns import tables_option
from lexsem.cli.options import Command, example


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
    from lexsem.web.page import write_report

    click.echo(f"Wrote {write_report(scores=scores or None, **arguments)}")


@click.command(
    epilog=example(
        "lexsem lexicon --tables out/demo --class HUM --top 20",
        "lexsem lexicon --tables out/demo --class HUM --members --output people.xlsx",
    )
)
@tables_option
@lexicon_option
@click.option("--class", "noun_class", metavar="CLASS", help="Only this class, likeliest first.")
@click.option("--members", is_flag=True, help="Only nouns whose decision is yes.")
@click.option("--min-freq", type=COUNT, default=1, help="Leave out rarer nouns.")
@click.option("--top", type=COUNT, help="Only this many rows.")
@click.option("--output", metavar="FILE", help="A new .xlsx or .tsv file, for --corrections.")
@click.option("--tsv", is_flag=True, help="Print TSV.")
@json_option
def lexicon(output: str | None, tsv: bool, as_json: bool, **choice: Any) -> None:
    """List a lexicon's nouns, or export them to correct in a spreadsheet."""
    from lexsem.lexicon.display import show_entries
    from lexsem.lexicon.workbook import export_lexicon, read_lexicon
    from lexsem.lists import write_tsv

    if output:
        rows = export_lexicon(output=output, **choice)
        summary = {"output": output, "nouns": rows}
        return echo_json(summary) if as_json else click.echo(f"Wrote {rows:,} nouns to {output}")
    table = read_lexicon(**choice)
    if as_json:
        echo_json(table.to_pylist())
    elif tsv:
        write_tsv(sys.stdout.buffer, table)
    else:
        echo_text(show_entries(table))
