"""`lexsem train-tagger`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lexsem.cli.options import Command, example
from lexsem.errors import LexsemError

if TYPE_CHECKING:
    from lexsem.batch import TokenBatch
    from lexsem.corpus.layout import Reading


@click.command(
    "train-tagger",
    cls=Command,
    epilog=example(
        "lexsem train-tagger --input train.conllu --test test.conllu --output my-tagger",
        "lexsem tag --input texts/ --output tagged --tagger my-tagger",
    ),
)
@click.option(
    "--input",
    "inputs",
    required=True,
    multiple=True,
    metavar="PATH...",
    help="The treebank: files or folders in any tagged format.",
)
@click.option("--output", required=True, metavar="DIR", help="Where to write the model.")
@click.option(
    "--test",
    "tests",
    multiple=True,
    metavar="PATH...",
    help="Other tagged text, on which the new and the packaged model are scored.",
)
@click.option("--columns", metavar="NAMES", help="Such as word,lemma,tag, if not recognised.")
@click.option("--tagset", metavar="NAME", help="The treebank's tagset, if not recognised.")
@click.option("--encoding", metavar="NAME", help="If not UTF-8, UTF-16 or cp1252.")
@click.option("--json", "as_json", is_flag=True, help="Print the summary as JSON.")
def train_tagger(
    inputs: tuple[str, ...],
    output: str,
    tests: tuple[str, ...],
    columns: str | None,
    tagset: str | None,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Train a part-of-speech tagger on your own treebank.

    Use it with --tagger. Tags are normalised to Penn, as in any corpus that lexsem reads.
    """
    import orjson

    from lexsem.corpus.layout import Reading
    from lexsem.tagging import load_tagger, treebank

    reading = Reading(columns=columns, tagset=tagset, encoding=encoding)
    held_out = list(_read_tagged(tests, reading)) if tests else []
    packaged = treebank.accuracy(load_tagger(), held_out) if tests else None
    summary = treebank.train_tagger(_read_tagged(inputs, reading), output)
    lines = [f"Learnt {len(summary['tags'])} tags from {summary['tokens']:,} tokens: {output}"]
    if tests:
        accuracy = treebank.accuracy(load_tagger(Path(output)), held_out)
        summary |= {"accuracy": accuracy, "packaged_accuracy": packaged}
        lines.append(f"Accuracy on --test: {accuracy:.2%} (the packaged model: {packaged:.2%})")
    click.echo(orjson.dumps(summary) if as_json else "\n".join(lines))


def _read_tagged(paths: tuple[str, ...], reading: "Reading") -> Iterator["TokenBatch"]:
    """Refuses untagged files, which the reader would tag with the packaged model."""
    from lexsem.corpus.files import list_sources
    from lexsem.corpus.reader import read_batches
    from lexsem.corpus.sniff import sniff

    for source in list_sources(paths).sources.values():
        if source.size and sniff(source.uri, reading).needs_tagger(reading):
            raise LexsemError(
                f"{source.uri} has no tags. Give CoNLL-U, a vertical file or word/TAG text."
            )
    return read_batches(paths, reading)
