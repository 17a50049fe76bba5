"""Results as text for a terminal."""

from collections.abc import Iterator, Mapping
from typing import Any

from lexsem.nouns.records import ClassSummary, LexiconSummary
from lexsem.terminal import text_table


def show_metrics(metrics: Mapping[str, Any]) -> str:
    keys = ["nouns", "missing", "precision", "recall", "f1", "accuracy"]
    rows = [[name, *(found[key] for key in keys)] for name, found in metrics["classes"].items()]
    rows.append(["mean", "", "", "", "", metrics["f1"], metrics["accuracy"]])
    if "gain" in metrics:
        keys += ["marked only", "gain", "p (McNemar)"]
        for row, gain in zip(rows, metrics["gain"].values(), strict=True):
            row += [gain["marked"], gain["gain"], gain["p_mcnemar"]]
        marked = metrics["marked_only"]["accuracy"]
        rows[-1][-3:-1] = marked, metrics["accuracy"] - marked
    text = text_table(["class", *keys], rows)
    if seeded := [name for name, of in metrics["classes"].items() if of["assumed_non_members"]]:
        text += (
            f"\nThe scores of {', '.join(seeded)} only tell seeds from random nouns, and say little"
            " of a lexicon. `lexsem run` gives figures that do."
        )
    return text


def show_training(summary: Mapping[str, ClassSummary]) -> str:
    rows = [
        [name, of["nouns"], of["members"], of["missing"], of["share"], of["share_from"]]
        for name, of in summary.items()
    ]
    header = ["class", "labels", "members", "missing", "share of frequent entries", "from"]
    return text_table(header, rows)


def show_lexicon(summary: LexiconSummary) -> str:
    """A row for each class, without the columns that no class has a figure for."""
    rows = {name: _cells(summary, name) for name in summary["trust"]}
    header = [key for key in next(iter(rows.values())) if any(row[key] for row in rows.values())]
    table = [[name, *(row[key] for key in header)] for name, row in rows.items()]
    return "\n".join([text_table(["class", *header], table), *_notes(summary)])


def _cells(summary: LexiconSummary, name: str) -> dict[str, str]:
    trust, rank = summary["trust"][name], summary["trust"][name]["median_rank"]
    judged = trust["precision"]
    return {
        "members": f"{trust['members']:,}",
        "given": f"{trust['given']:,}",
        "found": f"{trust['found']:,}",
        "median rank of a held-out seed": f"{rank:,}" if rank else "",
        "precision (95% interval)": (
            f"{judged['estimate']:.0%} ({judged['low']:.0%} to {judged['high']:.0%})"
            if judged
            else ""
        ),
    }


def _notes(summary: LexiconSummary) -> Iterator[str]:
    for name, change in summary["changes"].items():
        counts = summary["changed"][name]
        sides = zip(("came", "went"), counts, (change["came"], change["went"]), strict=True)
        said = [
            f"{count:,} {verb} ({', '.join(named)}{', ...' if count > len(named) else ''})"
            for verb, count, named in sides
            if count
        ]
        if said:
            yield f"{name}, against the lexicon before: {'; '.join(said)}."
