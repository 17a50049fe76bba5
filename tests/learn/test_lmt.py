import numpy as np
import pytest
from scipy.special import softmax, xlogy
from scipy.stats import entropy

from lexsem.learn.lmt import LogisticModelTree, Tree, collapse_points
from lexsem.learn.lmt_kernels import best_cuts


def plain_logitboost(x, y, rounds):
    members = np.eye(y.max() + 1, dtype=bool)[y]
    classes, scores = members.shape[1], np.zeros(members.shape)
    for _ in range(rounds):
        p, step = softmax(scores, axis=1), np.zeros(members.shape)
        z = np.where(members, np.minimum(1 / p, 3), np.maximum(-1 / (1 - p), -3))
        w = (members - p) / z
        for k in range(classes):
            lines = [np.polyval(np.polyfit(c, z[:, k], 1, w=w[:, k] ** 0.5), c) for c in x.T]
            step[:, k] = min(lines, key=lambda line: w[:, k] @ (line - z[:, k]) ** 2)
        scores += (classes - 1) / classes * (step - step.mean(1, keepdims=True))
    return softmax(scores, axis=1)


@pytest.mark.parametrize("classes", [2, 3])
def test_an_unsplit_tree_is_logitboost(classes):
    random = np.random.default_rng(classes)
    y = random.integers(classes, size=80)
    x = (random.normal(size=(80, 4)) + y[:, None] * [1, 0, -0.5, 0.2]) * [1, 1e-3, 50, 1] + 7
    tree = LogisticModelTree(rounds=12, min_split=80).fit(x, y)
    assert tree.predict_proba(x) == pytest.approx(plain_logitboost(x, y, 12), abs=1e-8)


def test_gains_match_their_definition():
    random = np.random.default_rng(0)
    columns, y = random.integers(9, size=(5, 60)).astype(float), random.integers(2, size=60)
    n = np.arange(61.0)
    gains, _ = best_cuts(columns, y, columns.argsort(1), np.bincount(y), xlogy(n, n) / np.log(2))

    def bits(labels):
        return len(labels) * entropy(np.bincount(labels), base=2)

    for column, gain in zip(columns, gains, strict=True):
        cuts = [column <= at for at in set(column) if 3 <= (column <= at).sum() <= 57]
        best = max(bits(y) - bits(y[left]) - bits(y[~left]) for left in cuts)
        assert gain == pytest.approx((best - np.log2(len(cuts))) / 60)


def test_weakest_links_by_hand():
    # Node 1 saves 1 error with its one extra leaf. The root then saves 10 - (4 + 2) with one.
    tree = Tree(np.array([0, 0, -1, -1, -1]), None, np.array([5, 4, 3, 4, 5]), None)
    assert collapse_points(tree, np.array([10, 4, 2, 1, 2])).tolist() == [4, 1, 0, 0, 0]


def test_it_splits_only_where_one_line_will_not_do():
    x = np.random.default_rng(0).normal(size=(900, 3))
    linear = x[:, 0] + x[:, 1] > 0
    assert len(LogisticModelTree().fit(x, linear).tree_.feature) == 1
    bent = np.where(x[:, 0] > 0, x[:, 1] > -0.7, x[:, 1] < -0.7)
    tree = LogisticModelTree().fit(x[:600], bent[:600])
    assert len(tree.tree_.feature) >= 3
    assert tree.score(x[600:], bent[600:]) > 0.93
