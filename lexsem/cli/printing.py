"""How commands show their results."""

import json
import shutil
from typing import Any

import click


def columns() -> int:
    return shutil.get_terminal_size((120, 24)).columns


def echo_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2, ensure_ascii=False, default=str))


def echo_text(text: str) -> None:
    """For text from a corpus, which may hold a terminal's control codes."""
    from lexsem.explore.display import printable

    click.echo(printable(text), nl=bool(text), color=True)  # No escape is left to strip.


def warn_set_aside(set_aside: dict[str, Any]) -> None:
    for reason, case in set_aside.items():
        click.echo(f"Warning: {reason}: {case['count']:,}. The first: {case['first']}", err=True)


def summarise(step: dict[str, Any], result: str, as_json: bool) -> None:
    """The closing lines of a job that read a corpus."""
    warn_set_aside(step["set_aside"])
    if unmatched := [name for name, hits in step["hits"].items() if not hits]:
        click.echo(f"Warning: these matched nothing: {', '.join(unmatched)}", err=True)
    if as_json:
        return echo_json(step)
    seconds = sum(step["timings"].values())
    click.echo(
        f"Read {step['tokens']:,} tokens in {step['sentences']:,} sentences from"
        f" {step['files']:,} file(s), in {seconds:.1f} s.\n{result}"
    )
