import lightgbm
import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression

from lexsem.relations.boosting import as_trees
from lexsem.relations.forest import train_forest
from lexsem.relations.known import KnownPairs
from lexsem.relations.network import train_network
from lexsem.vectors.words import unit


@pytest.fixture
def problem():
    """Three labels that no line separates, with noise columns."""
    inputs = np.random.default_rng(0).normal(size=(3000, 9)).astype(np.float32)
    return inputs, (inputs[:, 0] * inputs[:, 1] > 0) + (inputs[:, 2] > 0.5).astype(int)


def test_forest_agrees_with_scikit_learn(problem):
    inputs, labels = problem
    ours = train_forest([(inputs[:2000], np.arange(2000))], labels[:2000], 3, 100, 0)
    peer = RandomForestClassifier(random_state=0).fit(inputs[:2000], labels[:2000])
    found, expected = ours.scores(inputs[2000:]), peer.predict_proba(inputs[2000:])
    assert np.abs(found - expected).mean() < 0.04
    accuracy = [np.mean(scores.argmax(axis=1) == labels[2000:]) for scores in (found, expected)]
    assert accuracy[0] == pytest.approx(accuracy[1], abs=0.02)


def test_shared_vectors_give_the_same_forest(problem):
    inputs, labels = problem
    places, every = np.arange(300) % 40, np.arange(300)
    shared, spelled_out = (
        train_forest([(inputs[every, :2], every), block], labels[every], 3, 5, 0)
        for block in [(inputs[:40], places), (inputs[places], every)]
    )
    assert all(map(np.array_equal, vars(shared).values(), vars(spelled_out).values()))


def test_a_narrow_block_is_drawn_as_often_as_a_wide_one(problem):
    inputs, rows = problem[0], np.arange(200)
    blocks = [(np.tile(inputs[rows, 3:], 100), rows), (inputs[rows, :1], rows)]
    trees = train_forest(blocks, (inputs[rows, 0] > 0).astype(int), 2, 20, 0)
    assert (trees.features[trees.roots] == 600).all()


def test_rows_that_cannot_be_told_apart_share_a_leaf():
    trees = train_forest([(np.ones((1, 4), "f"), np.zeros(400, int))], np.arange(400) % 2, 2, 9, 0)
    assert trees.scores(np.ones((1, 4), "f"))[0] == pytest.approx([0.5, 0.5], abs=0.05)


def test_stored_trees_score_as_lightgbm_does(problem):
    inputs, labels = problem
    settings = {"objective": "multiclass", "num_class": 3, "verbose": -1, "num_threads": 1}
    booster = lightgbm.train(settings, lightgbm.Dataset(inputs, labels), 10)
    trees = as_trees(booster.dump_model()["tree_info"], 3)
    scores = trees.scores(inputs)
    assert scores == pytest.approx(booster.predict(inputs, raw_score=True), abs=1e-4)
    moved = [trees.contributions(row).sum(axis=0) for row in inputs[:2]]
    assert moved[0] - moved[1] == pytest.approx(scores[0] - scores[1], abs=1e-4)


def test_network_learns_what_no_line_separates(problem):
    inputs, labels = problem
    inputs = np.tile(inputs[:, :3], 10)  # like real inputs, they outlast dropout
    network = train_network(inputs.__getitem__, labels[:2000], 3, 0)
    line = LogisticRegression().fit(inputs[:2000], labels[:2000])
    accuracy = np.mean(network.scores(inputs[2000:]).argmax(axis=1) == labels[2000:])
    assert accuracy > line.score(inputs[2000:], labels[2000:]) + 0.1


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
