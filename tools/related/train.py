"""Train the ranker behind `lexsem related`, on the model-labelled lists in relata.tsv.

    python tools/related/train.py LARGE SMALL [--validate]

LARGE and SMALL are folders of `lexsem run`: one of a large general corpus, and the demo's. None of
the listed words is a concept of BLESS, on which the ranker is tested.
"""

import argparse
import csv
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexsem.learn.boosting import BoostedTrees
from lexsem.learn.folds import splits
from lexsem.learn.metrics import precision_at
from lexsem.lexicon.related import Relata
from lexsem.relations.relata.ranker import PACKAGED, RELATIONS, Ranker
from lexsem.relations.relata.ties import Meaning

UNRELATED_WEIGHT = 4  # One in so many unlisted candidates is kept.


class Example(NamedTuple):
    word: int
    view: str
    listed: dict[str, list[str]]
    candidates: list[str]
    columns: dict[str, np.ndarray]


def examples(large, small):
    """Each word in the large corpus, and then in the small one or as if WordNet lacked it."""
    with Path(__file__).with_name("relata.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    large, small, random = Relata(large), Relata(small), np.random.default_rng(0)
    for number, row in enumerate(rows):
        word, listed = row["word"], {name: row[name].split(", ") for name in RELATIONS}
        meaning = large.meaning(word)
        yield Example(number, "large corpus", listed, *large.candidates.of(word, meaning))
        if number % 3:
            found = small.candidates.of(word, small.meaning(word))
            yield Example(number, "small corpus", listed, *found)
        elif meaning.senses:
            guess = guessed(large.placer.wordnet, meaning, random)
            yield Example(number, "not in WordNet", listed, *large.candidates.of(word, guess))


def guessed(wordnet, meaning, random):
    """Hypernyms as placing gives them: unsure, and often an ancestor or an aunt of the true one."""
    up, down = wordnet.links("hypernym"), wordnet.links("hyponym")
    parent = up[max(meaning.senses, key=meaning.senses.get)][0]
    above = up[parent][0] if len(up[parent]) else parent
    places = [parent, above, *random.choice(down[above], 2)]
    return Meaning({}, dict(zip(places, 0.7 * random.dirichlet([2, 1, 1, 1]), strict=True)))


def train(taught):
    names = list(taught[0].columns)
    x = np.vstack([np.column_stack([each.columns[name] for name in names]) for each in taught])
    labels = [
        next((k for k, name in enumerate(RELATIONS) if word in each.listed[name]), len(RELATIONS))
        for each in taught
        for word in each.candidates
    ]
    y, draw = np.array(labels), np.random.default_rng(0).random(len(labels))
    kept = (y < len(RELATIONS)) | (draw < 1 / UNRELATED_WEIGHT)
    trees = BoostedTrees(rounds=200, max_features=0.3, random_cuts=True).fit(x[kept], y[kept])
    return Ranker(names, trees.model_, UNRELATED_WEIGHT)


def validate(every):
    """Precision at 10 against the lists, for words that were not in training."""
    scores = {}
    for taught, asked in splits(np.array([each.word % 2 for each in every])):
        ranker = train([every[at] for at in taught])
        for each in (every[at] for at in asked):
            best = list(ranker.best(each.columns, 10))
            ranked = {r: [each.candidates[at] for of, at, _ in best if of == r] for r in RELATIONS}
            found = [precision_at(ranked[name], each.listed[name], 10) for name in RELATIONS]
            scores.setdefault(each.view, []).append(found)
    for view, found in scores.items():
        print(view, dict(zip(RELATIONS, np.mean(found, axis=0).round(3).tolist(), strict=True)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folders", nargs=2)
    parser.add_argument("--validate", action="store_true", help="also cross-validate, by word")
    options = parser.parse_args()
    found = list(examples(*options.folders))
    if options.validate:
        validate(found)
    train(found).save(PACKAGED)
