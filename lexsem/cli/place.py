"""`lexsem place`."""

import sys

import click

from lexsem.cli.options import Command, example, tables_option, wordnet_option

KEY_TERMS = 1000


@click.command(
    cls=Command,
    epilog=example(
        'lexsem place --tables out electroporation "ductal carcinoma" --top 3',
        "lexsem place --tables out --details > placed.tsv",
    ),
)
@click.argument("named", metavar="[TERM]...", nargs=-1)
@tables_option
@click.option("--terms", metavar="FILE", help="A list of terms, one a row.")
@click.option("--top", type=click.IntRange(1), default=1, help="Synsets for each term.  [1]")
@click.option(
    "--limit",
    type=click.IntRange(1),
    default=KEY_TERMS,
    help=f"With no terms named, how many of the corpus's key terms to place.  [{KEY_TERMS}]",
)
@click.option("--details", is_flag=True, help="Add the columns direct, parent, sense, definition.")
@wordnet_option
def place(
    named: tuple[str, ...],
    tables: str,
    terms: str | None,
    top: int,
    limit: int,
    details: bool,
    wordnet: str | None,
) -> None:
    """Find the WordNet synsets that terms belong under.

    The probability is that of the term being a kind of the synset. When unsure, the first answer
    is a more general one. With no terms named, it places the key terms that WordNet lacks.
    """
    from lexsem import taxonomy
    from lexsem.lists import read_words, write_tsv

    listed = read_words(terms, keep_case=True) if terms else []
    wanted = [*named, *listed] if named or terms else None
    table = taxonomy.place(tables, wanted, top=top, limit=limit, details=details, wordnet=wordnet)
    write_tsv(sys.stdout.buffer, table)
