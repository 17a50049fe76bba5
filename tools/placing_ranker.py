"""Build lexsem/taxonomy/data/ranker.npz, the ranker behind `lexsem place`.

    lexsem run --input $LEXSEM_DATA/corpus --output general
    make demo
    python tools/placing_ranker.py general out/demo

Leaves are taken out of WordNet a few thousand at a time, and their words are placed in what is
left. The small corpus teaches the ranker how far to trust thin counts. The test leaves of
benchmarks/placing.py are out of WordNet throughout, and the validation leaves are no examples.
It takes about three minutes, and 3 GB.
"""

import argparse
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from lexsem.store import open_run
from lexsem.taxonomy import holdout, spelling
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
# WordNet lists a multiword term mostly if its meaning is not plain, as with "sea lily". Those that
# it leaves out are nearly all kinds of their head, so this many are examples of that, in each fold.
PLAIN_TERMS, SHARE_OF_MULTIWORD = 2000, 0.55
# Users also name terms that their corpus lacks, and words whose spelling says nothing.
SHARE_UNSEEN, SHARE_OPAQUE = 0.25, 0.08


def chosen_leaves(leaves, usage, parts, random):
    freq = dict(zip(*usage.terms.select(["noun", "freq"]).to_pydict().values(), strict=True))
    return [
        leaf
        for leaf in leaves
        if leaf.part in parts
        and (" " not in leaf.term or random.random() < SHARE_OF_MULTIWORD)
        and (freq.get(leaf.term, 0) >= MIN_FREQ or random.random() < SHARE_OF_RARE)
    ]


def plain_terms(usage, wordnet, random):
    """Multiword terms of the corpus that WordNet never had, with all the senses of their heads."""
    is_plain = pc.field("entry") & (pc.field("kind") == "noun")
    terms = usage.terms.filter(is_plain & pc.match_substring(pc.field("noun"), " "))["noun"]
    found = {}
    for term in terms.take(random.permutation(len(terms))[:PLAIN_TERMS]).to_pylist():
        heads = spelling.shorter_terms(spelling.head_last(term))
        lemmas = (spelling.noun_lemma(wordnet, words) for words in heads)
        head = next((lemma for lemma in lemmas if lemma is not None), None)
        if head is not None and spelling.noun_lemma(load_wordnet(), term.split()) is None:
            found[term] = np.array(wordnet.synsets(wordnet.lemmas[head], "n"))
    return found


def examples(usage, leaves, hidden, random):
    """Batches of candidates, each with the marks of those that are right."""
    wordnet, numbers = holdout.without(load_wordnet(), [leaf.synset for leaf in leaves + hidden])
    index = build_index(wordnet, usage, load_knowledge())
    knowledge = WordKnowledge(load_knowledge().arrays)
    for leaf in leaves:
        if random.random() < SHARE_UNLISTED:
            knowledge.index.pop(leaf.term, None)
    gold = {leaf.term: numbers[list(leaf.hypernyms)] for leaf in leaves}
    plain = plain_terms(usage, wordnet, random)
    gold = plain | gold
    placer = Placer(index, wordnet, knowledge, None)
    subjects = placer.subjects.of(list(gold))

    def weakened(subject):
        if subject.spelled in plain:
            return replace(subject, row=-1) if random.random() < SHARE_UNSEEN else subject
        is_word_of_corpus = subject.row >= 0 and " " not in subject.spelled
        return replace(subject, is_lookalike=is_word_of_corpus and random.random() < SHARE_OPAQUE)

    ranked = {
        weakened(subject): hypernyms
        for subject, decider, hypernyms in zip(
            subjects, placer.deciding(subjects), gold.values(), strict=True
        )
        if subject == decider and not subject.senses
    }
    answers = iter(ranked.values())
    for batch in placer.candidates(list(ranked)):
        right = outcomes(index.hierarchy, batch.synsets, [next(answers) for _ in batch.synsets])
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
    for run, folds in ((open_run(arguments.large), FOLDS), (open_run(arguments.small), 1)):
        usage = read_usage(run, load_knowledge())
        for parts in np.array_split(holdout.TRAINING, FOLDS)[:folds]:
            batches += examples(usage, chosen_leaves(leaves, usage, parts, random), hidden, random)
            print(f"{sum(len(batch[0]) for batch in batches):,} examples", flush=True)
    *columns, right = map(np.concatenate, zip(*batches, strict=True))
    batches.clear()
    ranker = train_ranker(Candidates(*columns), right, arguments.epochs)
    np.savez(arguments.output, **ranker._asdict())


if __name__ == "__main__":
    main()
