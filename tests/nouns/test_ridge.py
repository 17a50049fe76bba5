"""The quick regression against scikit-learn's, refitted from scratch."""

import numpy as np
import pyarrow as pa
import pytest
from scipy.sparse import csr_array
from sklearn.linear_model import Ridge

from lexsem.nouns import calibration, ridge
from lexsem.nouns.features.blocks import Features, largest
from lexsem.nouns.weighting import Weighting


def test_block_elimination_agrees_with_refitting(monkeypatch):
    monkeypatch.setattr(ridge, "BACKGROUND_ENTRIES", 30)
    random = np.random.default_rng(0)
    sparse, dense = random.normal(size=(2, 50, 6)).astype(np.float32)
    blocks = {"collocates": csr_array(sparse), "knowledge": dense}
    features = Features(pa.array(map(str, range(50))), np.ones(50), np.ones(50, bool), blocks)
    weighting = Weighting({"collocates": 3, "knowledge": 1, "encoder": 9}, 0.5, 4)
    rows, member, others = np.arange(8), np.arange(8) < 5, random.random(30)
    background = ridge.Background.draw(features, weighting, 0).without(rows)
    found = ridge.LabelledRidge(background, features[rows], member).fit(others)

    kept = ~np.isin(background.rows, rows)
    assert not kept.all()
    x = np.column_stack([sparse * 0.75**0.5, dense * 0.25**0.5, np.full(50, ridge.BIAS**0.5)])
    used, targets = np.append(rows, background.rows[kept]), np.append(member, others[kept])
    weights = np.where(np.arange(len(used)) < 8, 1 / 0.5, 1 / 4)

    def refit(chosen):
        return Ridge(1, fit_intercept=False).fit(x[used[chosen]], targets[chosen], weights[chosen])

    scores = sparse @ found.weights["collocates"] + dense @ found.weights["knowledge"] + found.bias
    assert scores == pytest.approx(refit(slice(None)).predict(x), abs=1e-4)
    left_out = [refit(used != row).predict(x)[row] for row in used]
    assert found.held_out[np.append(np.ones(8, bool), kept)] == pytest.approx(left_out, abs=1e-4)


def test_the_largest_values_of_each_row():
    values = np.array([1, 5, 3, 4, -2, 0.5, 2], np.float32)
    found = largest(np.array([0, 4, 4, 7], np.int32), values, 2, 0.6)
    assert found.tolist() == [[1, 3], [-1, -1], [6, -1]]


def test_a_class_that_stands_apart_ends_in_the_gap():
    random = np.random.default_rng(0)
    members = random.normal(12, 1, 200)
    scores = np.append(random.normal(size=5000), members)
    assert calibration.class_size(scores, members[:5], np.arange(5)) == 200
    assert np.sum(calibration.line_at_size(scores, 200).log_odds(scores) > 0) == 200


def test_a_broad_class_is_not_cut_to_its_best_members():
    random = np.random.default_rng(0)
    members = random.normal(2.5, 1, 1000)
    scores = np.append(random.normal(size=5000), members)
    assert 600 < calibration.class_size(scores, members[:10], np.arange(10) * 300) < 1500
