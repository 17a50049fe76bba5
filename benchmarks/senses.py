"""What AutoExtend gains, and how fast it and the 22 similarities run. Needs LEXSEM_DATA.

    python benchmarks/senses.py quality|speed --output out/relations
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from relations import Runs, show
from senses_plain import PlainAutoExtend, plain_similarities

from lexsem.relations import Method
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


def quality(data, output):
    from gensim.test.utils import datapath
    from scipy.stats import spearmanr

    lines = Path(datapath("simlex999.txt")).read_text().splitlines()
    word1, word2, ratings = zip(*(row.split() for row in lines if row[0] != "#"), strict=True)
    columns = ("word", "sense_max", "sense_sum", "concept_max", "concept_sum")
    methods = Method("paper", without=["vectors"], trees=25), Method("paper", trees=25)
    rows = []
    for runs in (Runs(data, output / "untrained", None, steps=0), Runs(data, output, None)):
        values = join_pairs(word1, word2, runs.senses).similarities.values
        rho = [spearmanr(values[:, NAMES.index(c)], np.array(ratings, float))[0] for c in columns]
        f1 = [runs.metrics("out-of-domain", method)["f1"] for method in methods]
        losses = runs.senses.about["losses"]
        rows.append([len(losses) - 1, losses[-1], *rho, *f1])
    header = ["Steps", "Loss", *columns, "BLESS: 22 similarities", "BLESS: all features"]
    show("Spearman on SimLex-999, and out-of-domain F1 with 25 trees", header, rows)


def autoextend_speed(data, senses, dimensions=3):
    wordnet = senses.wordnet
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
        arguments = ["senses", "--vectors", data / "vectors.bin", "--output", folder]
        command = [sys.executable, "-m", "lexsem", *arguments]
        whole, _ = timed(lambda: subprocess.run(command, check=True, capture_output=True))
    rows = [
        ["Plain SciPy, 1,000 steps (scaled up)", f"{target:.4f}", f"{seconds:.0f}", None],
        [f"lexsem, {steps} steps", f"{losses[steps]:.4f}", f"{reached:.1f}", f"{seconds / reached:.0f}x"],
        [f"`lexsem senses`, {STEPS} steps", f"{losses[-1]:.4f}", f"{whole:.1f}", f"{seconds / whole:.0f}x"],
    ]  # fmt: skip
    show("AutoExtend", ["", f"Loss in {dimensions} dimensions", "Seconds for all", "Ratio"], rows)
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1e6:.1f} GB")


def similarity_speed(data, senses):
    import nltk
    from nltk.corpus import wordnet

    nltk.data.path.append(str(data / "nltk_data"))
    wordnet.ensure_loaded()
    pairs = [pair[:2] for pair in load_pairs(data / "relations/BLESS.txt", drop_labels=["random"])]
    known = {w: senses.wordnet.senses_of_form(w) and w in senses.words.index for p in pairs for w in p}
    word1, word2 = zip(*(pair for pair in pairs if known[pair[0]] and known[pair[1]]), strict=True)
    joined = join_pairs(word1, word2, senses)
    entries, sets = joined.entries, node_sets(senses, joined.entries).values()
    named = {senses.node_name(n): senses.nodes[n] for each in sets for n in each.values.tolist()}
    named |= dict(zip(entries.words, entries.vectors, strict=True))

    def plain():
        return [plain_similarities(wordnet, named, *pair) for pair in zip(word1, word2, strict=True)]

    (first, expected), (again, _) = timed(plain), timed(plain)
    assert np.allclose(expected, joined.similarities.values, atol=1e-5)
    whole, _ = timed(lambda: join_pairs(word1, word2, senses), 5)
    looked_up, _ = timed(lambda: similarities(senses, entries, joined.first, joined.second), 5)
    cases = (("From words", first, whole), ("With the words looked up before", again, looked_up))
    rows = [
        [name, f"{len(word1) / theirs:,.0f}", f"{len(word1) / ours:,.0f}", f"{theirs / ours:.0f}x"]
        for name, theirs, ours in cases
    ]
    show("The 22 similarities: pairs a second", ["", "NLTK and NumPy", "lexsem", "Ratio"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("what", choices=["quality", "speed"])
    parser.add_argument("--output", type=Path, default=Path("out/relations"))
    options, data = parser.parse_args(), Path(os.environ["LEXSEM_DATA"])
    if options.what == "quality":
        return quality(data, options.output)
    senses = Runs(data, options.output, None).senses
    autoextend_speed(data, senses)
    similarity_speed(data, senses)


if __name__ == "__main__":
    main()
