"""`count` and `collocates`."""

from typing import Any

import click

from lexsem.cli.jobs import input_option, job_options, json_option, output_option, summarise
from lexsem.cli.options import Command, example

contexts_option = click.option(
    "--contexts", metavar="FILE", help="Queries in TOML. [default: the built-in ones]"
)
min_freq_option = click.option(
    "--min-freq",
    type=click.IntRange(1),
    default=1,
    help="Leave rarer nouns out of means and features.",
)


@click.command(cls=Command, epilog=example("lexsem count --input ukwac/ --output tables"))
@input_option
@output_option
@contexts_option
@min_freq_option
@job_options
@json_option
def count(
    inputs: list[str], output: str, contexts: str | None, min_freq: int, options: Any, as_json: bool
) -> None:
    """Count each noun's marked and unmarked contexts."""
    from lexsem.spark.counting import count_contexts

    step = count_contexts(inputs, output, contexts, min_freq, options)
    result = (
        f"Found {step['nouns']:,} nouns ({step['noun_tokens']:,} tokens) and"
        f" {sum(step['hits'].values()):,} hits in {len(step['hits']):,} contexts.\n"
        f"Tables in {output}: nouns, counts, means, features"
    )
    summarise(step, result, as_json)


@click.command(cls=Command, epilog=example("lexsem collocates --input ukwac/ --output tables"))
@input_option
@output_option
@contexts_option
@job_options
@json_option
def collocates(
    inputs: list[str], output: str, contexts: str | None, options: Any, as_json: bool
) -> None:
    """Count the words that stand in each relation to each noun."""
    from lexsem.spark.counting import count_collocates

    step = count_collocates(inputs, output, contexts, options)
    summarise(step, f"Wrote {step['rows']:,} rows to {output}/collocates", as_json)
