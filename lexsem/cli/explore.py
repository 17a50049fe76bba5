"""`kwic` and `sketch`."""

import json
import sys
from collections.abc import Iterable
from typing import Any

import click

from lexsem.cli.options import (
    COUNT,
    example,
    json_option,
    reading_options,
    seed_option,
    tables_option,
    text_option,
)
from lexsem.cli.printing import columns, echo_json, echo_text


@click.command(
    epilog=example(
        "lexsem kwic war --tables out/demo --context EVT_during",
        "lexsem kwic bus --tables out/demo --context modifier=red --sample 20",
        """lexsem kwic '[lemma="eat"] [pos="DT"]? @[]' --input stored --count-by noun""",
    )
)
@click.argument("what", required=False, metavar="[QUERY|NOUN]")
@click.option("--tables", metavar="DIR", help="Search what these tables counted, as they did.")
@text_option
@click.option("--noun", help="Only hits on this noun, for a query.")
@click.option("--context", metavar="NAME", help="A context, a relation, or RELATION=COLLOCATE.")
@click.option("--contexts", metavar="FILE", help="Where to find the context, macros and lists.")
@click.option("--any-pos", is_flag=True, help="The target need not be a noun.")
@click.option("--limit", type=COUNT, help="Stop after this many lines.")
@click.option("--sample", type=COUNT, help="This many random lines, from the whole corpus.")
@seed_option
@click.option("--width", type=click.IntRange(0, 1000), default=10, help="Tokens a side [10].")
@click.option("--tags", is_flag=True, help="Show each word's tag.")
@click.option("--count", is_flag=True, help="Print only the number of hits.")
@click.option(
    "--count-by",
    metavar="FIELD,...",
    help="A frequency list by noun, word, pos, collocate, document, left or right.",
)
@click.option("--tsv", is_flag=True, help="Print TSV.")
@json_option
@reading_options
def kwic(count: bool, count_by: str | None, tsv: bool, as_json: bool, **arguments: Any) -> None:
    """Show concordance lines for a CQL query, or for a noun in a context."""
    from lexsem.explore.display import show_lines, show_rows
    from lexsem.explore.kwic import LINES, Concordance
    from lexsem.lists import write_tsv

    shown = {key: arguments.pop(key) for key in ("limit", "sample", "seed", "width", "tags")}
    if shown["sample"] and (count or count_by):
        raise click.UsageError("Counts are of all hits. Drop --sample.")
    concordance = Concordance(**arguments)
    if count:
        total = concordance.count()
        return echo_json({"total": total}) if as_json else click.echo(total)
    if count_by:
        table = concordance.frequencies(count_by.replace(",", " ").split())[: shown["limit"]]
        pieces: Iterable[Any] = [table]
    else:
        table, pieces = LINES.empty_table(), concordance.lines(**shown)
    if as_json:
        click.echo(f'{{"{"counts" if count_by else "lines"}": [', nl=False)
    elif tsv:
        write_tsv(sys.stdout.buffer, table[:0])
    printed = 0
    for piece in pieces:
        if as_json:
            rows = ",".join(f"\n{json.dumps(row, ensure_ascii=False)}" for row in piece.to_pylist())
            click.echo("," * bool(printed and rows) + rows, nl=False)
        elif tsv:
            write_tsv(sys.stdout.buffer, piece, header=False)
            sys.stdout.buffer.flush()
        else:
            echo_text(show_rows(piece.to_pylist()) if count_by else show_lines(piece, columns()))
        printed += len(piece)
    is_cut = printed == shown["limit"] and not (count_by or shown["sample"])
    if as_json:
        click.echo(f'\n], "total": {json.dumps(None if is_cut else concordance.total)}}}')
    else:
        hits = f"{concordance.total:,} hit{'s' * (concordance.total != 1)}"
        click.echo(f"The first {printed:,}. --count gives the total." if is_cut else hits, err=True)
    if not concordance.total and not arguments["any_pos"]:
        hint = "Targets are common nouns, named by their lemma. --any-pos takes other words too."
        click.echo(hint, err=True)


@click.command(
    epilog=example(
        "lexsem sketch war --tables out/demo", "lexsem sketch ancient --tables out/demo --top 5"
    )
)
@click.argument("word")
@tables_option
@click.option(
    "--measure",
    type=click.Choice(["logdice", "pmi", "loglikelihood"], case_sensitive=False),
    default="logdice",
    show_default=True,
)
@click.option("--top", type=COUNT, default=10, show_default=True, help="Collocates a relation.")
@click.option("--min-count", type=COUNT, help="Leave out rarer pairs. [default: 1; 3 for pmi]")
@click.option("--as-collocate", is_flag=True, help="List the nouns that the word goes with.")
@json_option
def sketch(as_json: bool, **arguments: Any) -> None:
    """Show a word's collocates by relation, and the most similar nouns."""
    from lexsem.explore.display import show_sketch
    from lexsem.explore.sketch import sketch

    found = sketch(**arguments)
    if as_json:
        lists = {key: getattr(found, key).to_pylist() for key in ("collocates", "similar")}
        return echo_json(vars(found) | lists)
    echo_text(show_sketch(found, arguments["measure"], columns()))
