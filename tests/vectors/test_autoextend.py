import json

import numpy as np
import pytest
from gensim.models import KeyedVectors
from scipy.optimize import minimize

from lexsem.vectors import load_senses
from lexsem.vectors.autoextend import AutoExtend

from support import write
from toy_senses import DIMENSIONS, toy_senses

# Four words in four synsets. The last link leads to a synset with no known word.
WORDS, SYNSETS = np.array([0, 0, 1, 1, 2, 3]), np.array([0, 1, 1, 2, 3, 0])
RELATED = np.array([[0, 1, 2, 3], [1, 2, 3, 9]])
VALUES = np.array([[1.0], [0.4], [0.7], [1.5]], np.float32)


def published_loss(weights):
    """Rothe and Schütze's J over e and d, sum by sum. Also returns the synsets and lexemes."""
    (e, d), w = weights.reshape(2, -1), VALUES[:, 0].astype(float)
    senses = list(enumerate(zip(WORDS, SYNSETS, strict=True)))
    s = [sum(e[k] * w[i] for k, (i, j) in senses if j == synset) for synset in range(4)]
    j1 = [sum(d[k] * s[j] for k, (i, j) in senses if i == word) - w[word] for word in range(4)]
    j2 = [e[k] * w[i] - d[k] * s[j] for k, (i, j) in senses]
    j3 = [s[a] - s[b] for a, b in RELATED.T[:3]]
    loss = np.dot([0.2, 0.2, 0.6], [np.mean(np.square(errors)) for errors in (j1, j2, j3)])
    return loss, s, [(e[k] * w[i] + d[k] * s[j]) / 2 for k, (i, j) in senses]


START = np.concatenate([1 / np.bincount(WORDS)[WORDS], 1 / np.bincount(SYNSETS)[SYNSETS]])


def test_no_steps_give_the_authors_start():
    solution = AutoExtend(WORDS, SYNSETS, RELATED).solve(VALUES, steps=0)
    found = solution.losses[0], solution.concepts[:, 0], solution.lexemes[:, 0]
    for ours, theirs in zip(found, published_loss(START), strict=True):
        assert ours == pytest.approx(theirs, abs=1e-6)


def test_training_reaches_the_minimum_of_the_published_loss():
    best = minimize(lambda weights: published_loss(weights)[0], START, tol=1e-10)
    solution = AutoExtend(WORDS, SYNSETS, RELATED).solve(VALUES, steps=20)
    assert solution.losses[-1] == pytest.approx(best.fun, abs=1e-6)
    assert solution.concepts[:, 0] == pytest.approx(published_loss(best.x)[1], abs=1e-3)
    assert (np.diff(solution.losses) <= 0).all()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("size", [1e-12, 1, 1e6])
@pytest.mark.parametrize("links", [0, 4])
def test_steps_past_the_minimum_change_nothing(size, links):
    problem = AutoExtend(WORDS, SYNSETS, RELATED[:, :links])
    values = size * np.random.default_rng(0).normal(size=(4, 50)).astype(np.float32)
    few, many = (problem.solve(values, steps).concepts / size for steps in (10, 200))
    assert many == pytest.approx(few, abs=1e-3)


def test_the_gradient_check_notices_a_wrong_gradient(monkeypatch):
    problem = AutoExtend(WORDS, SYNSETS, RELATED)
    assert problem.check_gradient(VALUES) < 1e-5
    monkeypatch.setattr(problem, "_laplacian", 0.9 * problem._laplacian)
    assert problem.check_gradient(VALUES) > 1e-2


def test_senses_cover_wordnet_and_stay_on_disk():
    senses = load_senses(toy_senses().folder)
    assert senses.nodes.shape == (117_659 + 206_941, DIMENSIONS)
    assert isinstance(senses.padded.base, np.memmap)
    assert np.isfinite(senses.nodes).all() and np.mean(senses.inverse_norms > 0) > 0.98
    assert senses.summary.losses[-1] < senses.summary.losses[0] / 3


def test_words_outside_wordnet_get_their_nearest_concepts():
    senses = toy_senses()
    entries = senses.entries(["zorbhund", "qzx", "geese"])
    assert (entries.in_wordnet.tolist(), entries.unknown) == ([False, False, True], ["qzx"])
    concepts = senses.nodes[: len(senses.wordnet)]
    cosines = concepts @ entries.vectors[0] / (np.linalg.norm(concepts, axis=1) + 1e-20)
    chosen = senses.wordnet.sense_synset[entries.senses[0]]
    assert cosines[chosen] == pytest.approx(np.sort(cosines)[:-4:-1], rel=1e-5)
    assert len(entries.senses[1]) == 0


@pytest.mark.slow
def test_command_and_export(cli, tmp_path):
    vectors = write(tmp_path / "v.txt", "cat 1 0\ndog 0 1")
    arguments = "senses", "--vectors", vectors, "--output", tmp_path / "s"
    result = cli(*arguments, "--export", tmp_path / "s.bin", "--json")
    assert json.loads(result.out)["lemmas"]["with_vector"] == 2
    senses = load_senses(tmp_path / "s")
    exported = KeyedVectors.load_word2vec_format(tmp_path / "s.bin", binary=True)
    assert exported["cat"].tolist() == [1, 0] and "dog.n.01.dog" in exported
    assert np.array_equal(exported["dog.n.01"], senses.nodes[senses.wordnet.synset("dog.n.01")])
    assert "exists" in cli(*arguments, "--export", tmp_path / "s.bin").err


def test_vectors_of_another_language_are_refused(cli, tmp_path):
    vectors = write(tmp_path / "v.txt", "katzenklo 1 0\nhundehütte 0 1")
    result = cli("senses", "--vectors", vectors, "--output", tmp_path / "s")
    assert result.code == 1 and "English" in result.err and not (tmp_path / "s").exists()
