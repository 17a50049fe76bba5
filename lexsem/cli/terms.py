"""`terms`."""

from typing import Any

import click

from lexsem.cli.options import (
    COUNT,
    Command,
    example,
    input_option,
    job_options,
    json_option,
    output_option,
)
from lexsem.cli.printing import echo_text, summarise


@click.command(
    cls=Command,
    epilog=example(
        "lexsem terms --input texts/ --output out",
        "lexsem count --input texts/ --output out --terms out",
    ),
)
@input_option
@output_option
@click.option("--patterns", metavar="FILE", help="Patterns in TOML. [default: the built-in ones]")
@click.option(
    "--min-freq", type=COUNT, help="Leave rarer terms out. [default: by the size of the corpus]"
)
@click.option("--top", type=click.IntRange(0), default=20, help="How many of the best to show.")
@job_options
@json_option
def terms(as_json: bool, top: int, **arguments: Any) -> None:
    """Find, count and rank the terms of a corpus: words, phrases, acronyms and names."""
    from lexsem.pipeline import corpus
    from lexsem.store import open_run
    from lexsem.terminal import text_table
    from lexsem.terms.lists import best_entries

    step = corpus.find_terms(**arguments)
    if top and not as_json and (best := best_entries(open_run(arguments["output"]), top)):
        rows = [[row["form"], f"{row['freq']:,}", f"{row['documents']:,}"] for row in best]
        echo_text(text_table(["term", "freq", "documents"], rows) + "\n")
    result = (
        f"Wrote {step['rows']:,} candidates to {arguments['output']}/terms, of which"
        f" {step['coverage']['entries']:,} are entries."
    )
    summarise(step, result, as_json)
