import numpy as np
import pytest

from lexsem.vectors import load_knowledge
from lexsem.vectors.knowledge import PACKAGED
from lexsem.vectors.quantised import Quantised
from lexsem.vectors.words import norms, unit

CLASSES = ["violin", "surgeon", "tumour", "lorry", "sadness", "enzyme"]


@pytest.mark.parametrize(
    ("term", "nearest", "is_known"),
    [
        ("cello", "violin", True),
        ("Paediatrician", "surgeon", True),
        ("heart surgeon", "surgeon", True),
        ("violin-loving doctor", "surgeon", True),
        ("cancer of the violinist", "tumour", True),
        ("truck 54", "lorry", True),
        ("hepatoblastosarcoma", "tumour", False),
        ("xylosylgalactosidase", "enzyme", False),
    ],
)
def test_a_term_is_nearest_to_its_kind(term, nearest, is_known):
    vectors, known = load_knowledge().lookup([term, *CLASSES])
    assert CLASSES[np.argmax(vectors[1:] @ vectors[0])] == nearest
    assert known[0] == is_known
    assert (norms(vectors)[0] == pytest.approx(1, abs=1e-4)) == is_known


def test_spellings_of_one_word_share_a_vector():
    vectors, _ = load_knowledge().lookup(["cafe", "CAFÉ", "café", "ca-fe"])
    assert np.allclose(vectors, vectors[0])


def test_what_has_no_words_gets_zeros():
    knowledge = load_knowledge()
    vectors, known = knowledge.lookup(["", "  ", "§§§§", "漢字", "q" * 100_000])
    assert not vectors.any() and not known.any()
    assert knowledge.lookup([])[0].shape == (0, knowledge.dimensions)


def test_the_table_fits_in_the_package():
    assert PACKAGED.stat().st_size <= 15_000_000


def test_quantised_rows_keep_direction_and_length():
    random = np.random.default_rng(0)
    matrix = (random.normal(size=(300, 64)) * np.linspace(3, 0.5, 64)).astype(np.float32)
    matrix[7] = 0
    restored = Quantised.of(matrix)[:]
    assert np.allclose(norms(restored), norms(matrix), rtol=1e-3)
    assert np.delete(np.sum(unit(restored) * unit(matrix), axis=1), 7).min() > 0.97
