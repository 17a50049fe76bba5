import numpy as np
import pyarrow as pa
import pytest
from scipy.sparse import csr_array

from lexsem.errors import TooLittleData
from lexsem.vectors.collocates import corpus_vectors, fit_axes, read_collocates
from lexsem.vectors.words import unit

COLUMNS = ("noun", "relation", "collocate", "count")


def batches(rows, size=7):
    return pa.Table.from_pylist([dict(zip(COLUMNS, row, strict=True)) for row in rows]).to_batches(
        size
    )


def test_only_shared_and_not_too_rare_collocates_are_read():
    rows = [
        ("cat", "modifier", "black", 5),
        ("sea dog", "modifier", "black", 2),
        ("cat", "object_of", "black", 9),  # no other noun has it
        ("cat", "object_of", "feed", 1),  # once in 6,000 tokens
        ("sea dog", "object_of", "feed", 3),
        ("eel", "object_of", "feed", 4),
        ("unwanted", "object_of", "black", 8),
    ]
    found = read_collocates(batches(rows, 2), pa.array(["cat", "sea dog", "eel"]), [6000, 9, 9])
    assert found.relations.to_pylist() == ["modifier", "object_of"]
    assert found.words.to_pylist() == ["black", "feed"]
    assert found.counts.toarray().tolist() == [[5, 0], [2, 3], [0, 4]]


def test_the_axes_are_those_of_an_exact_svd():
    random = np.random.default_rng(0)
    matrix = random.normal(size=(80, 5)) * [16, 8, 4, 2, 1] @ random.normal(size=(5, 200))
    matrix += random.normal(size=matrix.shape) / 10
    axes = fit_axes(csr_array(matrix.astype(np.float32)), 5)
    cosines = np.sum(unit(axes.T) * np.linalg.svd(matrix)[2][:5], axis=1)
    assert np.abs(cosines).min() > 0.999


def test_nouns_with_the_same_company_are_near_whatever_the_order_of_rows():
    random = np.random.default_rng(0)
    nouns = [f"noun {at}" for at in range(30)]
    rows = [
        (noun, "modifier", f"{at % 3}-{word}", int(random.integers(1, 9)))
        for at, noun in enumerate(nouns)
        for word in random.choice(20, 12, replace=False)
    ]
    wanted, freq = pa.array([*nouns, "unseen"]), np.full(31, 50)
    matrix = corpus_vectors(batches(rows), wanted, freq, 3).matrix
    same = np.arange(30)[:, None] % 3 == np.arange(30) % 3
    assert np.array_equal(matrix[:30] @ matrix[:30].T > 0.5, same)
    assert not matrix[30].any()
    assert np.array_equal(matrix, corpus_vectors(batches(rows[::-1]), wanted, freq, 3).matrix)


def test_a_corpus_without_collocates_is_refused():
    with pytest.raises(TooLittleData, match="too few collocates"):
        corpus_vectors([], pa.array(["cat"]), np.array([3]))
