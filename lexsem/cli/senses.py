"""`lexsem senses`."""

import click

from lexsem.cli.options import Command, example


@click.command(
    cls=Command,
    epilog=example(
        "lexsem senses --vectors vectors.bin --output senses",
        "lexsem senses --vectors word2vec-google-news-300 --output senses --export senses.bin",
        "lexsem senses --tables out/demo --output senses",
        "lexsem senses --input stored-corpus --output senses",
    ),
)
@click.option(
    "--vectors", metavar="FILE", help="word2vec, GloVe or fastText vectors, or a gensim name."
)
@click.option(
    "--input", "inputs", multiple=True, metavar="PATH...", help="A corpus to train word2vec on."
)
@click.option("--tables", metavar="DIR", help="A counted corpus to take vectors from.")
@click.option("--output", required=True, metavar="DIR", help="Where to write the vectors.")
@click.option("--export", metavar="FILE", help="Also write word2vec format (binary if .bin).")
@click.option("--wordnet", metavar="FILE", help="Tables from `lexsem import-wordnet`.")
@click.option(
    "--steps", type=click.IntRange(0, 1000), help="Training steps; 0 keeps the starting vectors."
)
@click.option(
    "--max-words",
    type=click.IntRange(1),
    help="Past this many words of the file (500,000), keep only those in WordNet.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the summary as JSON.")
def senses(
    vectors: str | None,
    inputs: tuple[str, ...],
    tables: str | None,
    output: str,
    export: str | None,
    wordnet: str | None,
    as_json: bool,
    **limits: int | None,
) -> None:
    """Give WordNet's senses and concepts vectors (AutoExtend)."""
    import msgspec

    from lexsem.pipeline.relations import make_senses, senses_of_corpus
    from lexsem.vectors import building, files, training

    if sum(map(bool, (vectors, inputs, tables))) != 1:
        raise click.UsageError("Give one of --vectors, --input and --tables.")
    if tables and limits["max_words"]:
        raise click.UsageError("--max-words is for a file of vectors, and not for --tables.")
    if export:
        files.refuse_existing(export)
    building.check_output(output)
    given = {name: value for name, value in limits.items() if value is not None}
    if tables:
        made = senses_of_corpus(tables, output, wordnet_file=wordnet, **given)
    else:
        source = vectors or training.train_vectors(inputs)
        made = make_senses(source, output, wordnet_file=wordnet, **given)
    if export:
        building.export_senses(made, export)
    about = made.summary
    lemmas, concepts, losses = about.lemmas, about.concepts, about.losses
    summary = (
        f"Lemmas: {lemmas.with_vector:,} of {lemmas.all:,} have a vector, and "
        f"{lemmas.composed:,} more were composed from their parts.\n"
        f"Concepts: {concepts.trained:,} of {concepts.all:,} were trained, and "
        f"{concepts.filled:,} more filled from their neighbours.\n"
        f"Loss: {losses[0]:.4g} to {losses[-1]:.4g}. "
        f"Gradient check: relative error {about.gradient_error:.0e}.\nWrote {output}"
    )
    click.echo(msgspec.json.format(msgspec.json.encode(about)) if as_json else summary)
