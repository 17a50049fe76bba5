"""Relation scores beside the published ones. Needs LEXSEM_DATA.

    python benchmarks/relations.py --output out/relations [--tables DIR] SECTION...

Sections: paper (Tables 2 to 4), default, related and ablations (Tables 5 to 7). Each finished run
is kept until the code or the data changes, so an interrupted call goes on where it stopped.
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path

import measure
import numpy as np
from kept import for_this_code

from lexsem.relations import Method, evaluate, related, train
from lexsem.relations.known import nearest
from lexsem.relations.pairs import load_pairs
from lexsem.store import artefacts
from lexsem.vectors import load_senses
from lexsem.vectors.autoextend import STEPS
from lexsem.vectors.building import make_senses
from lexsem.vectors.senses import KIND
from lexsem.vectors.words import unit

PROTOCOLS = ("in-domain", "out-of-domain", "collapsed")
TABLE_2 = {
    ("paper", "concat"): (0.971, 0.812, 0.970),
    ("paper", "offset"): (0.906, 0.753, 0.865),
    ("wece", "concat"): (0.904, 0.678, None),
    ("wece", "offset"): (0.904, 0.675, None),
}
# F1 of the method, and of the WordNet baseline.
TABLE_3 = {
    "coord": (0.645, 0.180),
    "hyper": (0.706, 0.314),
    "mero": (0.705, 0.065),
    "attri": (0.952, None),
    "event": (0.979, None),
}
TABLE_4 = {
    "hyper": (875, 157, 10, 282, 13),
    "coord": (189, 1994, 220, 1118, 44),
    "attri": (1, 13, 2716, 1, 0),
    "mero": (74, 423, 24, 2380, 42),
    "event": (2, 32, 5, 27, 3758),
}
TREES = 10  # in all forests but the paper's main one, to save time
ABLATIONS = {
    "Table 5: without one node-set pair": {
        **{"word": 0.819, "sense": 0.806, "concept": 0.802, "coord": 0.803, "hyper": 0.800},
        **{"attri_1": 0.798, "attri_2": 0.814, "mero": 0.806},
    },
    "Table 6: without one type of feature": {"vectors": 0.683, "similarities": 0.804},
    "Table 7: without one way to compare sets": {"max": 0.805, "sum": 0.816, "med": 0.805},
}
SPLITS = ("BLESS", "EVALution", "ROOT09", "K&H+N")
PUBLISHED = {
    "LexNET": (0.893, 0.600, 0.813, 0.985),
    "KEML": (0.944, 0.660, 0.878, 0.993),
    "RelBERT": (0.921, 0.701, 0.910, 0.949),
    "Fine-tuned RoBERTa-large": (0.956, 0.771, 0.937, 0.989),
}


def show(title, header, rows):
    def cell(value):
        return f"{value:.3f}" if isinstance(value, float) else "" if value is None else str(value)

    print(f"\n{title}")
    measure.table(*header)
    for row in rows:
        measure.row(*map(cell, row))


def beside(ours, theirs):
    return f"{ours:.3f}" + (f" ({theirs:.3f})" if theirs else "")


class Runs:
    def __init__(self, data, output, tables, trees=TREES, steps=STEPS):
        self.trees = trees
        self.data, self.pairs, self.output, self.tables = data, data / "relations", output, tables
        if not artefacts.exists(output / "senses", KIND):
            make_senses(data / "vectors.bin", output / "senses", steps=steps)
        self.senses = load_senses(output / "senses")

    def metrics(self, protocol, method=None, split=None, corpus=False):
        """One evaluation: on the paper's 14,400 pairs, or on one of the standard `split`s."""
        method = method or Method()
        parts = [split or "paper", protocol, method.name, method.combine, str(method.trees)]
        folder = self.output / "_".join([*parts, *method.without, *["corpus"] * corpus])
        if (folder / "metrics.json").exists():
            return json.loads((folder / "metrics.json").read_text())
        settings = {
            "protocol": protocol,
            "method": method,
            "tables": self.tables if corpus else None,
        }
        if not split:
            pairs, settings["drop_labels"] = self.pairs / "BLESS.txt", ["random"]
        elif protocol == "split":
            pairs, settings["test"] = (self.pairs / split / f"{p}.tsv" for p in ("train", "test"))
        else:
            files = sorted((self.pairs / split).glob("*.tsv"))
            pairs = [row for file in files for row in load_pairs(file)]
        return evaluate(pairs, self.senses, folder, **settings)


def paper(runs):
    rows = []
    for (name, combine), published in TABLE_2.items():
        trees = runs.trees if rows else Method.trees
        found = [
            runs.metrics(protocol, Method(name, combine, trees=trees)) for protocol in PROTOCOLS
        ]
        scores = [beside(m["f1"], theirs) for m, theirs in zip(found, published, strict=True)]
        rows.append([f"{name}, {combine}, {trees} trees", *scores, found[1]["mean_domain_f1"]])
    rows.append(["second word", *(m["baselines"]["second_word"]["f1"] for m in found), None])
    header = ["", *PROTOCOLS, "out-of-domain, mean over domains"]
    show("Table 2: weighted F1 on BLESS (the paper's in brackets)", header, rows)

    metrics, rows = runs.metrics("out-of-domain", Method("paper")), []
    for label, published in TABLE_3.items():
        rows.append([label])
        for scores, theirs in zip(
            (metrics, metrics["baselines"]["wordnet_links"]), published, strict=True
        ):
            own = scores["classes"][label]
            rows[-1] += [own["precision"], own["recall"], beside(own["f1"], theirs)]
    header = ["", "P", "R", "F1", "WordNet links: P", "R", "F1"]
    show("Table 3: paper, concat, out-of-domain", header, rows)
    rows = [
        [
            gold,
            *(f"{metrics['confusion'][gold][p]} ({n})" for p, n in zip(TABLE_4, row, strict=True)),
        ]
        for gold, row in TABLE_4.items()
    ]
    show("Table 4: gold labels in rows, predictions in columns", ["", *TABLE_4], rows)


def ablations(runs):
    def f1(*without):
        method = Method("paper", without=without, trees=runs.trees)
        return runs.metrics("out-of-domain", method)["f1"]

    whole = f1()
    for title, parts in ABLATIONS.items():
        rows = [["nothing", beside(whole, 0.812), None, None]]
        for part, theirs in parts.items():
            changes = f"{f1(part) - whole:+.3f}", f"{theirs - 0.812:+.3f}"
            rows.append([part, beside(f1(part), theirs), *changes])
        header = ["Without", "F1", "Change", "The paper's change"]
        show(f"{title} ({runs.trees} trees)", header, rows)


def default(runs):
    def row(*without, corpus=False):
        method = Method(without=without)
        found = [runs.metrics("split", method, split, corpus) for split in SPLITS]
        return [runs.metrics("out-of-domain", method, corpus=corpus), *found]

    def f1s(found):
        return [metrics["f1"] for metrics in found]

    plain = row()
    rows = [["Default", *f1s(plain)]]
    if runs.tables:
        rows.append(["With corpus evidence", *f1s(row(corpus=True))])
    else:
        print("The row with corpus evidence needs --tables.")
    lexical = [runs.metrics("lexical", split=split) for split in SPLITS]
    rows += [
        ["Without graph features", *f1s(row("graph"))],
        ["Without those and the 22 similarities", *f1s(row("graph", "similarities"))],
        ["Lexical split", None, *f1s(lexical)],
        [
            "Lexical split, commonest label",
            None,
            *f1s(m["baselines"]["second_word"] for m in lexical),
        ],
        ["Second word", *f1s(m["baselines"]["second_word"] for m in plain)],
        ["CPU seconds to train and test", *(round(metrics["cpu_seconds"]) for metrics in plain)],
        *([name, None, *scores] for name, scores in PUBLISHED.items()),
    ]
    show("The default method: weighted F1", ["", "BLESS out-of-domain", *SPLITS], rows)


def proposals(runs):
    """Precision at 10 for every fifth concept, with those concepts in no training pair."""
    kept = runs.output / "related.json"
    if not kept.exists():
        pairs = load_pairs(runs.pairs / "BLESS.txt")
        concepts = sorted({pair.word1 for pair in pairs})[::5]
        training = [pair for pair in pairs if not {pair.word1, pair.word2} & set(concepts)]
        gold = defaultdict(set)
        for word1, word2, relation, _ in pairs:
            gold[word1, relation].add(word2)

        def precision(proposed):
            hits = [[len(gold[c, r] & set(proposed(c, r)[:10])) for r in TABLE_3] for c in concepts]
            return (np.mean(hits, axis=0) / 10).tolist()

        vectors, neighbours = runs.senses.words, {}
        found = nearest(unit(vectors.lookup(concepts)[0]), unit(vectors.matrix), 40)
        for concept, rows, cosines in zip(concepts, *found, strict=True):
            words = dict.fromkeys(vectors.words[row].lower() for row in rows[np.argsort(-cosines)])
            forms = runs.senses.wordnet.base_forms
            neighbours[concept] = [w for w in words if concept not in (w, *forms(w, "n"))]
        scores = {"Nearest neighbours": precision(lambda concept, _: neighbours[concept])}
        model = train(training, runs.senses, drop_labels=["random"], negatives=2)
        best = defaultdict(list)
        for row in related(model, concepts).to_pylist():
            best[row["word1"], row["relation"]].append(row["word2"])
        scores["lexsem related"] = precision(lambda *key: best[key])
        scores["Highest possible"] = precision(lambda *key: list(gold[key]))
        kept.write_text(json.dumps(scores))
    rows = [
        [name, *each, float(np.mean(each))] for name, each in json.loads(kept.read_text()).items()
    ]
    show("Precision at 10 against BLESS", ["", *TABLE_3, "mean"], rows)


def run_sections(description, sections):
    parser = argparse.ArgumentParser(description=description.partition("\n")[0])
    parser.add_argument("sections", nargs="+", choices=sections)
    parser.add_argument("--output", type=Path, default=Path("out/relations"))
    parser.add_argument("--tables", help="counts and collocates of the corpus")
    parser.add_argument("--trees", type=int, default=TREES, help="in all forests but the main one")
    options = parser.parse_args()
    data = measure.data_folder()
    inputs = [data / "relations", data / "vectors.bin"]
    if options.tables:
        inputs.append(Path(options.tables, "run.json"))
    runs = Runs(data, for_this_code(options.output, *inputs), options.tables, options.trees)
    for name in options.sections:
        sections[name](runs)


if __name__ == "__main__":
    run_sections(
        __doc__, {"paper": paper, "default": default, "related": proposals, "ablations": ablations}
    )
