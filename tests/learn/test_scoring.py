import numpy as np
import pytest
from scipy.special import expit

from lexsem.learn.calibration import fit_sigmoid
from lexsem.learn.folds import lexical_splits, splits, stratified
from lexsem.learn.metrics import label_metrics, precision_at


def test_folds_spread_each_label_evenly():
    labels = np.repeat(list("abc"), [20, 10, 2])
    folds = splits(stratified(labels, 5, np.random.default_rng(0)))
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(32))
    for train, test in folds:
        assert sorted([*train, *test]) == list(range(32))
        assert "".join(labels[test]) in ("aaaabb", "aaaabbc")


def test_lexical_folds_share_no_word():
    random = np.random.default_rng(0)
    words = random.integers(30, size=(200, 2))
    for train, test in lexical_splits(words, 3, random):
        assert len(test) and len(train) > len(test)
        assert not set(words[train].flat) & set(words[test].flat)


def test_sigmoid_recovers_the_line_behind_the_labels():
    random = np.random.default_rng(0)
    scores = random.normal(size=20_000)
    member = random.random(len(scores)) < expit(2 * scores - 1)
    assert fit_sigmoid(scores, member) == pytest.approx((2, -1), abs=0.08)


def test_metrics_by_hand():
    found = label_metrics(np.array(list("aaab")), np.array(list("aabb")), ["a", "b"])
    assert found["classes"]["b"] == pytest.approx(
        {"precision": 0.5, "recall": 1, "f1": 2 / 3, "support": 1}
    )
    assert found["f1"] == pytest.approx((3 * 0.8 + 2 / 3) / 4)
    assert found["confusion"] == {"a": {"a": 2, "b": 1}, "b": {"a": 0, "b": 1}}
    assert precision_at(["x", "y", "z"], {"x", "z"}, 4) == 0.5
