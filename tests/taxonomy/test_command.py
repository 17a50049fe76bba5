"""`lexsem place` and its stored index, on a small counted corpus."""

import shutil

import filelock
import numpy as np
import pytest

import lexsem
from lexsem import taxonomy
from lexsem.taxonomy.display import show_placement
from lexsem.taxonomy.explanation import explain_placement

from support import vertical, write

pytestmark = pytest.mark.slow  # Counting starts Spark.

BUILDING = "Joining the corpus"


def tagged(text):
    tags = {"a": "DT", "an": "DT", "is": "VBZ", "such": "JJ", "as": "IN", "we": "PRP", ".": "SENT"}
    tags |= {"play": "VBP", "catch": "VBP", "diseases": "NNS"}
    lemmas = {"is": "be", "diseases": "disease"}
    return [(word, tags.get(word, "NN"), lemmas.get(word, word)) for word in text.split()]


def count(folder, texts):
    corpus = write(folder.parent / "corpus.vert", vertical([tagged(text) for text in texts] * 6))
    lexsem.count([corpus], folder)
    lexsem.collocates([corpus], folder)


TEXTS = [
    *(f"we play a {noun} ." for noun in ("violin", "flute", "harp", "zibber")),
    *(f"we catch a {noun} ." for noun in ("trout", "cod", "carp")),
    "qwopt is an enzyme .",
    "diseases such as qwarv .",
]


@pytest.fixture(scope="module")
def counted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("place") / "out"
    count(folder, TEXTS)
    return folder


@pytest.fixture
def tables(counted, tmp_path):
    return shutil.copytree(counted.parent, tmp_path / "copy") / "out"


@pytest.fixture(scope="module")
def wordnet(small_wordnet, tmp_path_factory):
    file = tmp_path_factory.mktemp("wordnet") / "small.npz"
    np.savez(file, **small_wordnet.arrays)
    return file


@pytest.fixture
def place(cli, tables, wordnet):
    return lambda *arguments: cli("place", "--tables", tables, "--wordnet", wordnet, *arguments)


def rows(done):
    assert done.code == 0, done.err
    return [line.split("\t") for line in done.out.splitlines()]


def test_the_command_prints_each_terms_rows_together(place, tmp_path):
    listed = write(tmp_path / "terms.csv", "Term\r\n\r\nViolins\r\nqwopt\r\nentity\r\n")
    done = place("pocket banjo", "--terms", listed, "--top", 2)
    header, *found = rows(done)
    assert header == ["term", "synset", "probability"]
    assert [row[0] for row in found] == ["pocket banjo"] * 2 + ["Violins"] + ["qwopt"] * 2
    assert found[0][1] == "banjo.n.01"
    assert found[2] == ["Violins", "bowed_stringed_instrument.n.01", "1"]
    assert "terms with no hypernym: 1. The first: 'entity'" in done.err


def test_with_no_terms_it_places_those_that_wordnet_lacks(place):
    header, *found = rows(place("--details"))
    assert header[3:] == ["direct", "parent", "sense", "definition"]
    assert sorted(row[0] for row in found) == ["qwarv", "qwopt", "zibber"]
    assert len(rows(place("--limit", 1))) == 2


def test_the_index_is_kept_until_the_tables_change_or_it_is_damaged(place, tables):
    first, second = place("zibber"), place("zibber")
    assert BUILDING in first.err and not second.err and first.out == second.out
    (tables / "taxonomy/index.facts.npy").write_bytes(b"")
    assert place("zibber").out == first.out
    count(tables, [text.replace("play a zibber", "catch a zibber") for text in TEXTS])
    changed = place("zibber")
    assert BUILDING in changed.err and changed.out != first.out


def test_another_wordnet_gets_its_own_index(place, tables):
    assert rows(place("cello"))[1][2] != "1"
    assert taxonomy.place(tables, "cello").to_pylist() == [
        {"term": "cello", "synset": "bowed_stringed_instrument.n.01", "probability": 1}
    ]


def test_a_folder_that_cannot_be_written_still_gives_answers(place, tables):
    expected = place("zibber").out
    (tables / "taxonomy/run.json").unlink()
    with filelock.FileLock(tables / "taxonomy/_lexsem/lock"):
        done = place("zibber")
    assert done.out == expected and "could not be kept" in done.err


def test_bad_input_gets_one_line(cli, place, tables, tmp_path):
    notes = write(tmp_path / "notes.txt", "x")
    for done, cause in [
        (cli("place", "--tables", tmp_path, "x"), "holds no lexsem tables"),
        (cli("place", "--tables", tables, "--wordnet", notes, "x"), "import-wordnet"),
        (place("--terms", tmp_path / "none.txt"), "none.txt"),
    ]:
        assert done.code and not done.out and cause in done.err and "Traceback" not in done.err


@pytest.mark.parametrize(
    ("term", "source", "word", "line"),
    [
        ("qwopt", "is_a", "enzyme", "[qwopt] is an enzyme"),
        ("qwarv", "such_as", "disease", "[diseases] such as qwarv"),
    ],
)
def test_an_explanation_has_the_patterns_lines(tables, wordnet, term, source, word, line):
    found = explain_placement(tables, term, wordnet=wordnet)
    [reason] = [reason for reason in found["reasons"] if reason["source"] == source]
    [pattern] = reason["patterns"]
    assert (reason["words"], pattern["count"], len(pattern["lines"])) == ([word], 6, 2)
    assert line in "\n".join(show_placement(found))


def test_a_known_word_and_an_unseen_term_are_explained_too(tables, wordnet):
    known, unseen = (explain_placement(tables, t, wordnet=wordnet) for t in ("cod", "toy harp"))
    assert known["senses"] and not known["reasons"]
    assert "Its head is harp" in "\n".join(show_placement(unseen)) and not unseen["lines"]
