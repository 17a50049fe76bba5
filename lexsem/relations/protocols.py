"""Ways to divide labelled pairs into training and test rows."""

from collections.abc import Iterator, Sequence

import numpy as np

from lexsem.errors import LexsemError
from lexsem.lists import Pair

PROTOCOLS = ("in-domain", "out-of-domain", "collapsed", "split", "lexical")
Fold = tuple[np.ndarray, np.ndarray]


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
        folds = list(_stratified(rows, relations, 10, rng))
    elif protocol == "in-domain":
        within = (rows[domains == domain] for domain in np.unique(domains))
        folds = [fold for each in within for fold in _stratified(each, relations, 5, rng)]
    elif protocol == "out-of-domain":
        folds = [
            (rows[domains != domain], rows[domains == domain]) for domain in np.unique(domains)
        ]
    else:
        words, places = np.unique([word1, word2], return_inverse=True)
        thirds = (rng.permutation(len(words)) % 3)[places]
        folds = [
            (rows[(thirds != k).all(axis=0)], rows[(thirds == k).all(axis=0)]) for k in range(3)
        ]
    folds = [(train, test) for train, test in folds if len(test)]
    if not folds or not all(len(train) for train, _ in folds):
        raise LexsemError(
            f"{source}: {protocol} leaves a fold with no pairs. Give more pairs, or more domains."
        )
    return folds


def _stratified(
    rows: np.ndarray, relations: np.ndarray, count: int, rng: np.random.Generator
) -> Iterator[Fold]:
    """Deal the rows out label by label. A label may have fewer rows than there are folds."""
    shuffled = rng.permutation(rows)
    dealt = shuffled[np.argsort(relations[shuffled], kind="stable")]
    for fold in range(count):
        yield np.setdiff1d(rows, dealt[fold::count]), np.sort(dealt[fold::count])
