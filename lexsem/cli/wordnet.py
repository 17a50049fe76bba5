"""`lexsem import-wordnet`."""

import click

from lexsem.cli.options import Command, example


@click.command(
    "import-wordnet",
    cls=Command,
    epilog=example(
        "lexsem import-wordnet /usr/share/wordnet --output my-wordnet.npz",
        "lexsem import-wordnet english-wordnet-2024.xml.gz --output oewn.npz",
    ),
)
@click.argument("source", type=click.Path(exists=True))
@click.option("--output", required=True, metavar="FILE", help="Where to write the tables.")
def import_wordnet(source: str, output: str) -> None:
    """Convert a WordNet database folder, or a WN-LMF file.

    WordNet 3.0 is built in. Give another version, or an edited copy, to `lexsem senses --wordnet`.
    """
    from lexsem.wordnet import importer

    wordnet = importer.import_wordnet(source, output)
    click.echo(f"Wrote {len(wordnet.lemmas):,} lemmas and {len(wordnet):,} synsets to {output}")
