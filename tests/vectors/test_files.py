import gzip
import re

import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import save_facebook_model
from xopen import xopen

from lexsem.errors import LexsemError
from lexsem.vectors import WordVectors, load_vectors
from lexsem.vectors.files import write_vectors
from lexsem.vectors.training import train_vectors

from support import vertical, write


def loaded(path, **options):
    vectors = load_vectors(path, **options)
    return dict(zip(vectors.words, vectors.matrix.tolist(), strict=True))


@pytest.fixture
def keyed():
    vectors = KeyedVectors(7)
    words = ["café", "null", *(f"w{n}" for n in range(3000))]
    vectors.add_vectors(words, np.random.default_rng(0).normal(size=(len(words), 7)))
    return vectors


@pytest.mark.parametrize("suffix", ["", ".gz", ".bz2"])
@pytest.mark.parametrize(("binary", "header"), [(True, True), (False, True), (False, False)])
def test_what_gensim_writes_is_read(keyed, tmp_path, binary, header, suffix):
    keyed.save_word2vec_format(path := f"{tmp_path}/v{suffix}", binary=binary, write_header=header)
    vectors = load_vectors(path)
    assert vectors.words == keyed.index_to_key
    assert np.array_equal(vectors.matrix, keyed.vectors)


@pytest.mark.parametrize("name", ["v.txt", "v.bin"])
def test_gensim_reads_what_is_written(keyed, tmp_path, name):
    vectors = WordVectors(keyed.index_to_key, keyed.vectors)
    write_vectors(tmp_path / name, vectors)
    again = KeyedVectors.load_word2vec_format(tmp_path / name, binary=name == "v.bin")
    assert again.index_to_key == keyed.index_to_key and np.array_equal(again.vectors, keyed.vectors)
    with pytest.raises(LexsemError, match="exists"):
        write_vectors(tmp_path / name, vectors)


def test_fasttext_model(tmp_path):
    model = FastText([["cat", "dog"]] * 5, vector_size=4, min_count=1, bucket=50, workers=1)
    save_facebook_model(model, str(tmp_path / "model.bin"))
    assert loaded(tmp_path / "model.bin")["cat"] == pytest.approx(model.wv["cat"], abs=1e-6)


@pytest.mark.parametrize(
    "content",
    [
        "cat 1 0\ndog 0 1",
        "2 2\ncat 1 0 \ndog 0 1 \n",
        "\ufeff2 2\r\ncat\t1\t0\r\n\r\ndog\t0\t1e0\r\n",
        b"2 2\ncat \0\0\x80?\0\0\0\0\ndog \0\0\0\0\0\0\x80?\n",
    ],
)
def test_small_files(tmp_path, content):
    assert loaded(write(tmp_path / "v", content)) == {"cat": [1, 0], "dog": [0, 1]}


def test_binary_file_with_no_control_byte(tmp_path):
    vector = np.array([0.1, -0.3], "<f4")
    assert loaded(write(tmp_path / "v", b"1 2\ncat " + vector.tobytes())) == {"cat": list(vector)}


@pytest.mark.parametrize("header", ["", "4 2\n"])
def test_keys_with_spaces(tmp_path, header):
    rows = "New York 1 0\n. . . 0 1\nRoute 66 0.5 1.0\n1984 1 1\n"
    vectors = load_vectors(write(tmp_path / "v", header + rows))
    assert vectors.words == ["New York", ". . .", "Route 66", "1984"]
    assert vectors.lookup(["new_york", "route 66"])[0].tolist() == [[1, 0], [0.5, 1]]


@pytest.mark.parametrize("row", [b"caf\xe9 1 0", "cafe\u0301 1 0"])
def test_spellings_of_one_key(tmp_path, row):
    assert loaded(write(tmp_path / "v", row)) == {"café": [1, 0]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("cat 1 0\ndog 1\n", "line 2: expected a word and 2 numbers"),
        ("cat 1\ndog 0 1\n", "line 2: expected"),
        ("2 2\ncat 1\ndog 0 1\n", "line 2: expected"),
        ("2 2\ncat 1 0\ndog 0 1 5\n", "line 3: expected"),
        ("cat 0.1 0.2\ndog 0.1 0.2 0.3\n", "line 2: expected"),
        ("cat 0,1 0,2\n", "line 1: expected"),
        ("1 2\ncat 1 0\ndog 0 1\n", "line 3: more rows than the 1"),
        ("3 2\ncat 1 0\ndog 0 1\n", "line 4: fewer rows than the 3"),
        (b"2 1\ncat \0\0\0\0dog \0\0", "row 2: fewer"),
        (b"1 1\ncat \0\0\0\0dog \0\0\0\0", "row 2: more"),
        ("cat 1 0\rdog 0 1\r", "CR alone"),
        ("cat 1 nan\n", "'cat' is not finite"),
        ("5 99999999\n", "limit"),
        ("", "no vectors|line 1"),
        (b"\x80\x04pickled", "pickle"),
    ],
)
def test_bad_files(tmp_path, content, message):
    with pytest.raises(LexsemError, match=message) as error:
        load_vectors(path := write(tmp_path / "v", content))
    assert str(path) in str(error.value)


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zst"])
def test_archive_cut_short(tmp_path, suffix):
    with xopen(path := tmp_path / f"v.{suffix}", "w", threads=0) as file:
        file.writelines(f"w{n} {n}.5 1.0\n" for n in range(5000))
    assert len(loaded(path)) == 5000
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(LexsemError, match=f"v.{suffix}"):
        load_vectors(path)


def test_limit_keeps_wanted_words(tmp_path):
    path = write(tmp_path / "v", "a 1\na 2\nb 3\nc 4\nSea_Lion 5\n")
    assert loaded(path, limit=1, wanted={"sea_lion"}) == {"a": [1], "Sea_Lion": [5]}


def test_lower_case_wins_and_compounds_are_composed():
    vectors = WordVectors(["Sea", "sea", "Lion"], np.array([[9], [1], [3]], np.float32))
    found, known = vectors.lookup(["SEA", "lion", "sea lion", "sea cow"])
    assert (found.ravel().tolist(), known.tolist()) == ([1, 3, 2, 0], [True, True, True, False])


def test_download_names_go_to_gensim(tmp_path, monkeypatch):
    monkeypatch.setenv("GENSIM_DATA_DIR", str(tmp_path))
    fetched = str(write(tmp_path / "v.gz", gzip.compress(b"1 2\ncat 1 0\n")))
    served = {"word2vec-google-news-300": fetched}
    monkeypatch.setattr("gensim.downloader.load", lambda name, return_path: served[name])
    assert loaded("word2vec-google-news-300") == {"cat": [1, 0]}
    with pytest.raises(LexsemError, match="could not download glove-none-50"):
        load_vectors("glove-none-50")
    with pytest.raises(LexsemError, match="no such file"):
        load_vectors(tmp_path / "typo.bin")


def test_vectors_trained_on_a_corpus_group_words_by_context(tmp_path):
    rng = np.random.default_rng(0)
    topics = [[f"{topic}{letter}" for letter in "abcdefghij"] for topic in ("Food", "Tool")]
    sentences = [[(w, "NN", w) for w in rng.choice(topics[n % 2], 12)] for n in range(3000)]
    vectors = train_vectors([write(tmp_path / "c.vert", vertical(sentences))], dimensions=10)
    foods, tools = (vectors.lookup(words)[0] for words in topics)
    assert sorted(vectors.words) == [word.lower() for words in topics for word in words]
    assert (foods @ foods.T).min() > (foods @ tools.T).max()
    with pytest.raises(LexsemError, match="too small"):
        train_vectors([write(tmp_path / "tiny.vert", vertical([sentences[0][:2]]))])


@pytest.mark.parametrize("form", ["{}_NOUN", "{}|NOUN", "{}-n", "{}/NN", "/c/en/{}"])
def test_keys_with_tags_or_prefixes_are_refused_by_their_form(tmp_path, form):
    keys = [form.format(word) for word in ("horse", "farmer", "bread")] + ["the"]
    with pytest.raises(LexsemError, match=re.escape(f"keys look like '{keys[0]}'")):
        load_vectors(write(tmp_path / "v.txt", "\n".join(f"{key} 0.1 0.2" for key in keys)))
    plain = [keys[0], "horse", "vitamin_a", "x-ray", "and/or"]
    vectors = load_vectors(write(tmp_path / "w.txt", "\n".join(f"{key} 0.1 0.2" for key in plain)))
    assert vectors.words == plain
