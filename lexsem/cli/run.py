"""`lexsem run`."""

import shlex
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from lexsem.cli.nouns import settings_options, share_option
from lexsem.cli.options import (
    FILE,
    Command,
    contexts_option,
    dedupe_option,
    example,
    input_option,
    job_options,
    json_option,
    min_freq_option,
    output_option,
    wordnet_option,
)
from lexsem.cli.printing import echo_json, warn_set_aside

if TYPE_CHECKING:
    from lexsem.pipeline.run import Outcome


@click.command(
    cls=Command,
    epilog=example(
        "lexsem run --input texts/ --output out",
        "lexsem run --input texts/ --output out --class FOOD=seeds.txt",
        "lexsem run --input ukwac/ --output out --vectors vectors.bin --pairs pairs.tsv",
    ),
)
@input_option
@output_option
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
    default=None,
    help="Make sense vectors, and join them with the counts. [default: if a result needs them]",
)
@wordnet_option
@click.option(
    "--terms/--no-terms", default=True, help="Find and count terms, or only single nouns."
)
@click.option(
    "--store/--no-store", default=True, help="Store and index the corpus, or read it in place."
)
@dedupe_option
@click.option("--results", metavar="DIR", help="A local folder for all but the tables.")
@job_options
@json_option
def run(as_json: bool, shares: tuple[tuple[str, float]], **arguments: Any) -> None:
    """Do every step, from corpus to lexicon and report.

    A step whose inputs and settings are unchanged is skipped, so the same command also resumes an
    interrupted run.
    """
    from lexsem.pipeline.run import run

    outcome = run(shares=dict(shares), **arguments)
    warn_set_aside(outcome.set_aside)
    return (
        echo_json(asdict(outcome))
        if as_json
        else click.echo(_summary(outcome, arguments["results"]))
    )


def _summary(outcome: "Outcome", results: str | None) -> str:
    from lexsem.nouns.display import show_lexicon

    parts = [f"\n{outcome.tokens:,} tokens, {outcome.nouns:,} distinct nouns and terms."]
    if outcome.lexicon_summary:
        parts.append(show_lexicon(outcome.lexicon_summary))
    if scored := outcome.noun_scores:
        paper = outcome.paper_scores
        parts.append(
            f"Accuracy on the labels of {', '.join(scored['classes'])}, cross-validated without"
            f" WordNet's features: {scored['accuracy']:.3f}"
            + (f"; by the paper's method, {paper['accuracy']:.3f}." if paper else ".")
        )
    if scores := outcome.relation_scores:
        parts.append(
            f"Relations ({scores['protocol']}, {scores['tested']:,} pairs): F1 {scores['f1']:.3f};"
            f" from the second word alone, {scores['baselines']['second_word']['f1']:.3f}."
        )
    if outcome.skipped:
        parts.append(f"Too little data for: {', '.join(outcome.skipped)}.")
    places = {"Tables": outcome.tables, "Lexicon": outcome.lexicon, "Report": outcome.report}
    parts.append("\n".join(f"{name + ':':8} {place}" for name, place in places.items() if place))
    command = ["lexsem", "serve", "--tables", outcome.tables]
    command += ["--results", results] if results else []
    if "://" not in (results or outcome.tables):
        parts.append(f"To search it, judge it and start classes of your own: {shlex.join(command)}")
    return "\n\n".join(parts)
