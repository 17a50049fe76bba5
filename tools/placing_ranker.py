"""Build lexsem/taxonomy/data/ranker.npz, the ranker behind `lexsem place`.

    lexsem run --input $LEXSEM_DATA/corpus --output general
    lexsem run --demo --output demo
    python tools/placing_ranker.py general demo

Leaves are taken out of WordNet a few thousand at a time, and their words are placed in what is
left. The small corpus teaches the ranker how far to trust thin counts. The test leaves of
benchmarks/placing.py are out of WordNet throughout, and the validation leaves are no examples.
It takes about three minutes, and 3 GB.
"""

import argparse

import numpy as np

from lexsem.store import open_run
from lexsem.taxonomy import holdout
from lexsem.taxonomy.building import build_index
from lexsem.taxonomy.features import Candidates
from lexsem.taxonomy.placer import Placer
from lexsem.taxonomy.ranker import PACKAGED
from lexsem.taxonomy.training import outcomes, train_ranker
from lexsem.taxonomy.usage import read_usage
from lexsem.vectors import WordKnowledge, load_knowledge
from lexsem.wordnet import load_wordnet

FOLDS = 4
# Users mostly place terms of their corpus, so few of the leaves that it lacks are examples.
MIN_FREQ, SHARE_OF_RARE = 2, 0.08
# The word knowledge lists most of WordNet's words, and far fewer of the really new ones.
SHARE_UNLISTED = 0.25


def chosen_leaves(leaves, usage, parts, random):
    freq = dict(zip(*usage.terms.select(["noun", "freq"]).to_pydict().values(), strict=True))
    return [
        leaf
        for leaf in leaves
        if leaf.part in parts
        and (freq.get(leaf.term, 0) >= MIN_FREQ or random.random() < SHARE_OF_RARE)
    ]


def examples(usage, leaves, hidden, random):
    """The candidates of some leaves' words, and which of them are right."""
    wordnet, numbers = holdout.without(load_wordnet(), [leaf.synset for leaf in leaves + hidden])
    index = build_index(wordnet, usage, load_knowledge())
    knowledge = WordKnowledge(load_knowledge().arrays)
    for leaf in leaves:
        if random.random() < SHARE_UNLISTED:
            knowledge.index.pop(leaf.term, None)
    placer = Placer(index, wordnet, knowledge, None)
    subjects = placer.subjects.of([leaf.term for leaf in leaves])
    is_ranked = [
        each == other and not each.senses
        for each, other in zip(subjects, placer.deciding(subjects), strict=True)
    ]
    ranked = np.flatnonzero(is_ranked)
    gold = (numbers[list(leaves[at].hypernyms)] for at in ranked)
    for batch in placer.candidates([subjects[at] for at in ranked]):
        right = outcomes(index.hierarchy, batch.synsets, [next(gold) for _ in batch.synsets])
        yield batch.synsets, batch.pair_features.astype(np.float16), batch.term_features, right


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("large", help="The results folder of a large general corpus.")
    parser.add_argument("small", help="That of a small one.")
    parser.add_argument("--epochs", type=int, default=6)
    parser.add_argument("--output", default=PACKAGED)
    arguments = parser.parse_args()
    random, leaves = np.random.default_rng(0), holdout.leaves(load_wordnet())
    hidden = [leaf for leaf in leaves if leaf.part in holdout.TEST]
    batches = []
    for folder, folds in ((arguments.large, FOLDS), (arguments.small, 1)):
        usage = read_usage(open_run(folder), load_knowledge())
        for parts in np.array_split(holdout.TRAINING, FOLDS)[:folds]:
            batches += examples(usage, chosen_leaves(leaves, usage, parts, random), hidden, random)
            print(f"{sum(len(batch[0]) for batch in batches):,} examples", flush=True)
    *columns, right = map(np.concatenate, zip(*batches, strict=True))
    batches.clear()
    ranker = train_ranker(Candidates(*columns), right, arguments.epochs)
    np.savez(arguments.output, **ranker._asdict())


if __name__ == "__main__":
    main()
