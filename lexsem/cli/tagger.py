"""`lexsem train-tagger`."""

import click

from lexsem.cli.options import Command, example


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

    from lexsem.corpus import treebanks
    from lexsem.corpus.layout import Reading

    reading = Reading(columns=columns, tagset=tagset, encoding=encoding)
    summary = treebanks.train_tagger(inputs, output, tests, reading)
    lines = [f"Learnt {len(summary['tags'])} tags from {summary['tokens']:,} tokens: {output}"]
    if tests:
        accuracy, packaged = summary["accuracy"], summary["packaged_accuracy"]
        lines.append(f"Accuracy on --test: {accuracy:.2%} (the packaged model: {packaged:.2%})")
    click.echo(orjson.dumps(summary) if as_json else "\n".join(lines))
