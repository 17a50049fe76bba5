"""Finding, ranking and counting terms: terms.py [--every N] [--tokens 200M|500M|2B] [PART...].

Parts: ranking (ACTER), phrases (beside gensim), counting (with a million terms). The part `scale`
runs only when named. `--every N` takes every Nth file of corpus/.
"""

import argparse
import re
import sys
import tempfile
from pathlib import Path

import numpy as np
import pyarrow.compute as pc
from measure import BIN, data_folder, files_in, measure, row, table
from scale import COPIES, growing_corpus

import lexsem
from lexsem.corpus.reader import read_batches
from lexsem.terms import ranking as scoring
from lexsem.terms.candidates import CandidateFinder
from lexsem.terms.entries import is_whole
from lexsem.terms.patterns import load_patterns
from lexsem.terms.spelling import as_text
from lexsem.terms.totals import add_up
from lexsem.terms.words import TermWords, describe_words
from lexsem.vectors import load_knowledge

DOMAINS = ("corp", "equi", "wind")
MILLION = 1_000_000
GENSIM = """
import re, sys
from gensim.models.phrases import ENGLISH_CONNECTOR_WORDS, Phrases
texts = (open(path, errors="replace").read().lower() for path in sys.argv[1:])
lines = (re.findall(r"\\w+", line) for text in texts for line in text.splitlines())
Phrases(filter(None, lines), connector_words=ENGLISH_CONNECTOR_WORDS).freeze()
"""


def gold_key(term):
    """A term without its case, punctuation and regular plural, independently of lexsem's keys."""
    words = " ".join(re.findall(r"[^\W_]+", re.sub(r"['’]s\b", "", term.lower())))
    words = re.sub(r"(?<=\w\w)ies$", "y", words)
    return re.sub(r"(?:(?<=ss|us|ch|sh)|(?<=x)|(?<=[^aeiou]o))es$|(?<=\w\w[^sui\W])s$", "", words)


class Domain:
    """One of ACTER's domains: its candidates' features, and which candidates people marked."""

    def __init__(self, name):
        folder = data_folder() / "terms" / name
        pieces = CandidateFinder(load_patterns()).pieces(read_batches(folder / "texts"))
        totals = add_up(piece for _, piece in pieces)
        found, described = (
            totals.candidates,
            describe_words([totals.words], totals.tokens, load_knowledge()),
        )
        words = TermWords.of(as_text(found["key"]), described)
        features = scoring.features(found, words, is_whole(found, words))
        self.features = np.column_stack([features[name] for name in scoring.WEIGHTS])
        self.freq, self.keys = (
            found["freq"].to_numpy(),
            list(map(gold_key, found["form"].to_pylist())),
        )
        self.gold = set(map(gold_key, (folder / "terms.txt").read_text().splitlines()))
        self.is_gold = [key in self.gold for key in self.keys]

    def r_precision(self, scores):
        best = dict.fromkeys(self.keys[at] for at in np.argsort(-scores, kind="stable"))
        return len(self.gold.intersection(list(best)[: len(self.gold)])) / len(self.gold)


def ranking(work, options):
    from sklearn.linear_model import LogisticRegression

    domains = list(map(Domain, DOMAINS))

    def held_out(domain):
        others = [each for each in domains if each is not domain]
        features, is_gold = (
            np.vstack([d.features for d in others]),
            np.hstack([d.is_gold for d in others]),
        )
        model = LogisticRegression(solver="newton-cholesky").fit(features, is_gold)
        return domain.features @ model.coef_[0].round(1)

    table("R-precision", *DOMAINS, "Mean")
    for name, scores in {
        "Frequency": lambda domain: domain.freq,
        "Weights fitted on the other two domains": held_out,
        "The built-in weights": lambda domain: domain.features @ list(scoring.WEIGHTS.values()),
    }.items():
        found = [domain.r_precision(scores(domain)) for domain in domains]
        row(name, *(f"{value:.3f}" for value in [*found, np.mean(found)]))


def run(command, inputs, output, *more):
    return measure(BIN / "lexsem", command, "--input", *inputs, "--output", output, *more)


def raw_files(options):
    return files_in(data_folder() / "corpus")[:: options.every]


def raw_inputs(options):
    return raw_files(options) if options.every > 1 else [data_folder() / "corpus"]


def stored(work, options):
    if not (work / "stored").exists():
        run("tag", raw_inputs(options), work / "stored")
    return [work / "stored"]


def phrases(work, options):
    peer = measure(sys.executable, "-c", GENSIM, *raw_files(options))
    table("Finding terms in corpus/", "s", "GB", "Times as fast")
    row("gensim's Phrases", *peer[:2], "")
    for name, inputs in {"raw text": raw_inputs(options), "stored": stored(work, options)}.items():
        ours = run("terms", inputs, work / "terms")
        row(f"`lexsem terms`, {name}", *ours[:2], peer.seconds / ours.seconds)


def million_terms(inputs, work):
    """A list of the corpus's commonest phrases, filled up with others that it lacks."""
    run("terms", inputs, work / "all", "--min-freq", 2)
    found = lexsem.read_table(work / "all", "terms", ["term", "freq"])
    found = found.filter(pc.match_substring_regex(found["term"], r"^[a-z]+( [a-z]+)+$"))
    terms = found.sort_by([("freq", "descending")])["term"][:MILLION].to_pylist()
    terms += [
        f"kind{number} {terms[number % len(terms)]}" for number in range(MILLION - len(terms))
    ]
    (work / "million.txt").write_text("\n".join(terms))
    return work / "million.txt"


def count_with_and_without(inputs, work, listed, output):
    table("`lexsem count`", "Tokens", "Nouns and terms", "s", "GB", "Ratio")
    plain = None
    for name, more in {"Without terms": (), **listed}.items():
        found = run("count", inputs, output, *more)
        plain, step = plain or found, lexsem.open_run(output).step("counts")
        row(name, f"{step.tokens:,}", f"{step.nouns:,}", *found[:2], found.seconds / plain.seconds)


def counting(work, options):
    inputs = stored(work, options)
    run("terms", inputs, work / "terms")
    listed = {
        "The corpus's entries": ("--terms", work / "terms"),
        "A million phrases": ("--terms", million_terms(inputs, work)),
    }
    count_with_and_without(inputs, work, listed, work / "counts")


def scale(work, options):
    inputs = growing_corpus(work, options.tokens)
    found = run("terms", inputs, work / "terms")
    table("`lexsem terms`", "Candidates kept", "s", "GB")
    row(options.tokens, f"{lexsem.open_run(work / 'terms').step('terms').rows:,}", *found[:2])
    listed = {"A million phrases": ("--terms", million_terms(inputs[:2], work))}
    count_with_and_without(inputs, work, listed, work / "counts")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (ranking, phrases, counting, scale)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["ranking", "phrases", "counting"])
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--tokens", choices=COPIES, default="200M")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in options.parts:
            parts[name](Path(folder), options)
