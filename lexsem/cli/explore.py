"""`kwic`, `sketch`, `keywords` and `index`."""

import json
import sys
from collections.abc import Iterable
from typing import Any

import click

from lexsem.cli.options import (
    COUNT,
    choice,
    example,
    json_option,
    launch_options,
    reading_options,
    seed_option,
    tables_option,
    text_option,
)
from lexsem.cli.printing import columns, echo_json, echo_text

where_option = click.option(
    "--where", multiple=True, metavar="FIELD=VALUE", help="Only these documents."
)
against_option = click.option(
    "--against", multiple=True, metavar="FIELD=VALUE", help="The documents to compare with."
)
tsv_option = click.option("--tsv", is_flag=True, help="Print TSV.")


@click.command(
    epilog=example(
        "lexsem kwic war --tables out/demo --context EVT_during",
        "lexsem kwic bus --tables out/demo --context modifier=red --sample 20",
        """lexsem kwic '[lemma="eat"] [pos="DT"]? @[]' --input stored --count-by noun""",
        """lexsem kwic '"in" "spite" "of"' --tables out --count-by genre""",
    )
)
@click.argument("what", required=False, metavar="[QUERY|TERM]")
@click.option("--tables", metavar="DIR", help="Search what these tables counted, as they did.")
@text_option
@click.option("--noun", help="Only hits on this noun, for a query.")
@click.option("--context", metavar="NAME", help="A context, a relation, or RELATION=COLLOCATE.")
@click.option("--contexts", metavar="FILE", help="Where to find the context, macros and lists.")
@click.option("--any-pos", is_flag=True, help="The target need not be a noun.")
@click.option("--limit", type=COUNT, help="Stop after this many lines.")
@click.option("--sample", type=COUNT, help="This many random lines, from the whole corpus.")
@seed_option
@click.option("--sort", type=choice("left", "right", "word"), help="By the words at this place.")
@click.option("--width", type=click.IntRange(0, 1000), default=10, help="Tokens a side [10].")
@click.option("--tags", is_flag=True, help="Show each word's tag.")
@click.option("--count", is_flag=True, help="Print only the number of hits.")
@click.option(
    "--count-by",
    metavar="FIELD,...",
    help="A frequency list by noun, word, pos, collocate, document, left, right, or a"
    " field of the documents.",
)
@tsv_option
@json_option
@reading_options
def kwic(count: bool, count_by: str | None, tsv: bool, as_json: bool, **arguments: Any) -> None:
    """Show concordance lines for a CQL query, or for a term in a context."""
    from lexsem.explore.display import show_lines, show_rows
    from lexsem.explore.found import LINES
    from lexsem.explore.kwic import Concordance
    from lexsem.lists import write_tsv

    shown = {
        key: arguments.pop(key) for key in ("limit", "sample", "seed", "sort", "width", "tags")
    }
    if shown["sample"] and (count or count_by):
        raise click.UsageError("Counts are of all hits. Drop --sample.")
    concordance = Concordance(**arguments)
    for hint in concordance.hints:
        click.echo(hint, err=True)
    if count:
        total = concordance.count()
        for hint in concordance.closing_hints():
            click.echo(hint, err=True)
        return echo_json({"total": total}) if as_json else click.echo(total)
    if count_by:
        table = concordance.frequencies(count_by.replace(",", " ").split())[: shown["limit"]]
        pieces: Iterable[Any] = [table]
    else:
        table = LINES.empty_table()
        pieces = (piece.select(LINES.names) for piece in concordance.lines(**shown))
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
    is_cut = printed == shown["limit"] and not (count_by or shown["sample"] or shown["sort"])
    if as_json:
        click.echo(f'\n], "total": {json.dumps(None if is_cut else concordance.total)}}}')
    else:
        hits = f"{concordance.total:,} hit{'s' * (concordance.total != 1)}"
        click.echo(f"The first {printed:,}. --count gives the total." if is_cut else hits, err=True)
    for hint in concordance.closing_hints():
        click.echo(hint, err=True)


@click.command(
    epilog=example(
        "lexsem sketch war --tables out/demo",
        "lexsem sketch war battle --tables out/demo --top 5",
        "lexsem sketch cell --tables out --where genre=science --against genre=news",
    )
)
@click.argument("word")
@click.argument("word2", required=False)
@tables_option
@where_option
@against_option
@click.option(
    "--measure", type=choice("logdice", "pmi", "loglikelihood"), help="[default: logdice]"
)
@click.option("--top", type=COUNT, help="Collocates a relation. [default: 10; 4 a side]")
@click.option("--min-count", type=COUNT, help="Leave out rarer pairs. [default: by frequency]")
@click.option(
    "--as-collocate/--as-noun",
    default=None,
    help="List the nouns that the word goes with, or its own collocates. [default: as it is used]",
)
@json_option
def sketch(
    word2: str | None,
    against: list[str],
    measure: str | None,
    top: int | None,
    as_json: bool,
    **arguments: Any,
) -> None:
    """Show a term's collocates by relation, or how those of two terms differ."""
    from lexsem.explore import display
    from lexsem.explore.sketch import sketch, sketch_difference

    if not (word2 or against):
        found = sketch(measure=measure or "logdice", top=top or 10, **arguments)
        content, view = found.to_dict(), display.sketch_view(found)
    elif measure in (None, "logdice"):
        difference = sketch_difference(word2=word2, against=against, top=top or 4, **arguments)
        content, view = difference.to_dict(), display.difference_view(difference)
    else:
        raise click.UsageError("A difference goes by logDice. Drop --measure.")
    if as_json:
        return echo_json(content)
    echo_text(display.as_text(view, columns()))
    if not view.blocks:
        click.echo("No collocate is common enough to list. See --min-count.", err=True)


@click.command(
    epilog=example(
        "lexsem keywords --tables out",
        "lexsem keywords --tables out --where genre=news --against genre=science",
        "lexsem keywords --tables out --reference other-corpus",
    )
)
@tables_option
@where_option
@against_option
@click.option("--reference", metavar="DIR", help="Another corpus, or its results, to compare with.")
@click.option("--top", type=COUNT, default=100, show_default=True, help="How many to list.")
@click.option("--min-count", type=COUNT, default=1, help="Leave out rarer terms.")
@tsv_option
@json_option
def keywords(tsv: bool, as_json: bool, **arguments: Any) -> None:
    """List the key terms of a corpus, or of some of its documents.

    Those of --where are compared with the other documents, and a whole corpus with general English.
    """
    from lexsem.explore.display import show_keywords
    from lexsem.explore.keywords import keywords
    from lexsem.lists import write_tsv

    found = keywords(**arguments)
    if as_json:
        return echo_json(found.to_pylist())
    if tsv:
        exact = {"p": [f"{p:.3g}" for p in found["p"].to_pylist()]}  # Rounded, most would be 0.
        return write_tsv(sys.stdout.buffer, found.to_pydict() | exact)
    echo_text(show_keywords(found))


@click.command(epilog=example("lexsem index stored"))
@click.argument("folder", metavar="DIR")
@launch_options
def index(folder: str, launch: Any) -> None:
    """Index a corpus that an earlier lexsem stored. `tag` and `run` index what they store."""
    from lexsem.spark.indexing import index_folder

    made = index_folder(folder, launch)
    click.echo(f"Added to {folder}: {', '.join(made)}." if made else f"{folder} is up to date.")
