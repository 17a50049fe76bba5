"""The `lexsem` command. Each subcommand parses options and calls a plain function.

Modules here import only click at the top, so that `--help` is instant.
"""

import atexit
import gc
import importlib
import io
import logging
import sys
from collections.abc import Sequence

import click

from lexsem import __version__
from lexsem.errors import LexsemError

# Task -> command -> the module of this package that defines it, under the command's name.
TASKS = {
    "Build a lexicon": {"run": "run", "serve": "web", "lexicon": "lexicon", "report": "web"},
    "See the evidence": {
        "explain": "explain",
        "kwic": "explore",
        "sketch": "explore",
        "keywords": "explore",
    },
    "Relate terms": {"place": "place", "related": "relations"},
    "Prepare a corpus": {
        "inspect": "corpus",
        "tag": "corpus",
        "index": "explore",
        "export": "corpus",
    },
    "Run one step": {
        "terms": "terms",
        "count": "counting",
        "collocates": "counting",
        "senses": "senses",
        "features": "features",
        "nouns": "nouns",
        "relations": "relations",
    },
    "Bring your own resources": {"train-tagger": "tagger", "import-wordnet": "wordnet"},
}
COMMANDS = {name: module for commands in TASKS.values() for name, module in commands.items()}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(cmd_name) if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for task, names in TASKS.items():
            with formatter.section(task):
                rows = [
                    (name.ljust(width), _command(name).get_short_help_str(99)) for name in names
                ]
                formatter.write_dl(rows)


def _command(name: str) -> click.Command:
    return getattr(importlib.import_module(f"lexsem.cli.{COMMANDS[name]}"), name.replace("-", "_"))


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def lexsem() -> None:
    """Turn a corpus into a semantic lexicon."""


def main(arguments: Sequence[str] | None = None, command: click.Command = lexsem) -> None:
    """Run a command, and end bad input with one line instead of a traceback."""
    # Imports and the exit would spend a quarter of a second looking for garbage.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # Whatever the locale.
    # Py4J logs a traceback for each error that it also raises.
    logging.basicConfig(handlers=[logging.NullHandler()])
    log = logging.getLogger("lexsem")
    log.handlers, log.propagate = [logging.StreamHandler(sys.stderr)], False
    log.setLevel(logging.INFO)
    try:
        command.main(arguments, prog_name=command.name)
    except (LexsemError, OSError) as error:
        cause = str(error).partition("\n\tat ")[0]  # HDFS sends its Java stack along.
        click.echo(f"Error: {cause}", err=True)
        sys.exit(1)
