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
