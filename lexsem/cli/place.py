"""`lexsem place`."""

import logging
import sys

import click

from lexsem.cli.options import Command, example

KEY_TERMS = 1000


@click.command(
    cls=Command,
    epilog=example(
        'lexsem place --tables out electroporation "ductal carcinoma" --top 3',
        "lexsem place --tables out --details > placed.tsv",
    ),
)
@click.argument("named", metavar="[TERM]...", nargs=-1)
@click.option("--tables", required=True, metavar="DIR", help="The output of `lexsem run`.")
@click.option("--terms", metavar="FILE", help="A list of terms, one a row.")
@click.option("--top", type=click.IntRange(1), default=1, help="Synsets for each term.  [1]")
@click.option(
    "--limit",
    type=click.IntRange(1),
    default=KEY_TERMS,
    help=f"With no terms named, how many of the corpus's key terms to place.  [{KEY_TERMS}]",
)
@click.option("--details", is_flag=True, help="Add the columns direct, parent, sense, definition.")
@click.option(
    "--wordnet",
    type=click.Path(exists=True, dir_okay=False),
    help="The output of `lexsem import-wordnet`.  [that of the run, or WordNet 3.0]",
)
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
    from lexsem.lists import read_words, write_tsv
    from lexsem.taxonomy import open_placer
    from lexsem.taxonomy.display import placement_table

    wanted = [*named, *(read_words(terms, keep_case=True) if terms else [])]
    placer = open_placer(tables, wordnet)
    placements = placer.place(wanted if named or terms else placer.new_terms(limit), top)
    write_tsv(sys.stdout.buffer, placement_table(placements, placer.wordnet, details))
    if unplaced := [repr(each.term) for each in placements if not each.hypernyms]:
        logging.getLogger("lexsem").warning(
            "Warning: terms with no hypernym: %d. The first: %s", len(unplaced), unplaced[0]
        )
