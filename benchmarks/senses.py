"""What AutoExtend gains, and the speed of it and of what is built on it. Needs LEXSEM_DATA.

    python benchmarks/senses.py --output out/relations [--tables DIR] SECTION...

Sections: quality, autoextend, similarities, predict and join. The last needs --tables.
"""

import os
import shutil
import tempfile
import time
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pyarrow as pa
from measure import BIN, CORES, measure
from pyarrow import csv
from relations import Runs, run_sections, show
from senses_plain import PlainAutoExtend, plain_similarities

from lexsem import open_run, read_table
from lexsem.relations import train
from lexsem.relations.features import join_pairs
from lexsem.relations.pairs import load_pairs
from lexsem.vectors.autoextend import STEPS, AutoExtend
from lexsem.vectors.similarities import NAMES, node_sets, similarities


def timed(function, repeats=1):
    seconds = []
    for _ in range(repeats):
        began = time.perf_counter()
        result = function()
        seconds.append(time.perf_counter() - began)
    return min(seconds), result


def quality(runs):
    from gensim.test.utils import datapath
    from scipy.stats import spearmanr

    lines = Path(datapath("simlex999.txt")).read_text().splitlines()
    word1, word2, ratings = zip(*(row.split() for row in lines if row[0] != "#"), strict=True)
    columns = ("word", "sense_max", "sense_sum", "concept_max", "concept_sum")
    rows = []
    for each in (Runs(runs.data, runs.output / "untrained", None, steps=0), runs):
        values = join_pairs(word1, word2, each.senses).similarities.values
        rho = [spearmanr(values[:, NAMES.index(c)], np.array(ratings, float))[0] for c in columns]
        losses = each.senses.summary.losses
        rows.append([len(losses) - 1, losses[-1], *rho])
    header = ["Steps", "Loss", *columns]
    show("Spearman on SimLex-999", header, rows)


def autoextend(runs, dimensions=3):
    senses, wordnet = runs.senses, runs.senses.wordnet
    vectors, known = senses.words.lookup(wordnet.lemmas)
    problem = AutoExtend.of_wordnet(wordnet, known[wordnet.sense_lemma])
    plain = PlainAutoExtend(problem.word_of, problem.synset_of, problem.related)
    sample = vectors[problem.words, :dimensions].astype(float)
    seconds, target = timed(lambda: sum(plain.train(values) for values in sample.T))
    seconds *= vectors.shape[1] / dimensions
    losses = problem.solve(vectors[:, :dimensions]).losses
    steps = int(np.flatnonzero(losses <= target)[0])
    reached, _ = timed(lambda: problem.solve(vectors, steps))
    with tempfile.TemporaryDirectory() as folder:
        arguments = ["senses", "--vectors", runs.data / "vectors.bin", "--output", folder]
        whole, gigabytes, _ = measure(BIN / "lexsem", *arguments)
    cases = (
        ("Plain SciPy, 1,000 steps (scaled up)", target, seconds),
        (f"lexsem, {steps} steps", losses[steps], reached),
        (f"`lexsem senses` from start to end, {STEPS} steps", losses[-1], whole),
    )
    rows = [
        [name, f"{loss:.4f}", f"{own:.1f}", f"{seconds / own:.0f}x"] for name, loss, own in cases
    ]
    show("AutoExtend", ["", f"Loss in {dimensions} dimensions", "Seconds for all", "Ratio"], rows)
    print(f"Peak memory: {gigabytes:.1f} GB")


def similarity_speed(runs):
    import nltk
    from nltk.corpus import wordnet

    nltk.data.path.append(str(runs.data / "nltk_data"))
    wordnet.ensure_loaded()
    senses = runs.senses
    pairs = [
        pair[:2] for pair in load_pairs(runs.data / "relations/BLESS.txt", drop_labels=["random"])
    ]
    known = {
        w: senses.wordnet.senses_of_form(w) and w in senses.words.index for p in pairs for w in p
    }
    word1, word2 = zip(*(pair for pair in pairs if known[pair[0]] and known[pair[1]]), strict=True)
    joined = join_pairs(word1, word2, senses)
    entries, sets = joined.entries, node_sets(senses, joined.entries).values()
    named = {senses.node_name(n): senses.nodes[n] for each in sets for n in each.values.tolist()}
    named |= dict(zip(entries.words, entries.vectors, strict=True))

    def plain():
        return [
            plain_similarities(wordnet, named, *pair) for pair in zip(word1, word2, strict=True)
        ]

    (first, expected), (again, _) = timed(plain), timed(plain)
    assert np.allclose(expected, joined.similarities.values, atol=1e-5)
    cases = {
        "From words": (first, partial(join_pairs, word1, word2, senses)),
        "With the words looked up before": (
            again,
            partial(similarities, senses, entries, joined.first, joined.second),
        ),
    }
    rows = []
    for name, (theirs, function) in cases.items():
        rows.append([name, f"{len(word1) / theirs:,.0f}"])
        for threads in (1, CORES):
            with patch.dict(os.environ, OMP_NUM_THREADS=str(threads)):
                ours, _ = timed(function, 5)
            rows[-1].append(f"{len(word1) / ours:,.0f} ({theirs / ours:.0f}x)")
    header = ["", "NLTK and NumPy", "lexsem, 1 thread", f"{CORES} threads"]
    show("The 22 similarities: pairs a second", header, rows)


def predict(runs):
    """From the start of the process, with a model of 1,200 pairs of EVALution."""
    rows, pairs = [], load_pairs(runs.pairs / "EVALution/train.tsv")[:1200]
    for tables in dict.fromkeys([None, runs.tables]):
        with tempfile.TemporaryDirectory() as folder:
            train(pairs, runs.senses, folder, tables=tables)
            (pair := Path(folder, "pair.tsv")).write_text("alligator\treptile\n")
            options = ["--model", folder, "--senses", runs.senses.folder, "--pairs", pair]
            options += ["--tables", tables] if tables else []
            found = measure(BIN / "lexsem", "relations", "predict", *options, repeats=3)
        rows.append(["with" if tables else "without", f"{found.seconds:.1f}"])
    show("`predict` for one pair", ["Corpus evidence", "Seconds"], rows)


def join(runs):
    """Random pairs of the 30,000 commonest nouns."""
    if not runs.tables:
        return print("The join needs --tables.")
    nouns = read_table(runs.tables, "nouns").sort_by([("freq", "descending")])["noun"][:30_000]
    rng, rows = np.random.default_rng(0), []
    with tempfile.TemporaryDirectory(dir=runs.output) as folder:
        tables, pairs = shutil.copytree(runs.tables, f"{folder}/tables"), f"{folder}/pairs.csv"
        command = BIN / "lexsem", "features", "--tables", tables, "--senses", runs.senses.folder
        measure(*command)  # the nouns' table, which later calls keep
        for count in (1_000_000, 10_000_000):
            words = [nouns.take(rng.integers(len(nouns), size=count)) for _ in range(2)]
            csv.write_csv(pa.table(words, ["word1", "word2"]), pairs)
            found = measure(*command, "--pairs", pairs)
            assert open_run(tables).step("pair_features").coverage["pairs"] == count
            size = sum(file.stat().st_size for file in Path(tables, "pair_features").iterdir())
            rows.append([f"{count:,}", *(f"{x:.1f}" for x in (*found[:2], size / 1e9))])
    show("`lexsem features`", ["Pairs", "Seconds", "Peak memory, GB", "Table, GB"], rows)


def main():
    sections = {section.__name__: section for section in (quality, autoextend, predict, join)}
    run_sections(__doc__, sections | {"similarities": similarity_speed})


if __name__ == "__main__":
    main()
