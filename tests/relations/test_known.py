import numpy as np
import pytest

from lexsem.relations.known import KnownPairs
from lexsem.vectors.words import unit


def known_features(pairs, asked, folds=None):
    words = ["oak", "tree", "plant", "elm"]
    vectors = unit(np.random.default_rng(0).random((4, 5), np.float32))
    known = KnownPairs(words, np.array(pairs), 2)
    values = known.features(vectors, words, vectors, np.array(asked), folds)
    return [dict(zip(known.names(["isa", "like"]), row, strict=True)) for row in values]


def test_labelled_pairs_describe_a_new_one():
    [found] = known_features([(0, 1, 0), (1, 2, 0), (3, 2, 0), (0, 3, 1)], [(0, 2)])
    paths = {name.partition(": ")[2] for name in found if "path" in name and found[name]}
    assert paths == {"isa, then isa", "like, then isa"}
    # Both of plant's partners, out of two and a prior of one.
    assert found["labelled isa: a word like word1 and word2 (share)"] == pytest.approx(2 / 3)


@pytest.mark.parametrize("folds", [None, np.arange(5)])
def test_a_pairs_own_label_is_not_among_its_features(folds):
    others = [(0, 1, 0), (1, 2, 0), (3, 2, 0), (0, 3, 1)]
    asked = [(0, 2), *(pair[:2] for pair in others)]
    one, other = (known_features([(0, 2, label), *others], asked, folds)[0] for label in (0, 1))
    assert one == other
