import importlib
import pkgutil

import lightgbm
import numpy as np
import pytest
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.utils import get_tags
from sklearn.utils.estimator_checks import check_estimator

from lexsem import learn
from lexsem.learn.boosting import BoostedTrees, as_trees
from lexsem.learn.calibration import fit_sigmoid
from lexsem.learn.classifier import Classifier
from lexsem.learn.forest import Forest
from lexsem.learn.lmt import LogisticModelTree
from lexsem.learn.network import Network
from lexsem.learn.ridge import KernelRidge

ESTIMATORS = [
    KernelRidge(),
    BoostedTrees(rounds=20, max_features=1.0),
    Forest(trees=5),
    LogisticModelTree(),
    Network(units=64, dropout=0.1, min_steps=300),
]


@pytest.fixture
def problem():
    """Three labels that no line separates, with noise columns."""
    inputs = np.random.default_rng(0).normal(size=(3000, 9)).astype(np.float32)
    return inputs, (inputs[:, 0] * inputs[:, 1] > 0) + (inputs[:, 2] > 0.5).astype(int)


def test_every_estimator_is_held_to_the_contract():
    for module in pkgutil.iter_modules(learn.__path__, "lexsem.learn."):
        importlib.import_module(module.name)
    assert set(Classifier.__subclasses__()) == set(map(type, ESTIMATORS))


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=lambda each: type(each).__name__)
def test_contract(estimator, problem, tmp_path):
    pairwise = get_tags(estimator).input_tags.pairwise
    excused = dict.fromkeys(
        ("check_positive_only_tag_during_fit", "check_estimators_dtypes"),
        "it shifts or rounds X, which is then no matrix of dot products",
    )
    check_estimator(estimator, on_skip=None, expected_failed_checks=excused if pairwise else None)
    x = problem[0][:200]
    x, y = 1 + x @ x.T if pairwise else x, x[:, 0] > 0
    fitted = clone(estimator).fit(x, y)
    np.savez(tmp_path / "model.npz", **fitted.model_._asdict())
    stored = type(fitted.model_)(**np.load(tmp_path / "model.npz", allow_pickle=False))
    assert stored.probabilities(x) == pytest.approx(fitted.predict_proba(x), abs=1e-6)
    assert fitted.score(x, y) > 0.9


def test_stored_forest_predicts_as_scikit_learn_does(problem):
    inputs, labels = problem
    ours = Forest(10).fit(inputs[:2000], labels[:2000])
    peer = RandomForestClassifier(10, random_state=0).fit(inputs[:2000], labels[:2000])
    assert ours.predict_proba(inputs) == pytest.approx(peer.predict_proba(inputs), abs=1e-6)


def test_stored_trees_score_as_lightgbm_does(problem):
    inputs, labels = problem
    settings = {"objective": "multiclass", "num_class": 3, "verbose": -1, "num_threads": 1}
    booster = lightgbm.train(settings, lightgbm.Dataset(inputs, labels), 10)
    trees = as_trees(booster.dump_model()["tree_info"], 3)
    assert trees.probabilities(inputs) == pytest.approx(booster.predict(inputs), abs=1e-5)
    moved, scores = (
        [trees.contributions(row).sum(axis=0) for row in inputs[:2]],
        trees.scores(inputs),
    )
    assert moved[0] - moved[1] == pytest.approx(scores[0] - scores[1], abs=1e-4)


def test_network_solves_exclusive_or():
    """As in real inputs, each factor shows in many noisy columns. A perfect score is possible."""
    random = np.random.default_rng(0)
    factors = random.choice([-1, 1], (9000, 3))
    labels = 2 * (factors[:, 0] == factors[:, 1]) + (factors[:, 2] > 0)
    inputs = np.hstack([np.repeat(factors, 20, axis=1), np.zeros((9000, 40))])
    inputs += random.normal(size=inputs.shape)
    train, test = (inputs[:8000], labels[:8000]), (inputs[8000:], labels[8000:])
    assert LogisticRegression().fit(*train).score(*test) < 0.6
    assert Network().fit(*train).score(*test) > 0.99


def test_ridge_agrees_with_refitting_in_the_primal(problem):
    x = problem[0][:60].astype(float)
    member = x[:, 0] + problem[0][60:120, 0] > 0

    def refit(rows):
        return Ridge(0.3, fit_intercept=False).fit(x[rows], 1.0 * member[rows])

    duals, sigmoid = KernelRidge().fit(x @ x.T, member).model_
    assert duals @ x == pytest.approx(refit(slice(None)).coef_)
    left_out = [refit(np.arange(60) != row).predict(x)[row] for row in range(60)]
    assert sigmoid == pytest.approx(fit_sigmoid(np.array(left_out), member), abs=1e-4)
