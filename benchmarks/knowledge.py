"""The general word knowledge beside the vectors that it was made from. Needs LEXSEM_DATA.

    python benchmarks/knowledge.py [--draws 5] [--encoder NAME] [--tables DIR]

Each class is ranked by the cosine with the mean of ten seeds. Tuning used other classes.
With --tables it also times the vectors and the sense vectors of that corpus.
"""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np
from gensim.test.utils import datapath
from measure import data_folder, row, table
from scipy.stats import spearmanr
from sklearn.metrics import average_precision_score

from lexsem import open_run
from lexsem.vectors import WordVectors, load_knowledge, load_vectors
from lexsem.vectors.adapted import adapted_vectors, make_corpus_senses
from lexsem.vectors.encoder import load_encoder
from lexsem.vectors.words import unit
from lexsem.wordnet import load_wordnet

CLASSES = """body_of_water.n.01 publication.n.01 metallic_element.n.01 tree.n.01 dish.n.02 game.n.01
    occupation.n.01 entertainer.n.01 implement.n.01 equipment.n.01 facility.n.01
    cost.n.01 gathering.n.01 number.n.02 motion.n.06 attitude.n.01 protective_covering.n.01
    natural_process.n.01 document.n.01 bad_person.n.01"""


def whitened(vectors):
    rows = unit(vectors.matrix)
    rows -= rows.mean(axis=0)
    variances, axes = np.linalg.eigh(rows.T @ rows)
    return WordVectors(vectors.words, unit(rows @ (axes / variances**0.5)))


def quality(sources, listed, draws):
    wordnet, random = load_wordnet(), np.random.default_rng(0)
    first = {lemma: wordnet.senses_of(lemma, "n")[:1] for lemma in wordnet.lemmas}
    first = {
        k: own[0] for k, own in first.items() if len(own) and not wordnet.sense_capital[own[0]]
    }
    nouns, senses = list(first), np.array(list(first.values()))
    is_listed = np.array([noun in listed for noun in nouns])
    is_multiword = np.array(["_" in noun for noun in nouns])
    is_common = is_listed & (wordnet.sense_count[senses] > 0)
    bands = {
        "Common": is_common,
        "Rare": is_listed & ~is_common,
        "Multiword": ~is_listed & is_multiword,
        "Unlisted": ~is_listed & ~is_multiword,
    }
    tasks = []
    for name in CLASSES.split():
        members = wordnet.closure([wordnet.synset(name)], "hyponym")[wordnet.sense_synset[senses]]
        common = np.flatnonzero(members & is_common)
        tasks += [(members, random.permutation(common)[:10]) for _ in range(draws)]
    lines = Path(datapath("simlex999.txt")).read_text().splitlines()
    left, right, ratings = zip(*(line.split() for line in lines if line[0] != "#"), strict=True)
    table("Vectors", *(f"{name} ({band.sum():,})" for name, band in bands.items()), "SimLex-999")
    for name, source in sources.items():
        vectors = unit(source.lookup(nouns)[0])
        vectors = unit(vectors - vectors[is_listed].mean(axis=0) * vectors.any(1, keepdims=True))
        precisions = [[] for _ in bands]
        for members, seeds in tasks:
            scores = vectors @ vectors[seeds].mean(axis=0)
            for found, band in zip(precisions, bands.values(), strict=True):
                judged = np.setdiff1d(np.flatnonzero(band), seeds)
                if members[judged].any():
                    found.append(average_precision_score(members[judged], scores[judged]))
        cosines = np.sum(unit(source.lookup(left)[0]) * unit(source.lookup(right)[0]), axis=1)
        figures = [*map(np.mean, precisions), spearmanr(cosines, np.array(ratings, float))[0]]
        row(name, *(f"{figure:.3f}" for figure in figures))


def timed(name, function):
    began, used = time.perf_counter(), time.process_time()
    function()
    row(name, f"{time.perf_counter() - began:.2f}", f"{time.process_time() - used:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--draws", type=int, default=5, help="sets of seeds for each class")
    parser.add_argument("--encoder", help="also score this encoder, which takes two minutes more")
    parser.add_argument("--tables", help="a folder that `lexsem run` wrote")
    given = parser.parse_args()
    table("Work", "Seconds", "CPU seconds")
    timed("Load the word knowledge, and look up a word", lambda: load_knowledge().lookup(["cat"]))
    if given.tables:
        run = open_run(given.tables)
        timed(
            "Word vectors", lambda: adapted_vectors(run.table("nouns"), run.batches("collocates"))
        )
        with tempfile.TemporaryDirectory() as folder:
            timed("Word and sense vectors", lambda: make_corpus_senses(given.tables, folder))
    if given.draws:
        pretrained = load_vectors(data_folder() / "vectors.bin")
        sources = {"`vectors.bin`": pretrained, "The same, whitened": whitened(pretrained)}
        sources |= {given.encoder: load_encoder(given.encoder)} if given.encoder else {}
        sources["lexsem's word knowledge"] = load_knowledge()
        quality(sources, pretrained.index, given.draws)
