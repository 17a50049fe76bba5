"""The command of `jobs/train_classifiers.py`: `evaluate` and then `train`, into one folder."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import Any

import click

from lexsem.cli import main
from lexsem.cli.nouns import nouns
from lexsem.cli.options import Command
from lexsem.cli.relations import relations


def train_classifiers(arguments: Sequence[str]) -> None:
    """It takes the options of both commands. `--pairs` tells relations from nouns."""
    has_pairs = any(argument.partition("=")[0] == "--pairs" for argument in arguments)
    group = relations if has_pairs else nouns
    if arguments[:1] in (["nouns"], ["relations"]):
        group, arguments = nouns if arguments[0] == "nouns" else relations, arguments[1:]
    evaluate, train = group.commands["evaluate"], group.commands["train"]

    def both(**options: Any) -> None:
        for command in (evaluate, train):
            own = {str(option.name): options[str(option.name)] for option in command.params}
            # With --json, the scores are all that is printed.
            is_aside = options["as_json"] and command is train
            with redirect_stdout(sys.stderr if is_aside else sys.stdout):
                click.get_current_context().invoke(command, **own)

    options = {option.name: option for option in (*train.params, *evaluate.params)}
    summary = f"Score a classifier of {group.name}, then train it on all the labels and save it."
    main(arguments, Command("train_classifiers.py", None, both, list(options.values()), summary))
