import numpy as np
import pytest

from lexsem.taxonomy import holdout, spelling
from lexsem.taxonomy.decision import decide
from lexsem.taxonomy.features import Candidates
from lexsem.taxonomy.hierarchy import Hierarchy
from lexsem.taxonomy.ranker import Ranker
from lexsem.taxonomy.training import LEVEL_WEIGHTS, gradients, outcomes, train_ranker
from lexsem.taxonomy.votes import highest
from lexsem.wordnet import WordNet, load_wordnet


@pytest.fixture(scope="module")
def hierarchy():
    return Hierarchy.of(load_wordnet())


def synsets(*names):
    return np.array([[load_wordnet().synset(name) for name in names]])


def test_ancestors_and_depths_are_those_of_a_plain_walk(small_wordnet):
    hierarchy, links = Hierarchy.of(small_wordnet), small_wordnet.links("hypernym")

    def depth(synset):
        return 1 + max(map(depth, links[synset]), default=0)

    for synset in range(0, len(small_wordnet), 37):
        above = np.flatnonzero(small_wordnet.closure([synset], "hypernym"))
        assert sorted(hierarchy.above(synset)) == above.tolist()
        assert hierarchy.depth[synset] == depth(synset)


def test_links_that_run_in_a_circle_end(small_wordnet):
    links = small_wordnet.arrays["link_hypernym"]
    circular = np.hstack([links, links[::-1, -1:]])
    hierarchy = Hierarchy.of(WordNet({**small_wordnet.arrays, "link_hypernym": circular}))
    assert set(links[:, -1]) <= set(hierarchy.above(links[1, -1]))
    assert hierarchy.paths(links[:, -1]).shape == (2, 32)


def test_wu_palmer_is_nltks(hierarchy):
    found = hierarchy.wu_palmer(synsets("dog.n.01"), synsets("cat.n.01", "dog.n.01", "idea.n.01"))
    assert found[0, 0] == pytest.approx([6 / 7, 1, 2 / 20])


def test_when_unsure_the_answer_is_more_general(hierarchy):
    sisters = ("violin.n.01", "viola.n.03", "cello.n.01", "viol.n.01")
    candidates = np.repeat(synsets(*sisters), 2, 0)
    chances = np.zeros((2, 4, 2), np.float32)
    chances[..., 0] = [0.85, 0.05, 0.06, 0.04], [0.2, 0.3, 0.26, 0.24]
    answers = decide(hierarchy, candidates, chances, 3)
    assert [list(map(load_wordnet().name, row)) for row in answers.synsets] == [
        ["violin.n.01", "cello.n.01", "viola.n.03"],
        ["bowed_stringed_instrument.n.01", "viola.n.03", "cello.n.01"],
    ]
    assert answers.probabilities == pytest.approx(np.array([[0.85, 0.06, 0.05], [1, 0.3, 0.26]]))
    assert answers.direct[:, 0] == pytest.approx([0.85, 0])


def test_a_hidden_leaf_leaves_no_trace_and_the_rest_is_as_it_was():
    full = load_wordnet()
    rest, numbers = holdout.without(full, [full.synset("cello.n.01")])
    assert not {"cello", "violoncello"} & set(rest.lemmas)
    assert "a large stringed instrument; seated player holds it upright while playing" not in set(
        rest.definitions
    )
    cellist, violin = (int(numbers[full.synset(name)]) for name in ("cellist.n.01", "violin.n.01"))
    assert not len(rest.links("derivation")[cellist])
    assert rest.words(violin) == ["violin", "fiddle"]
    assert rest.definitions[violin] == full.definitions[full.synset("violin.n.01")]
    assert [rest.lemmas[lemma] for lemma in rest.glosses[violin]][:3] == [
        full.lemmas[lemma] for lemma in full.glosses[full.synset("violin.n.01")][:3]
    ]
    assert rest.name(rest.links("hypernym")[violin][0]) == "bowed_stringed_instrument.n.01"


def test_leaves_have_one_sense_and_no_hyponyms(small_wordnet):
    found = {leaf.term: leaf for leaf in holdout.leaves(small_wordnet)}
    assert "bass" not in found and "guitar" not in found
    assert found["steel guitar"].part == found["hawaiian guitar"].part
    assert list(map(small_wordnet.name, found["steel guitar"].hypernyms)) == ["guitar.n.01"]


def test_a_missing_hypernym_is_below_its_nearest_ancestor(hierarchy):
    candidates = np.repeat(synsets("dog.n.01", "carnivore.n.01", "animal.n.01", "idea.n.01"), 2, 0)
    right = outcomes(hierarchy, candidates, [synsets("dog.n.01")[0], synsets("cat.n.01")[0]])
    assert np.argwhere(right[:, 0]).tolist() == [[0, 0, 0], [1, 1, 1]]
    assert right[:, -1, :3].all() and not right[:, :, 3].any()


def random_batch(random, size):
    synsets = np.tile([1, 2, 3, 4, -1], (size, 1))
    pairs, terms = random.normal(size=(size, 5, 3)), random.normal(size=(size, 2))
    right = np.zeros((size, len(LEVEL_WEIGHTS), 5, 2), bool)
    right[np.arange(size), :, pairs[:, :4, 0].argmax(1), 0] = True
    return Candidates(synsets, pairs, terms), right


def test_gradients_match_finite_differences():
    random = np.random.default_rng(0)
    batch, right = random_batch(random, 6)
    right[:, 1:, 0] = True
    shapes = (3, 4), (2, 4), (4,), (4, 3), (3,), (3, 2), (2,)
    ranker = Ranker(*(random.normal(size=shape) for shape in shapes))

    def loss():
        chances = (ranker.probabilities(batch)[:, None] * right).sum((2, 3))
        return -(np.log(chances) @ LEVEL_WEIGHTS).sum()

    for weights, gradient in zip(ranker, gradients(ranker, batch, right), strict=True):
        before = loss()
        weights += (step := 1e-7 * random.normal(size=weights.shape))
        assert loss() - before == pytest.approx((gradient * step).sum(), rel=1e-3, abs=1e-11)


def test_training_learns_a_rule_on_unscaled_features():
    random = np.random.default_rng(0)
    (train, right), (test, expected) = random_batch(random, 600), random_batch(random, 200)
    for batch in (train, test):
        batch.pair_features = (40 * batch.pair_features + 300).astype(np.float32)
    chances = train_ranker(train, right, epochs=15).probabilities(test)
    assert (chances * expected[:, 0]).sum((1, 2)).mean() > 0.85
    assert not chances[:, 4].any()


@pytest.mark.parametrize("width", [3, 100, 5003])
def test_highest_scores_are_those_of_a_full_sort(width):
    scores = np.random.default_rng(width).normal(size=(9, width))
    scores[0, -1] = 9
    columns, values = highest(scores, 4)
    assert (np.sort(values) == np.sort(scores)[:, -4:]).all()
    assert (np.take_along_axis(scores, columns, 1) == values).all()


@pytest.mark.parametrize(
    ("term", "words"),
    [
        ("cancer of the lung", "lung cancer"),
        ("hepatitis b", "b hepatitis"),
        ("diabetes type 2", "type 2 diabetes"),
        ("in vitro fertilization", "in vitro fertilization"),
        ("end-to-end anastomosis", "end to end anastomosis"),
        ("type 2", "2 type"),
    ],
)
def test_the_head_comes_last(term, words):
    assert spelling.head_last(term) == words.split()
