"""`lexsem relations evaluate`, `train` and `predict`, and `lexsem related`."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from lexsem.cli.options import Command, example, json_option, senses_option, wordnet_option
from lexsem.cli.printing import echo_json

pairs_option = click.option(
    "--pairs", required=True, metavar="FILE", help="word1, word2, relation and perhaps domain."
)
evidence_option = click.option(
    "--tables", metavar="DIR", help="Corpus evidence: counts, collocates."
)


def learning_options(command: Callable[..., Any]) -> Callable[..., Any]:
    options = (
        pairs_option,
        senses_option,
        evidence_option,
        click.option(
            "--drop-labels", multiple=True, metavar="LABEL...", help="Leave out, say, 'random*'."
        ),
        click.option(
            "--method",
            "name",
            type=click.Choice(["default", "paper", "wece"], case_sensitive=False),
            default="default",
            help="paper is Kanada et al.'s; wece has the word vectors alone.",
        ),
        click.option(
            "--combine",
            type=click.Choice(["concat", "offset"], case_sensitive=False),
            default="concat",
            help="How paper and wece join two vectors. [default: concat]",
        ),
        click.option(
            "--without",
            multiple=True,
            metavar="PART...",
            help="Features to leave out. Of default: graph, similarities, known-pairs. Of paper: "
            "word, a node-set pair such as hyper, max, sum, med, similarities, vectors.",
        ),
        click.option(
            "--trees",
            type=click.IntRange(1, 10_000),
            default=100,
            help="For paper and wece. [default: 100]",
        ),
        click.option(
            "--encoder",
            metavar="NAME",
            help="A pretrained encoder, or its folder, as more features.",
        ),
        click.option("--seed", type=click.IntRange(0, 2**30), default=0),
        json_option,
    )
    for option in reversed(options):
        command = option(command)
    return command


def _settings(options: dict[str, Any]) -> dict[str, Any]:
    from lexsem.relations import RelationMethod

    method = {field.name: options.pop(field.name) for field in fields(RelationMethod)}
    return options | {"method": RelationMethod(**method)}


def describe_coverage(coverage: Mapping[str, Any]) -> str:
    wording = {
        "has_vector": "have vectors",
        "in_wordnet": "are in WordNet",
        "in_corpus": "are in the corpus",
        "seen_together": "occur together",
    }
    pairs = coverage["pairs"]
    shares = [
        f"{said} in {coverage[key] / pairs:.1%}" for key, said in wording.items() if key in coverage
    ]
    return f"Of {pairs:,} pairs, both words {', '.join(shares)}."


@click.group()
def relations() -> None:
    """Classify the relation between two words."""


@relations.command(
    cls=Command,
    epilog=example(
        "lexsem relations evaluate --pairs BLESS.txt --drop-labels random --senses senses \\",
        "    --protocol out-of-domain --output scores",
    ),
)
@learning_options
@click.option(
    "--protocol",
    required=True,
    type=click.Choice(["in-domain", "out-of-domain", "collapsed", "split", "lexical"]),
)
@click.option("--test", metavar="FILE", help="The test pairs, for --protocol split.")
@click.option("--output", required=True, metavar="DIR", help="For metrics.json, predictions.tsv.")
def evaluate(as_json: bool, **options: Any) -> None:
    """Score a method on labelled pairs, beside two baselines."""
    from lexsem.pipeline.relations import evaluate_relations

    metrics = evaluate_relations(**_settings(options))
    if as_json:
        return echo_json(metrics)
    rows: dict[str, Mapping[str, Any]] = {
        **metrics["classes"],
        "weighted mean": {**metrics, "support": metrics["tested"]},
        "baseline: second word": metrics["baselines"]["second_word"],
        "baseline: WordNet links": metrics["baselines"]["wordnet_links"],
    }
    width = max(map(len, rows))
    click.echo(f"{'':{width}}  precision  recall     F1    pairs")
    for name, row in rows.items():
        scores = f"{row['precision']:9.3f}  {row['recall']:6.3f}  {row['f1']:5.3f}"
        click.echo(f"{name:{width}}  {scores}  {row.get('support', ''):>7}".rstrip())
    if options["protocol"] == "lexical":
        click.echo("Only pairs whose words fall in the same third of the vocabulary are tested.")
    click.echo(f"{describe_coverage(metrics['coverage'])}\nWrote {options['output']}")


@relations.command(
    cls=Command,
    epilog=example("lexsem relations train --pairs pairs.tsv --senses senses --output model"),
)
@learning_options
@click.option(
    "--negatives",
    type=click.FloatRange(0, 100),
    default=0,
    help="Unlisted pairs to add as unrelated, for each related one. Give 2 for `related --model`.",
)
@click.option("--output", required=True, metavar="DIR", help="Where to write the model.")
def train(as_json: bool, **options: Any) -> None:
    """Train a model on labelled pairs."""
    from lexsem.pipeline.relations import train_relations

    about = train_relations(**_settings(options)).about
    if as_json:
        return echo_json(about)
    counts = ", ".join(f"{label} {count:,}" for label, count in sorted(about["pairs"].items()))
    click.echo(
        f"Pairs: {counts}\n{describe_coverage(about['coverage'])}\nWrote {options['output']}"
    )


@relations.command(
    cls=Command,
    epilog=example("lexsem relations predict --model model --senses senses --pairs new.tsv"),
)
@click.option("--model", required=True, metavar="DIR", help="From `lexsem relations train`.")
@senses_option
@evidence_option
@click.option("--pairs", required=True, metavar="FILE", help="word1 and word2.")
def predict(model: str, senses: str, tables: str | None, pairs: str) -> None:
    """Print each pair's likeliest relation, as TSV."""
    from lexsem.lists import write_tsv
    from lexsem.relations import load_model

    for number, table in enumerate(load_model(model, senses, tables).predictions(pairs)):
        write_tsv(sys.stdout.buffer, table, header=number == 0)


@click.command(
    cls=Command,
    epilog=example(
        'lexsem related catheter "T cell" --tables out',
        "lexsem related alligator --model model --senses senses",
    ),
)
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@click.option("--tables", metavar="DIR", help="The output of `lexsem run`.")
@click.option("--model", metavar="DIR", help="Your own, from `lexsem relations train`.")
@click.option("--senses", metavar="DIR", help="Those of --model. [default: in --tables]")
@wordnet_option
@click.option("--top", type=click.IntRange(1), default=10, help="For each relation. [default: 10]")
@json_option
def related(
    words: tuple[str, ...],
    tables: str | None,
    model: str | None,
    senses: str | None,
    wordnet: Path | None,
    top: int,
    as_json: bool,
) -> None:
    """List a term's hypernyms, hyponyms, coordinates, parts, attributes and events.

    With --model, the relations are those that it learned. The last column of the TSV is WordNet's
    link between the two words, or "new" if it has none.
    """
    from lexsem.lexicon.related import related
    from lexsem.lists import write_tsv
    from lexsem.relations import load_model

    if model and (senses or tables):
        table = related(
            load_model(model, senses or f"{tables}/senses", tables), words, top, wordnet
        )
    elif tables and not senses:
        table = related(tables, words, top, wordnet)
    else:
        raise click.UsageError("Give --tables DIR, or --model DIR with its --senses DIR.")
    return echo_json(table.to_pylist()) if as_json else write_tsv(sys.stdout.buffer, table)
