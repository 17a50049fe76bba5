"""The options that several commands share, each declared once."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from lexsem.corpus.formats import RAW_FORMATS, TAGGED_FORMATS, TAGSETS

COUNT = click.IntRange(1)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


class Command(click.Command):
    """A command whose repeatable options also take several values: `--input a b c`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        repeatable = {name for option in self.params if option.multiple for name in option.opts}
        spread: list[str] = []
        option = None
        for argument in args:
            if argument.startswith("-"):
                option = argument.partition("=")[0]
            elif option in repeatable and spread[-1] != option:
                spread.append(option)
            spread.append(argument)
        return super().parse_args(ctx, spread)


def example(*commands: str) -> str:
    """The closing part of a command's help."""
    return "\b\nExample:\n" + "\n".join(f"  {command}" for command in commands)


def choice(*values: str) -> click.Choice[str]:
    return click.Choice(values, case_sensitive=False)


def gathered(name: str, build: Callable[..., Any], **options: Decorator) -> Decorator:
    """Add `options` to a command, which gets them as the one argument `name`."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(command)
        def gather(**arguments: Any) -> Any:
            value = build(**{key: arguments.pop(key) for key in options})
            return command(**arguments, **{name: value})

        for option in reversed(options.values()):
            gather = option(gather)  # type: ignore[assignment]
        return gather

    return decorate


def _reading(**values: Any) -> Any:
    from lexsem.corpus.layout import Reading

    return Reading(**values)


def _launch(**values: Any) -> Any:
    from lexsem.spark.session import Launch

    return Launch(**values)


def _job(**values: Any) -> Any:
    from lexsem.spark.job import JobOptions

    return JobOptions(**values)


reading_options = gathered(
    "reading",
    _reading,
    format=click.option(
        "--format", type=choice(*TAGGED_FORMATS, *RAW_FORMATS), help="[default: recognised]"
    ),
    columns=click.option("--columns", help="Such as word,lemma,tag; a dash skips a column."),
    tagset=click.option("--tagset", type=choice(*TAGSETS), help="[default: recognised]"),
    encoding=click.option("--encoding", help="If not UTF-8, cp1252 or UTF-16."),
    wrapped=click.option(
        "--wrapped/--paragraph-per-line", default=None, help="For plain text. [default: recognised]"
    ),
    text_field=click.option(
        "--text-field", default="text", help="The column, JSON field or XML element of text."
    ),
    tagger=click.option("--tagger", default="default", help="default, nltk or a model's folder."),
    retag=click.option("--retag", is_flag=True, help="Keep the given tokens, and tag them anew."),
    any_language=click.option(
        "--any-language", is_flag=True, help="Keep documents that are not in English."
    ),
    where=click.option(
        "--where", multiple=True, metavar="FIELD=VALUE", help="Read only these documents."
    ),
)

launch_options = gathered(
    "launch",
    _launch,
    master=click.option("--master", help="As for spark-submit. [default: all local cores]"),
    conf=click.option("--conf", multiple=True, metavar="KEY=VALUE", help="A Spark setting."),
    properties_file=click.option(
        "--properties-file", type=click.Path(exists=True, dir_okay=False), help="Spark settings."
    ),
)

# For a command that takes `inputs`, `output` and `options`, a JobOptions.
job_options = gathered(
    "options",
    _job,
    table_format=click.option(
        "--table-format", type=choice("parquet", "delta"), help="[default: parquet]"
    ),
    append=click.option("--append", is_flag=True, help="Add new files to the earlier result."),
    partitions=click.option("--partitions", type=click.IntRange(1), help="Files per table."),
    split_size=click.option("--split-size", type=click.IntRange(1024), help="Bytes per task."),
    reading=reading_options,
    launch=launch_options,
)
input_option = click.option(
    "--input",
    "inputs",
    multiple=True,
    required=True,
    metavar="PATH...",
    help="Files, folders or patterns; tagged or raw; plain or compressed.",
)
output_option = click.option("--output", required=True, metavar="DIR", help="A folder or URI.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
tables_option = click.option(
    "--tables", required=True, metavar="DIR", help="The output of `lexsem run`, or of `count`."
)
senses_option = click.option("--senses", required=True, metavar="DIR", help="From `lexsem senses`.")
lexicon_option = click.option(
    "--lexicon", metavar="DIR", help="From `nouns predict`. [default: that of `lexsem run`]"
)
wordnet_option = click.option("--wordnet", type=FILE, help="Tables from `lexsem import-wordnet`.")
text_option = click.option(
    "--input",
    "inputs",
    multiple=True,
    metavar="PATH",
    help="A corpus to read lines from. [default: the files that the tables counted]",
)
seed_option = click.option("--seed", default=0, type=click.IntRange(0, 2**31), show_default=True)
dedupe_option = click.option(
    "--dedupe", is_flag=True, help="Keep only the first copy of each paragraph."
)
contexts_option = click.option(
    "--contexts", metavar="FILE", help="Queries in TOML. [default: the built-in ones]"
)
min_freq_option = click.option(
    "--min-freq", type=COUNT, default=1, help="Leave rarer nouns out of means and features."
)
