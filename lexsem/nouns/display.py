"""Results as text for a terminal."""

from collections.abc import Iterable, Sequence
from typing import Any


def text_table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    cells = [
        [f"{c:.3f}" if isinstance(c, float) else str(c) for c in row] for row in [header, *rows]
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in cells
    )


def show_metrics(metrics: dict[str, Any]) -> str:
    keys = ["nouns", "missing", "precision", "recall", "f1", "accuracy"]
    rows = [[name, *(found[key] for key in keys)] for name, found in metrics["classes"].items()]
    rows.append(["mean", "", "", "", "", metrics["f1"], metrics["accuracy"]])
    if "gain" in metrics:
        keys += ["marked only", "gain", "p (McNemar)"]
        for row, gain in zip(rows, metrics["gain"].values(), strict=True):
            row += [gain["marked"], gain["gain"], gain["p_mcnemar"]]
        marked = metrics["marked_only"]["accuracy"]
        rows[-1][-3:-1] = marked, metrics["accuracy"] - marked
    return text_table(["class", *keys], rows)


def show_training(summary: dict[str, Any]) -> str:
    keys = ["nouns", "members", "missing", "share", "share_from"]
    rows = [[name, *(found[key] for key in keys)] for name, found in summary.items()]
    return text_table(["class", *keys[:-2], "share of frequent nouns", "from"], rows)


def show_lexicon(summary: dict[str, Any]) -> str:
    classes = summary["classes"]
    rows = [[name, *(f"{count:,}" for count in tally.values())] for name, tally in classes.items()]
    return text_table(["class", *next(iter(classes.values()))], rows)
