"""Noun-class scores beside those of Romeo, Mendes and Bel (2014). Needs LEXSEM_DATA.

Finished runs are kept in the output folder. Remove it to start afresh.
"""

import numpy as np
import pandas as pd
from measure import row, table
from nouns_runs import main

import lexsem
from lexsem.nouns.classes import NounClass, load_classes
from lexsem.nouns.gold import draw_gold, write_gold
from lexsem.nouns.tables import NounTables

CLASSES = ("ORG", "LOC", "EVT", "INF", "HUM")
# The paper's narrow definitions, which the gold lists follow.
PAPERS = ("ORG=organization.n.01", "LOC=noun.location", "EVT=noun.event")
PAPERS += ("INF=noun.communication", "HUM=noun.person")
# The paper's figures in hundredths, a row for each class: marked, then marked and unmarked.
TABLE_4 = (
    "76 74 74 75 74 74|70 70 70 77 79 77|73 72 64 73 72 69|71 70 69 71 71 71|87 87 87 85 84 84"
)
TABLE_5 = (
    "72 69 69 76 76 76|74 71 71 75 75 75|68 67 67 73 73 73|69 69 68 70 70 70|86 86 86 84 84 84"
)
TABLE_6 = (
    "79 52 65 86 78 72 75 80|82 55 66 73 78 70 73 80|73 57 63 78 74 72 72 73|"
    "72 62 66 75 72 65 68 74|87 84 84 87 86 82 82 86"
)
TABLE_7 = (
    "23.32 6.71 13.43 9.98|22.30 5.75 14.74 9.71|21.91 10.42 13.82 12.97|"
    "18.94 12.00 17.26 12.63|7.79 6.01 8.90 6.45"
)
ACCURACY = {"wikipedia": "75.05, 76.35", "oanc": "72.69, 76.03"}
FIGURE_1 = {"ORG": 13.3, "LOC": 9.1, "EVT": 9.5, "INF": 26.6, "HUM": 30.7}
# Section 3.1 names these as significant.
SIGNIFICANT = {"definite": "ORG LOC INF HUM", "indefinite": "LOC", "after_adjective": "INF"}
BANDS = ((1, 4), (5, 19), (20, 99), (100, 10**9))


def percent(share):
    return f"{100 * share:.1f}"


def paper_scores(runs, corpus="both", test=None, gold="any"):
    name = f"paper-{gold}-{corpus}-{test or corpus}"
    return runs.scores(name, corpus, test, gold=runs.gold(gold), method="paper")


def gain_cells(metrics):
    before, after, gain = metrics["marked_only"]["accuracy"], metrics["accuracy"], metrics["gain"]
    tests = (f"{gain['all'][test] or 1:.2f}" for test in ("p_t_test", "p_mcnemar"))
    return (
        gain["all"]["nouns"],
        percent(before),
        percent(after),
        f"{100 * gain['all']['gain']:+.1f}",
        *tests,
    )


GAIN = ("Nouns", "Marked", "Both", "Pooled gain", "p, t-test", "p, McNemar")


def beside(title, metrics, published, measures, digits=0):
    """`measures` maps a heading to the keys that lead to it. The paper's figure is in brackets."""
    print(f"\n{title}")
    table("Class", *(f"{side} {name}" for side in ("Marked:", "Both:") for name in measures))
    for name, theirs in zip(CLASSES, published.split("|"), strict=True):
        ours = []
        for found in (metrics["marked_only"], metrics):
            flat = pd.json_normalize(found["classes"][name]).iloc[0]
            ours += [100 * flat[key] for key in measures.values()]
        row(name, *(f"{a:.{digits}f} ({b})" for a, b in zip(ours, theirs.split(), strict=True)))


def paper(runs):
    a, b = paper_scores(runs, "wikipedia"), paper_scores(runs, "oanc")
    print("\nMean accuracy")
    table("Train, test", *GAIN, "Paper")
    row("Whole corpus", *gain_cells(paper_scores(runs)), "")
    row("Whole corpus, first-sense list", *gain_cells(paper_scores(runs, gold="first")), "")
    row("A (Wikipedia)", *gain_cells(a), ACCURACY["wikipedia"])
    row("B (OANC)", *gain_cells(b), ACCURACY["oanc"])
    row("A, then B", *gain_cells(paper_scores(runs, "wikipedia", "oanc")), "")
    row("B, then A", *gain_cells(paper_scores(runs, "oanc", "wikipedia")), "")
    weighted = {"P": "precision", "R": "recall", "F": "f1"}
    beside("Table 4: corpus A", a, TABLE_4, weighted)
    beside("Table 5: corpus B", b, TABLE_5, weighted)
    sides = {"in": "members", "out": "non_members"}
    by_side = {f"{m} {s}": f"{sides[s]}.{weighted[m]}" for s in sides for m in "PR"}
    beside("Table 6: members and non-members, corpus B", b, TABLE_6, by_side)
    errors = {"FN": "false_negatives", "FP": "false_positives"}
    beside("Table 7: errors, corpus B", b, TABLE_7, errors, digits=1)

    print("\nEach class's gain (p by t-test, by McNemar), and Figure 1 on corpus B")
    table("Class", "Gain on A", "Gain on B", "Cues that most members share, %")
    for name in CLASSES:
        gains = (found["gain"][name] for found in (a, b))
        cells = (
            f"{100 * g['gain']:+.1f} ({g['p_t_test'] or 1:.2f}, {g['p_mcnemar']:.2f})"
            for g in gains
        )
        row(name, *cells, f"{percent(b['shared_cues'][name])} ({FIGURE_1[name]})")
    print("\nBorderline decisions (0.4 to 0.6), corpus B")
    table("Class", *(key.replace("_", " ") for key in b["borderline"]["all"]))
    for name, counts in b["borderline"].items():
        row(name, *counts.values())
    contexts(a, paper_scores(runs))


def contexts(a, whole):
    print("\nSection 3.1: t of members against all nouns, corpus A (* p < 0.05)")
    tests = pd.DataFrame(a["contexts"]).set_index(["context", "class"]).sort_index()
    unmarked = [c["context"] for c in a["contexts"] if c["context"].startswith("unmarked_")]
    unmarked = list(dict.fromkeys(unmarked))
    table("Context", *CLASSES, "Named in the paper")
    for context in unmarked[:10]:
        found, name = tests.loc[context].loc[list(CLASSES)], context.removeprefix("unmarked_")
        cells = (f"{t:+.1f}{'*' * (p < 0.05)}" for t, p in zip(found.t, found.p, strict=True))
        row(name, *cells, SIGNIFICANT.get(name, ""))
    verbs = (tests.loc[unmarked[10:]].p < 0.05).groupby("class").sum()
    row(f"significant, of {len(unmarked) - 10} verbs", *verbs[list(CLASSES)], "")

    print("\nPoints of accuracy lost when a context is shuffled, whole corpus")
    table("Class", "Marked", "Unmarked", "Unmarked that add under 0.1")
    lost = pd.DataFrame(whole["contexts"]).sort_values("contribution", ascending=False)
    for name in CLASSES:
        own = lost[lost["class"] == name]
        groups = [own[own.context.isin(unmarked) == side] for side in (False, True)]
        best = (
            ", ".join(f"{c.context.partition('_')[2]} {percent(c.contribution)}" for c in top)
            for top in (group.head(3).itertuples() for group in groups)
        )
        row(name, *best, f"{(groups[1].contribution < 0.001).sum()} of {len(unmarked)}")


class AnySense(NounClass):
    """As in the gold lists, one sense in the class makes a member."""

    def membership(self, wordnet, nouns, first_sense=False):
        shares = self.shares(wordnet, nouns)
        return np.select([shares > 0, shares == 0], [1, 0], -1)


def sparsity(runs):
    print("\nThe gain from unmarked contexts by frequency: a list drawn within each band")
    table("Tokens of a noun", *GAIN)
    corpus = NounTables(runs.tables())
    classes = {
        name: AnySense(**vars(found) | {"size": load_classes()[name].size})
        for name, found in load_classes(PAPERS).items()
    }
    for least, most in BANDS:
        above = corpus.nouns[: np.sum(corpus.freq > most)].to_pylist()
        gold = runs.output / "lists" / f"{least}.tsv"
        write_gold(draw_gold(classes, corpus, min_freq=least, exclude=above), gold)
        found = runs.scores(f"paper-band-{least}", gold=gold, method="paper")
        label = f"{least} to {most}" if above else f"{least} or more"
        row(label, *gain_cells(found))
    print("\nThe gain by corpus size")
    table("Million tokens", *GAIN)
    for name in ("wikipedia-64", "wikipedia-16", "wikipedia-4", "wikipedia"):
        tokens = lexsem.open_run(runs.tables(name)).step("counts").tokens
        row(f"{tokens / 1e6:.1f}", *gain_cells(paper_scores(runs, name)))


def default(runs):
    print("\nAccuracy on the whole corpus")
    table("List", "Method", *CLASSES, "Mean", "Nouns missing")
    for name in ("any", "first"):
        gold = runs.gold(name)
        found = {
            "paper": paper_scores(runs, gold=name),
            "default": runs.scores(f"default-{name}", gold=gold),
            "default, `--corpus-only`": runs.scores(f"corpus-{name}", gold=gold, corpus_only=True),
            "default, `--shuffle-labels`": runs.scores(f"shuffled-{name}", gold=gold, shuffle=True),
        }
        for method, metrics in found.items():
            each = (percent(metrics["classes"][c]["accuracy"]) for c in CLASSES)
            row(f"{name}-sense", method, *each, percent(metrics["accuracy"]), metrics["missing"])


if __name__ == "__main__":
    main(__doc__, {each.__name__: each for each in (paper, sparsity, default)})
