"""Accuracy of the tagger and of NLTK on EWT and GUM.

    python benchmarks/tagging_accuracy.py [--tagger NAME] [--ewt dev] [--spacy PYTHON]

The exit code is 1 if a figure is under its target.
"""

import argparse
import json
import os
import subprocess
import sys
from functools import partial
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from lexsem.corpus.reader import read_batches
from lexsem.tagging import load_tagger
from lexsem.tagging.lemmas import lemmatize

NOUNS = ["NN", "NNS"]
TARGETS = {"EWT tags": 95.5, "GUM tags": 96.0, "EWT token F1": 98.5, "EWT noun lemmas": 98.0}
SPACY = """
import json, sys, spacy
nlp = spacy.load("en_core_web_sm", enable=["tok2vec", "tagger"])
docs = nlp.pipe(spacy.tokens.Doc(nlp.vocab, words) for words in json.load(sys.stdin))
print(json.dumps([token.tag_ for doc in docs for token in doc]))
"""


def column(batches, name):
    return np.array(
        [x for b in batches for x in b.vocabulary.since()[name].take(b.types).to_pylist()], object
    )


def raw_paragraphs(path):
    """The text of a CoNLL-U file, with nothing to show where a sentence ends in a paragraph."""
    paragraphs = []
    for line in path.read_text(encoding="utf-8").split("\n"):
        if line.startswith("# newpar"):
            paragraphs.append(b"")
        elif line.startswith("# text = "):
            paragraphs[-1] += line.removeprefix("# text = ").encode() + b" "
    return b"".join(paragraphs), np.cumsum([0, *map(len, paragraphs)])


def spans(batches):
    """Tokens and sentences as spans of the text without its white space."""
    ends = [0, *accumulate(len("".join(word.split())) for word in column(batches, "word"))]
    sentences = np.cumsum([0, *np.concatenate([np.diff(b.sentences) for b in batches])])
    return set(pairwise(ends)), set(pairwise(ends[token] for token in sentences))


def f1(gold, found):
    return 200 * len(gold & found) / (len(gold) + len(found))


def tag_scores(tag, data, ewt_part):
    paths = {"EWT": f"en_ewt-ud-{ewt_part}.conllu", "GUM": "gum/dev"}
    scores = {}
    for source, path in paths.items():
        batches = list(read_batches([data / "treebanks" / path]))
        gold, found = column(batches, "pos"), np.array(tag(batches), object)
        scores[f"{source} tags"] = 100 * np.mean(gold == found)
        nouns = (set(np.flatnonzero(np.isin(tags, NOUNS))) for tags in (gold, found))
        scores[f"{source} common-noun F1"] = f1(*nouns)
    return scores


def spacy_tags(python, batches):
    sentences = [
        words.tolist()
        for b in batches
        for words in np.split(column([b], "word"), b.sentences[1:-1])
    ]
    output = subprocess.check_output([python, "-c", SPACY], input=json.dumps(sentences).encode())
    return json.loads(output)


def measure(name, data, ewt_part="test"):
    tagger, ewt_path = load_tagger(name), data / f"treebanks/en_ewt-ud-{ewt_part}.conllu"
    scores = tag_scores(lambda batches: column(map(tagger.retag, batches), "pos"), data, ewt_part)
    gold, found = (
        spans(list(read_batches([ewt_path]))),
        spans([tagger.annotate(*raw_paragraphs(ewt_path))]),
    )
    scores["EWT token F1"], scores["EWT sentence F1"] = map(f1, gold, found)
    scores["EWT noun lemmas"], scores["EWT noun lemmas, case too"] = noun_lemmas(ewt_path)
    return scores


def noun_lemmas(path):
    """Lemmas of NN and NNS given the right tag: ignoring case, as counts do, and exactly."""
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8").split("\n")]
    rows = [row for row in rows if row[0].isdigit() and row[4] in NOUNS]
    words, gold, tags = ([row[k] for row in rows] for k in (1, 2, 4))
    pairs = list(zip(gold, lemmatize(pa.array(words), pa.array(tags)).to_pylist(), strict=True))
    return 100 * np.mean([(a.lower() == b.lower(), a == b) for a, b in pairs], axis=0)


def missed(ours, nltk):
    targets = TARGETS | {"EWT sentence F1": nltk["EWT sentence F1"]}
    return [name for name, target in targets.items() if ours[name] < target]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tagger", default="default")
    parser.add_argument("--ewt", default="test", choices=["dev", "test"])
    parser.add_argument("--spacy", metavar="PYTHON", help="A Python that has en_core_web_sm.")
    options, data = parser.parse_args(), Path(os.environ["LEXSEM_DATA"])
    ours, nltk = (measure(name, data, options.ewt) for name in (options.tagger, "nltk"))
    # The nltk option uses lexsem's lemmatizer.
    table = {"lexsem": ours, "NLTK": {k: v for k, v in nltk.items() if "lemmas" not in k}}
    if options.spacy:
        table["spaCy"] = tag_scores(partial(spacy_tags, options.spacy), data, options.ewt)
    print(pd.DataFrame(table, list(ours)).to_string(float_format="%.2f", na_rep=""))
    sys.exit(f"Under target: {', '.join(missed(ours, nltk))}" if missed(ours, nltk) else 0)
