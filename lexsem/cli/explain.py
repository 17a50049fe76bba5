"""`lexsem explain`."""

from typing import Any

import click

from lexsem.cli.options import example, json_option, lexicon_option, tables_option, text_option
from lexsem.cli.printing import columns, echo_json, echo_text


@click.command(
    epilog=example(
        "lexsem explain war --tables out/demo", "lexsem explain horse animal --tables out/demo"
    )
)
@click.argument("word")
@click.argument("word2", required=False)
@tables_option
@lexicon_option
@click.option("--class", "noun_class", metavar="CLASS", help="The class to show cues for.")
@click.option("--model", metavar="DIR", help="For a pair: from `relations train`.")
@click.option("--senses", metavar="DIR", help="For a pair: from `lexsem senses`.")
@click.option("--lines", type=click.IntRange(0), default=2, show_default=True, help="For each cue.")
@click.option(
    "--place/--no-place",
    default=None,
    help="Show the term's place in WordNet. [default: if WordNet lacks it]",
)
@text_option
@json_option
def explain(word: str, word2: str | None, as_json: bool, **arguments: Any) -> None:
    """Show why a term got its classes, or a pair its relation."""
    from lexsem.lexicon.display import show_noun, show_pair
    from lexsem.lexicon.explain import explain

    found = explain(word, word2, **arguments)
    if as_json:
        return echo_json(found)
    echo_text((show_pair if word2 else show_noun)(found, columns()))
