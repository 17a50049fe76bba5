"""`lexsem lexicon`."""

import sys
from typing import Any

import click

from lexsem.cli.options import COUNT, example, json_option, lexicon_option, tables_option
from lexsem.cli.printing import echo_json, echo_text


@click.command(
    epilog=example(
        "lexsem lexicon --tables out/demo --class HUM --top 20",
        "lexsem lexicon --tables out/demo --class HUM --members --output people.xlsx",
        "lexsem lexicon --tables out/demo --output patterns.jsonl",
    )
)
@tables_option
@lexicon_option
@click.option("--class", "noun_class", metavar="CLASS", help="Only this class, likeliest first.")
@click.option("--members", is_flag=True, help="Only nouns whose decision is yes.")
@click.option("--min-freq", type=COUNT, default=1, help="Leave out rarer nouns.")
@click.option("--top", type=COUNT, help="Only this many rows.")
@click.option(
    "--output",
    metavar="FILE",
    help="A new file: .xlsx or .tsv to correct; .jsonl for spaCy; .ttl for SKOS; .xml for WN-LMF.",
)
@click.option("--tsv", is_flag=True, help="Print TSV.")
@json_option
def lexicon(output: str | None, tsv: bool, as_json: bool, **choice: Any) -> None:
    """List a lexicon's terms, or export them to a spreadsheet or another tool."""
    from lexsem.lexicon.display import show_entries
    from lexsem.lexicon.exports.saving import export_lexicon
    from lexsem.lexicon.listing import read_lexicon
    from lexsem.lists import write_tsv
    from lexsem.nouns.entries import DIGITS

    if output:
        rows = export_lexicon(output=output, **choice)
        summary = {"output": output, "nouns": rows}
        return echo_json(summary) if as_json else click.echo(f"Wrote {rows:,} terms to {output}")
    table = read_lexicon(**choice)
    if as_json:
        echo_json(table.to_pylist())
    elif tsv:
        write_tsv(sys.stdout.buffer, table, digits=DIGITS)
    else:
        echo_text(show_entries(table))
