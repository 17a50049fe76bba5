"""Ways to divide labelled pairs into training and test rows."""

from collections.abc import Sequence

import numpy as np

from lexsem.errors import LexsemError
from lexsem.learn.folds import Fold, lexical_splits, splits, stratified
from lexsem.lists import Pair

PROTOCOLS = ("in-domain", "out-of-domain", "collapsed", "split", "lexical")


def make_folds(
    protocol: str, pairs: Sequence[Pair], held_out: int, seed: int, source: str
) -> list[Fold]:
    """`held_out` pairs at the end come from a test file."""
    if protocol not in PROTOCOLS:
        raise LexsemError(f"{protocol!r} is no protocol. Choose from {', '.join(PROTOCOLS)}.")
    if (protocol == "split") != bool(held_out):
        raise LexsemError("--protocol split needs --test FILE, and no other protocol takes it.")
    rng, rows = np.random.default_rng(seed), np.arange(len(pairs))
    word1, word2, relations, domains = map(np.array, zip(*pairs, strict=True))
    if protocol.endswith("-domain") and (domains == "").any():
        first = next(pair for pair in pairs if not pair.domain)
        raise LexsemError(
            f"{source}: {first.word1}, {first.word2} has no domain. {protocol} needs one for each "
            "pair, in a fourth column. Without domains, use --protocol collapsed or lexical."
        )
    if protocol == "split":
        folds = [(rows[:-held_out], rows[-held_out:])]
    elif protocol == "collapsed":
        folds = splits(stratified(relations, 10, rng))
    elif protocol == "in-domain":
        folds = [
            (within[train], within[test])
            for _, within in splits(domains)
            for train, test in splits(stratified(relations[within], 5, rng))
        ]
    elif protocol == "out-of-domain":
        folds = splits(domains)
    else:
        folds = lexical_splits(np.column_stack([word1, word2]), 3, rng)
    folds = [(train, test) for train, test in folds if len(test)]
    if not folds or not all(len(train) for train, _ in folds):
        raise LexsemError(
            f"{source}: {protocol} leaves a fold with no pairs. Give more pairs, or more domains."
        )
    return folds
