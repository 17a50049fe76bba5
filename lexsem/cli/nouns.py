"""`lexsem nouns`: gold lists, evaluation, models and the lexicon."""

import functools
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from lexsem.cli.options import FILE, Command, example, json_option, seed_option, tables_option
from lexsem.cli.printing import echo_json

folder_option = click.option("--output", required=True, metavar="DIR", help="A folder.")
vectors_option = click.option("--vectors", metavar="FILE", help="Word vectors, as more features.")
encoder_option = click.option(
    "--encoder",
    metavar="NAME|FOLDER",
    help="A pretrained encoder, as more features: sentence-transformers/all-MiniLM-L6-v2, say.",
)
classes_option = click.option(
    "--class",
    "--classes",
    "classes",
    multiple=True,
    metavar="CLASS...",
    help="FOOD=noun.food, FOOD=food.n.01, FOOD=words.txt, a TOML file of classes, or one of the "
    "five. [default: ORG LOC EVT INF HUM]",
)
first_sense_option = click.option(
    "--first-sense", is_flag=True, help="Members go by their first sense, not their main ones."
)


def _share(text: str) -> tuple[str, float]:
    name, _, share = text.partition("=")
    try:
        return name.upper(), float(share)
    except ValueError:
        raise ValueError(f"{text!r} should look like FOOD=0.02.") from None


share_option = click.option(
    "--share",
    "shares",
    multiple=True,
    type=_share,
    metavar="CLASS=SHARE",
    help="A class's real share of the frequent entries. [default: WordNet's, or estimated]",
)


def settings_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options of `NounSettings`, which the command gets as one argument."""

    @click.option("--gold", type=FILE, help="Rows of noun, class, member. [default: drawn]")
    @classes_option
    @first_sense_option
    @click.option("--method", type=click.Choice(["default", "paper"]), default="default")
    @vectors_option
    @encoder_option
    @click.option("--corpus-only", is_flag=True, help="Use neither WordNet nor word knowledge.")
    @click.option("--similarities", is_flag=True, help="Use the table of `lexsem features` too.")
    @seed_option
    @functools.wraps(command)
    def gather(**arguments: Any) -> None:
        from lexsem.nouns.settings import NounSettings

        settings = NounSettings(**{key: arguments.pop(key) for key in NounSettings.__annotations__})
        command(settings=settings, **arguments)

    return gather


@click.group()
def nouns() -> None:
    """Classify nouns into semantic classes."""


@nouns.command(
    cls=Command,
    epilog=example(
        "lexsem nouns gold --tables out/tables > gold.tsv",
        "lexsem nouns gold --tables out/tables --class FOOD=noun.food --exclude gold.tsv",
    ),
)
@click.option("--tables", metavar="DIR", help="Draw only nouns that this corpus has.")
@classes_option
@first_sense_option
@click.option("--size", type=click.IntRange(1), help="Members a class. [default: the paper's]")
@click.option("--min-freq", type=click.IntRange(1), help="[default: 50, less in a small corpus]")
@click.option("--exclude", multiple=True, type=FILE, help="Lists whose nouns are not drawn.")
@seed_option
@click.option("--output", type=Path, metavar="FILE", help="A new file. [default: stdout]")
def gold(
    tables: str | None, classes: tuple[str], exclude: tuple[Path], output: Path | None, **draw: Any
) -> None:
    """Draw balanced gold lists from WordNet, or around your own words."""
    from lexsem.nouns.gold import gold_lists, write_gold

    write_gold(gold_lists(tables, classes, exclude, **draw), output or sys.stdout.buffer)


@nouns.command(
    cls=Command,
    epilog=example("lexsem nouns evaluate --tables out/tables --output out/scores --method paper"),
)
@tables_option
@folder_option
@settings_options
@click.option("--folds", default=10, type=click.IntRange(2), show_default=True)
@click.option("--test-tables", metavar="DIR", help="Score held-out nouns on this other corpus.")
@click.option("--shuffle-labels", is_flag=True, help="A control, which should score at chance.")
@json_option
def evaluate(as_json: bool, **arguments: Any) -> None:
    """Cross-validate a classifier for each class."""
    from lexsem.nouns import display
    from lexsem.pipeline.nouns import evaluate_nouns

    metrics = evaluate_nouns(**arguments)
    if as_json:
        return echo_json(metrics)
    click.echo(f"{display.show_metrics(metrics)}\nWrote {arguments['output']}/metrics.json.")


@nouns.command(
    cls=Command,
    epilog=example(
        "lexsem nouns train --tables out/tables --output out/model",
        "lexsem nouns train --tables out/tables --output out/model --class FOOD=seeds.txt",
    ),
)
@tables_option
@folder_option
@settings_options
@click.option(
    "--corrections", multiple=True, type=FILE, help="A filled-in to-label.tsv, or edited lexicon."
)
@share_option
@click.option("--estimate-shares", is_flag=True, help="Take no class's share from WordNet.")
@json_option
def train(as_json: bool, shares: tuple[tuple[str, float]], **arguments: Any) -> None:
    """Train a calibrated classifier for each class."""
    from lexsem.nouns import display
    from lexsem.pipeline.nouns import train_nouns

    summary = train_nouns(shares=dict(shares), **arguments)
    if as_json:
        return echo_json(summary)
    click.echo(f"{display.show_training(summary)}\nWrote the model to {arguments['output']}.")


@nouns.command(
    epilog=example(
        "lexsem nouns predict --model out/model --tables out/tables --output out/lexicon"
    )
)
@click.option("--model", required=True, metavar="DIR", help="From `nouns train`.")
@tables_option
@folder_option
@vectors_option
@encoder_option
@json_option
def predict(as_json: bool, **arguments: Any) -> None:
    """Write a lexicon of every noun, and list those most worth labelling next."""
    from lexsem.nouns import display
    from lexsem.pipeline.nouns import predict_nouns

    summary = predict_nouns(**arguments)
    if as_json:
        return echo_json(summary)
    click.echo(
        f"{display.show_lexicon(summary)}\n"
        f"Wrote {summary['nouns']:,} entries to {arguments['output']}/lexicon.tsv, and left"
        f" out {summary['left_out']:,} nouns that are no words, or only pieces of terms."
    )
