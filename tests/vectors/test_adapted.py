import shutil
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest

from lexsem.vectors import load_knowledge, load_senses
from lexsem.vectors.adapted import DIMENSIONS, adapted_vectors

ANIMALS = ["dog", "cat", "rabbit", "horse", "goat", "rat"]
DEVICES = ["keyboard", "monitor", "printer", "joystick", "scanner", "touchpad"]


def adapted(animals, devices):
    company = {"feed pet wild tame": animals, "plug wireless faulty install": devices}
    rows = [
        {"noun": noun, "relation": "modifier", "collocate": word, "count": 50}
        for words, nouns in company.items()
        for noun in nouns
        for word in words.split()
    ]
    nouns = pa.table({"noun": animals + devices, "freq": [500] * len(animals + devices)})
    return adapted_vectors(nouns, pa.Table.from_pylist(rows).to_batches())


def leans_to_animals(vectors, word):
    own, hamster, laptop = vectors.lookup([word, "hamster", "laptop"])[0]
    return own @ hamster > own @ laptop


def test_the_corpus_decides_what_its_frequent_words_mean():
    laboratory = adapted([*ANIMALS, "mouse", "zq 17"], [*DEVICES, "bug"])
    office = adapted([*ANIMALS, "bug"], [*DEVICES, "mouse", "zq 17"])
    for word in ("mouse", "zq 17"):
        assert leans_to_animals(laboratory, word) and not leans_to_animals(office, word)
    assert np.array_equal(laboratory.lookup(["cello"])[0], office.lookup(["cello"])[0])


def test_a_corpus_without_collocates_gets_the_general_vectors():
    vectors = adapted_vectors(pa.table({"noun": ["cat"], "freq": [1]}), [])
    assert np.array_equal(vectors.matrix, load_knowledge().table(DIMENSIONS).matrix)


@pytest.mark.slow
def test_the_command_makes_senses_from_tables(cli, tmp_path):
    run = shutil.copytree(Path(__file__).parents[1] / "released/0.1.0/run", tmp_path / "run")
    assert cli("senses", "--tables", run, "--output", tmp_path / "s", "--steps", 1).code == 0
    senses = load_senses(tmp_path / "s")
    words = senses.entries(["fooda", "foodb", "toolaa", "cello"])
    assert words.has_vector.all() and len(senses.summary.losses) == 2
    assert words.vectors[0] @ words.vectors[1] > words.vectors[0] @ words.vectors[2]
