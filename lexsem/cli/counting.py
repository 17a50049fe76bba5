"""`count` and `collocates`."""

from typing import Any

import click

from lexsem.cli.options import (
    Command,
    contexts_option,
    example,
    input_option,
    job_options,
    json_option,
    min_freq_option,
    output_option,
)
from lexsem.cli.printing import summarise

terms_option = click.option(
    "--terms",
    metavar="FILE|DIR",
    help="Give these terms rows too: a list, or the output of `lexsem terms`.",
)


@click.command(cls=Command, epilog=example("lexsem count --input ukwac/ --output tables"))
@input_option
@output_option
@contexts_option
@min_freq_option
@terms_option
@job_options
@json_option
def count(as_json: bool, **arguments: Any) -> None:
    """Count each noun's marked and unmarked contexts."""
    from lexsem.pipeline import corpus

    step = corpus.count(**arguments)
    found = "nouns and terms" if step["settings"]["terms"] else "nouns"
    result = (
        f"Found {step['nouns']:,} {found} ({step['noun_tokens']:,} tokens) and"
        f" {sum(step['hits'].values()):,} hits in {len(step['hits']):,} contexts.\n"
        f"Tables in {arguments['output']}: nouns, counts, means, features"
    )
    summarise(step, result, as_json)


@click.command(cls=Command, epilog=example("lexsem collocates --input ukwac/ --output tables"))
@input_option
@output_option
@contexts_option
@terms_option
@job_options
@json_option
def collocates(as_json: bool, **arguments: Any) -> None:
    """Count the words that stand in each relation to each noun."""
    from lexsem.pipeline import corpus

    step = corpus.collocates(**arguments)
    summarise(step, f"Wrote {step['rows']:,} rows to {arguments['output']}/collocates", as_json)
