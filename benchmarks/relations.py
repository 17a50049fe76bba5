"""Relation scores beside the published ones. Needs LEXSEM_DATA.

    python benchmarks/relations.py --output out/relations [--tables DIR] SECTION...

Sections: default, encoder, related (needs --tables), own-model, paper (Tables 2 to 4) and ablations
(Tables 5 to 7). Each finished evaluation is kept until the code or the data changes, so an
interrupted call goes on where it stopped.
"""

import argparse
import json
from collections import defaultdict
from functools import partial
from pathlib import Path

import measure
import numpy as np
from kept import for_this_code

from lexsem.learn.metrics import precision_at
from lexsem.lexicon.related import related
from lexsem.relations import RelationMethod, evaluate, train
from lexsem.relations.known import nearest
from lexsem.relations.pairs import load_pairs
from lexsem.store import artefacts
from lexsem.vectors import load_knowledge, load_senses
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
TREES = 25  # The command's default is 100, which takes 25 minutes for each out-of-domain score.
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
ABLATIONS = {
    "Table 5: without one node-set pair": {
        **{"word": 0.819, "sense": 0.806, "concept": 0.802, "coord": 0.803, "hyper": 0.800},
        **{"attri_1": 0.798, "attri_2": 0.814, "mero": 0.806},
    },
    "Table 6: without one type of feature": {"vectors": 0.683, "similarities": 0.804},
    "Table 7: without one way to compare sets": {"max": 0.805, "sum": 0.816, "med": 0.805},
}
BLESS_NAMES = {"coordinate": "coord", "hypernym": "hyper", "part": "mero", "attribute": "attri"}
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
        method = method or RelationMethod()
        parts = [split or "paper", protocol, method.name, method.combine, str(method.trees)]
        parts += [*method.without, f"corpus-{corpus}", f"encoder-{bool(method.encoder)}"]
        folder = self.output / "_".join(parts)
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
        trees = runs.trees
        found = [
            runs.metrics(protocol, RelationMethod(name, combine, trees=trees))
            for protocol in PROTOCOLS
        ]
        scores = [beside(m["f1"], theirs) for m, theirs in zip(found, published, strict=True)]
        rows.append([f"{name}, {combine}, {trees} trees", *scores, found[1]["mean_domain_f1"]])
    rows.append(["second word", *(m["baselines"]["second_word"]["f1"] for m in found), None])
    header = ["", *PROTOCOLS, "out-of-domain, mean over domains"]
    show("Table 2: weighted F1 on BLESS (the paper's in brackets)", header, rows)

    metrics, rows = runs.metrics("out-of-domain", RelationMethod("paper", trees=runs.trees)), []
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
        method = RelationMethod("paper", without=without, trees=runs.trees)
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
        method = RelationMethod(without=without)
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


def encoder(runs):
    rows = [
        [
            name,
            *(
                runs.metrics("lexical", RelationMethod(encoder=model), split)["f1"]
                for split in SPLITS
            ),
        ]
        for name, model in (("Default", None), (ENCODER, ENCODER))
    ]
    show("Lexical splits: weighted F1", ["", *SPLITS], rows)


def proposals(runs, own_model=False):
    """Precision at 10 against BLESS, without training or with a model of its other concepts."""
    pairs, gold = load_pairs(runs.pairs / "BLESS.txt"), defaultdict(set)
    for word1, word2, relation, _ in pairs:
        gold[word1, relation].add(word2)
    concepts = sorted({pair.word1 for pair in pairs})

    def precision(name, asked, proposed):
        found = [[precision_at(proposed(c, r), gold[c, r], 10) for r in TABLE_3] for c in asked]
        return [name, len(asked), *np.mean(found, axis=0).tolist(), float(np.mean(found))]

    def neighbours(vectors):
        found, forms = {}, runs.senses.wordnet.base_forms
        closest = nearest(unit(vectors.lookup(concepts)[0]), unit(vectors.matrix), 40)
        for concept, rows, cosines in zip(concepts, *closest, strict=True):
            words = dict.fromkeys(vectors.words[row].lower() for row in rows[np.argsort(-cosines)])
            found[concept] = [w for w in words if concept not in (w, *forms(w, "n"))]
        return lambda concept, _: found[concept]

    def answers(source, asked):
        best = defaultdict(list)
        for row in related(source, asked).to_pylist():
            best[row["word1"], BLESS_NAMES.get(row["relation"], row["relation"])].append(
                row["word2"]
            )
        return lambda *key: best[key]

    header = ["", "Concepts", *TABLE_3, "mean"]
    if own_model:
        asked = concepts[::5]
        training = [pair for pair in pairs if not {pair.word1, pair.word2} & set(asked)]
        model = train(training, runs.senses, drop_labels=["random"], negatives=2)
        row = precision("related --model", asked, answers(model, asked))
        return show("Precision at 10 with a model of BLESS's other concepts", header, [row])
    rows = [
        precision("Nearest in vectors.bin", concepts, neighbours(runs.senses.words)),
        precision("Nearest in the word knowledge", concepts, neighbours(load_knowledge().table())),
        precision("Highest possible", concepts, lambda *key: list(gold[key])),
    ]
    if runs.tables:
        rows.append(precision("related --tables", concepts, answers(runs.tables, concepts)))
    show("Precision at 10 against BLESS", header, rows)


def run_sections(description, sections):
    parser = argparse.ArgumentParser(description=description.partition("\n")[0])
    parser.add_argument("sections", nargs="+", choices=sections)
    parser.add_argument("--output", type=Path, default=Path("out/relations"))
    parser.add_argument("--tables", help="counts and collocates of the corpus")
    parser.add_argument("--trees", type=int, default=TREES, help="in each forest")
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
        __doc__,
        {
            "paper": paper,
            "default": default,
            "encoder": encoder,
            "related": proposals,
            "own-model": partial(proposals, own_model=True),
            "ablations": ablations,
        },
    )
