"""The `lexsem` command. Each subcommand parses options and calls a plain function.

Modules here import only click at the top, so that `--help` is instant.
"""

import importlib
import io
import logging
import sys
from collections.abc import Sequence

import click

from lexsem import __version__, startup
from lexsem.errors import LexsemError

# Command -> the module of this package that defines it, under the command's name.
COMMANDS = {
    "run": "pipeline",
    "inspect": "corpus",
    "tag": "corpus",
    "export": "corpus",
    "train-tagger": "tagger",
    "import-wordnet": "wordnet",
    "count": "counting",
    "collocates": "counting",
    "senses": "senses",
    "features": "features",
    "nouns": "nouns",
    "relations": "relations",
    "related": "relations",
    "kwic": "evidence",
    "sketch": "evidence",
    "explain": "evidence",
    "lexicon": "report",
    "report": "report",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(f"lexsem.cli.{COMMANDS[cmd_name]}")
        return getattr(module, cmd_name.replace("-", "_"))


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def lexsem() -> None:
    """Turn a corpus into a semantic lexicon."""


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command, and end bad input with one line instead of a traceback."""
    arguments = sys.argv[1:] if arguments is None else arguments
    startup.prefer_installed_pyspark()
    if len(arguments) > 1 and not {"-h", "--help"} & set(arguments):
        startup.own_process()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # Whatever the locale.
    log = logging.getLogger("lexsem")
    log.handlers, log.propagate = [logging.StreamHandler(sys.stderr)], False
    log.setLevel(logging.INFO)
    try:
        lexsem.main(arguments, prog_name="lexsem")
    except (LexsemError, OSError) as error:
        click.echo(f"Error: {error}", err=True)
        sys.exit(1)
