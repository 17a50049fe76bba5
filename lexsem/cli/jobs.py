"""The options and the closing summary that the commands which read a corpus share."""

import functools
import json
from collections.abc import Callable
from typing import Any

import click

from lexsem.corpus.formats import RAW_FORMATS, TAGGED_FORMATS, TAGSETS

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def _choice(*values: str) -> click.Choice[str]:
    return click.Choice(values, case_sensitive=False)


def _gathered(name: str, build: Callable[..., Any], **options: Decorator) -> Decorator:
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


reading_options = _gathered(
    "reading",
    _reading,
    format=click.option(
        "--format", type=_choice(*TAGGED_FORMATS, *RAW_FORMATS), help="[default: recognised]"
    ),
    columns=click.option("--columns", help="Such as word,lemma,tag; a dash skips a column."),
    tagset=click.option("--tagset", type=_choice(*TAGSETS), help="[default: recognised]"),
    encoding=click.option("--encoding", help="If not UTF-8, cp1252 or UTF-16."),
    wrapped=click.option(
        "--wrapped/--paragraph-per-line", default=None, help="For plain text. [default: recognised]"
    ),
    text_field=click.option("--text-field", default="text", help="In JSON Lines and Parquet."),
    tagger=click.option("--tagger", default="default", help="default, nltk or a model's folder."),
    retag=click.option("--retag", is_flag=True, help="Keep the given tokens, and tag them anew."),
)

launch_options = _gathered(
    "launch",
    _launch,
    master=click.option("--master", help="As for spark-submit. [default: all local cores]"),
    conf=click.option("--conf", multiple=True, metavar="KEY=VALUE", help="A Spark setting."),
    properties_file=click.option(
        "--properties-file", type=click.Path(exists=True, dir_okay=False), help="Spark settings."
    ),
)

# For a command that takes `inputs`, `output` and `options`, a JobOptions.
job_options = _gathered(
    "options",
    _job,
    table_format=click.option(
        "--table-format", type=_choice("parquet", "delta"), help="[default: parquet]"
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


def echo_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2, ensure_ascii=False))


def warn_set_aside(set_aside: dict[str, Any]) -> None:
    for reason, case in set_aside.items():
        click.echo(f"Warning: {reason}: {case['count']:,}. The first: {case['first']}", err=True)


def summarise(step: dict[str, Any], result: str, as_json: bool) -> None:
    warn_set_aside(step["set_aside"])
    unmatched = [name for name, hits in step.get("hits", {}).items() if not hits]
    if unmatched:
        click.echo(f"Warning: these matched nothing: {', '.join(unmatched)}", err=True)
    if as_json:
        return echo_json(step)
    seconds = sum(step["timings"].values())
    click.echo(
        f"Read {step['tokens']:,} tokens in {step['sentences']:,} sentences from"
        f" {step['files']:,} file(s), in {seconds:.1f} s.\n{result}"
    )
