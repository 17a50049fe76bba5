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


@click.command(cls=Command, epilog=example("lexsem count --input ukwac/ --output tables"))
@input_option
@output_option
@contexts_option
@min_freq_option
@job_options
@json_option
def count(as_json: bool, **arguments: Any) -> None:
    """Count each noun's marked and unmarked contexts."""
    from lexsem.pipeline import corpus

    step = corpus.count(**arguments)
    result = (
        f"Found {step['nouns']:,} nouns ({step['noun_tokens']:,} tokens) and"
        f" {sum(step['hits'].values()):,} hits in {len(step['hits']):,} contexts.\n"
        f"Tables in {arguments['output']}: nouns, counts, means, features"
    )
    summarise(step, result, as_json)


@click.command(cls=Command, epilog=example("lexsem collocates --input ukwac/ --output tables"))
@input_option
@output_option
@contexts_option
@job_options
@json_option
def collocates(as_json: bool, **arguments: Any) -> None:
    """Count the words that stand in each relation to each noun."""
    from lexsem.pipeline import corpus

    step = corpus.collocates(**arguments)
    summarise(step, f"Wrote {step['rows']:,} rows to {arguments['output']}/collocates", as_json)
