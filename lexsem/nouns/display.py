"""Results as text for a terminal."""

from typing import Any

from lexsem.terminal import text_table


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
