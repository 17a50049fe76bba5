"""`lexsem run`."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from lexsem.cli import jobs
from lexsem.cli.corpus import dedupe_option
from lexsem.cli.counting import contexts_option, min_freq_option
from lexsem.cli.nouns import FILE, settings_options, share_option
from lexsem.cli.options import Command, example

if TYPE_CHECKING:
    from lexsem.pipeline.run import Outcome


@click.command(
    cls=Command,
    epilog=example(
        "lexsem run --input texts/ --output out",
        "lexsem run --input texts/ --output out --class FOOD=seeds.txt --no-senses",
        "lexsem run --input ukwac/ --output out --vectors vectors.bin --pairs pairs.tsv",
    ),
)
@jobs.input_option
@jobs.output_option
@settings_options
@click.option("--corrections", multiple=True, type=FILE, help="Edited exports of the lexicon.")
@share_option
@contexts_option
@min_freq_option
@click.option("--pairs", type=FILE, help="Labelled pairs, to score and train relations on.")
@click.option(
    "--protocol",
    type=click.Choice(["collapsed", "lexical", "in-domain", "out-of-domain"]),
    default="collapsed",
    show_default=True,
    help="For scoring relations.",
)
@click.option(
    "--senses/--no-senses",
    default=True,
    help="Make word and sense vectors, and join them. Nouns alone do not need them.",
)
@click.option("--store", is_flag=True, help="Store a tagged corpus too, for quick concordances.")
@dedupe_option
@click.option("--results", metavar="DIR", help="A local folder for all but the tables.")
@jobs.job_options
@jobs.json_option
def run(as_json: bool, shares: tuple[tuple[str, float]], **arguments: Any) -> None:
    """Do every step, from corpus to lexicon and report.

    A step whose inputs and settings are unchanged is skipped, so the same command also resumes an
    interrupted run.
    """
    from lexsem.pipeline.run import run

    outcome = run(shares=dict(shares), **arguments)
    jobs.warn_set_aside(outcome.set_aside)
    click.echo(json.dumps(asdict(outcome), indent=2, default=str) if as_json else _summary(outcome))


def _summary(outcome: "Outcome") -> str:
    from lexsem.terminal import text_table

    parts = [f"\n{outcome.tokens:,} tokens, {outcome.nouns:,} distinct nouns."]
    columns: dict[str, dict[str, Any]] = {}
    for title, scores in (("accuracy", outcome.noun_scores), ("paper's", outcome.paper_scores)):
        if scores:
            by_class = {name: found["accuracy"] for name, found in scores["classes"].items()}
            columns[title] = by_class | ({"mean": scores["accuracy"]} if len(by_class) > 1 else {})
    if outcome.classes:
        columns["members"] = {name: f"{n['yes']:,}" for name, n in outcome.classes.items()}
    if names := next(iter(columns.values()), None):
        rows = [[name, *(column.get(name, "") for column in columns.values())] for name in names]
        parts.append(text_table(["class", *columns], rows))
    scored = outcome.noun_scores["classes"] if outcome.noun_scores else {}
    if seeded := [name for name, found in scored.items() if found["assumed_non_members"]]:
        parts.append(f"Accuracy for {', '.join(seeded)} takes random nouns for non-members.")
    if scores := outcome.relation_scores:
        parts.append(
            f"Relations ({scores['protocol']}, {scores['tested']:,} pairs): F1 {scores['f1']:.3f};"
            f" from the second word alone, {scores['baselines']['second_word']['f1']:.3f}."
        )
    if outcome.skipped:
        parts.append(f"Too little data for: {', '.join(outcome.skipped)}.")
    places = {"Tables": outcome.tables, "Lexicon": outcome.lexicon, "Report": outcome.report}
    parts.append("\n".join(f"{name + ':':8} {place}" for name, place in places.items() if place))
    return "\n\n".join(parts)
