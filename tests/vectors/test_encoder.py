import shutil

import numpy as np
import pytest
from huggingface_hub import try_to_load_from_cache
from scipy.special import erf, softmax
from tiny_encoder import HEADS, LAYERS, PIECES, WIDTH, write_bert, write_onnx

from lexsem.errors import LexsemError
from lexsem.vectors.encoder import Mention, load_encoder


def offline(*_):
    raise ConnectionError("no connection")


def pieces_in(vector):
    return {PIECES[at] for at in np.flatnonzero(vector)}


def plain_bert(weights, pieces):
    """One text, a head at a time, with the exact GELU."""

    def linear(x, name):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    x = weights["embeddings.word_embeddings.weight"][[PIECES.index(piece) for piece in pieces]]
    x = x + weights["embeddings.position_embeddings.weight"][: len(x)]
    x = norm(x + weights["embeddings.token_type_embeddings.weight"][0], "embeddings")
    for layer in (f"encoder.layer.{at}" for at in range(LAYERS)):
        parts = (linear(x, f"{layer}.attention.self.{p}") for p in ("query", "key", "value"))
        heads = zip(*(np.hsplit(part, HEADS) for part in parts), strict=True)
        mixed = np.hstack([softmax(q @ k.T / (WIDTH / HEADS) ** 0.5, 1) @ v for q, k, v in heads])
        x = norm(x + linear(mixed, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        inner = linear(x, f"{layer}.intermediate.dense")
        inner = inner * (1 + erf(inner / 2**0.5)) / 2
        x = norm(x + linear(inner, f"{layer}.output.dense"), f"{layer}.output")
    return x


def test_safetensors_give_what_a_plain_bert_gives(tmp_path):
    weights = write_bert(tmp_path)
    vectors = load_encoder(tmp_path).encode(["Stem cell", "ab", "cell", "stem_cell"])
    expected = [["stem", "cell"], ["a", "##b"], ["cell"], ["stem", "cell"]]
    for vector, pieces in zip(vectors, expected, strict=True):
        mean = plain_bert(weights, ["[CLS]", *pieces, "[SEP]"]).mean(0)
        assert np.allclose(vector, mean / np.linalg.norm(mean), atol=2e-3)


def test_a_term_in_its_lines_is_the_mean_of_its_own_pieces(tmp_path):
    write_onnx(tmp_path)
    encoder = load_encoder(tmp_path)
    long = "é x " * 5000 + "stem cell" + " y" * 5000
    mentions = [
        [Mention(long, 20_000, 20_009)],
        [],
        [Mention("the ab c", 4, 6), Mention("cell", 0, 4)],
        [Mention("a  b", 1, 2)],
    ]
    vectors, found = encoder.in_lines(mentions)
    assert [pieces_in(v) for v in vectors] == [{"stem", "cell"}, set(), {"a", "##b", "cell"}, set()]
    assert found.tolist() == [True, False, True, False]
    assert encoder.lookup(["", "cell " * 9999])[1].tolist() == [False, True]
    assert encoder.encode([]).shape == encoder.in_lines([])[0].shape == (0, len(PIECES))


def test_the_fingerprint_follows_the_files_and_not_the_folder(tmp_path):
    write_bert(tmp_path / "a")
    shutil.copytree(tmp_path / "a", tmp_path / "b")
    write_onnx(tmp_path / "c")
    a, b, c = (load_encoder(tmp_path / name).fingerprint for name in "abc")
    assert a == b != c


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("tokenizer.json", None, "has no tokenizer.json"),
        ("model.safetensors", None, "has no onnx/model.onnx"),
        ("config.json", '{"model_type": "t5"}', "optimum-cli export onnx"),
        ("config.json", "{", "config.json is damaged"),
        ("model.safetensors", "version https://git-lfs", "cannot be run"),
        ("tokenizer.json", "[]", "cannot be run"),
    ],
)
def test_a_broken_model_is_refused(tmp_path, file, content, message):
    write_bert(tmp_path)
    (tmp_path / file).unlink()
    if content:
        (tmp_path / file).write_text(content)
    with pytest.raises(LexsemError, match=message):
        load_encoder(tmp_path)


def test_what_is_missing_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.list_repo_files", offline)
    with pytest.raises(LexsemError, match=r"could not be downloaded \(no connection"):
        load_encoder("nobody/no-model")
    with pytest.raises(LexsemError, match="no such folder"):
        load_encoder(tmp_path / "absent")
    monkeypatch.setattr("lexsem.vectors.encoder.encoder.find_spec", lambda name: None)
    with pytest.raises(LexsemError, match=r"lexsem\[encoder\]"):
        load_encoder(tmp_path)


@pytest.mark.slow
def test_both_engines_agree_on_a_real_model(monkeypatch):
    files = {"Xenova": "onnx/model.onnx", "sentence-transformers": "model.safetensors"}
    names = [f"{owner}/all-MiniLM-L6-v2" for owner in files]
    if not all(map(try_to_load_from_cache, names, files.values())):
        pytest.skip("all-MiniLM-L6-v2 has not been downloaded in both forms")
    monkeypatch.setattr("huggingface_hub.list_repo_files", offline)
    terms = ["cello", "ductal breast cancer", "café au lait"]
    first, second = (load_encoder(name).encode(terms) for name in names)
    assert np.sum(first * second, axis=1).min() > 0.9999
