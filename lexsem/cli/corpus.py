"""`inspect`, `tag` and `export`."""

import sys
from dataclasses import asdict
from typing import Any

import click

from lexsem.cli.options import (
    Command,
    dedupe_option,
    example,
    input_option,
    job_options,
    json_option,
    output_option,
    reading_options,
)
from lexsem.cli.printing import echo_json, summarise, warn_set_aside


@click.command(epilog=example("lexsem inspect ukwac/"))
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@reading_options
@json_option
def inspect(paths: list[str], reading: Any, as_json: bool) -> None:
    """Show a corpus's format, tagset, encoding, fields and a sample."""
    from lexsem.corpus.inspect import inspect_corpus

    findings = inspect_corpus(paths, reading)
    if as_json:
        return echo_json(list(map(asdict, findings)))
    for found in findings:
        more = f" and {found.files - 1:,} more" * (found.files > 1)
        click.echo(f"{found.first_file}{more}, {found.bytes / 1e6:,.1f} MB")
        click.echo(f"  Format: {found.layout}")
        for sentence in found.sample:
            click.echo("  " + " ".join("/".join(token.values()) for token in sentence))
        for field in found.fields:
            values = ", ".join(value.value[:30] for value in field.values)
            click.echo(
                f"  Field {field.name}: {values}{', ...' * (field.distinct > len(field.values))}"
            )
        warn_set_aside(found.set_aside)
    if not any(found.sample for found in findings):
        raise click.ClickException(f"{', '.join(paths)}: no tokens. Check the path and --format.")


@click.command(cls=Command, epilog=example("lexsem tag --input texts/ --output stored --dedupe"))
@input_option
@output_option
@dedupe_option
@job_options
@json_option
def tag(inputs: list[str], output: str, dedupe: bool, options: Any, as_json: bool) -> None:
    """Tokenize and tag text, and store it for quick reading."""
    from lexsem.pipeline import corpus

    step = corpus.tag(inputs, output, dedupe=dedupe, options=options)
    dropped = f"Dropped {step['repeats']:,} repeated paragraphs.\n" * dedupe
    summarise(step, f"{dropped}The stored corpus is {output}", as_json)


@click.command(epilog=example("lexsem export stored --to conllu > corpus.conllu"))
@click.argument("paths", nargs=-1, required=True, metavar="DIR")
@click.option(
    "--to", type=click.Choice(["vertical", "conllu"]), default="vertical", show_default=True
)
@reading_options
def export(paths: list[str], to: str, reading: Any) -> None:
    """Print a stored corpus, or any other, in order."""
    from lexsem.corpus.export import export_corpus

    warn_set_aside(export_corpus(paths, sys.stdout.buffer, to, reading).set_aside)
