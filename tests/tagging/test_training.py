import json
import random

import numpy as np
import pytest

from lexsem.errors import LexsemError
from lexsem.tagging import load_tagger, network, treebank


def write_treebank(path, seed):
    """Conventions that the packaged model lacks: "to" is always TO, and animals are names."""
    rng, lines = random.Random(seed), []
    for _ in range(100):
        animal, verb = rng.choice(["cat", "dog", "hen"]), rng.choice(["walk", "run", "race"])
        lines += rng.choice(
            [
                [f"the\tDT\n{animal}\tNNP\nwent\tVBD\nto\tTO\nthe\tDT\n{verb}\tNN\n.\t.\n"],
                [f"we\tPRP\nlike\tVBP\nto\tTO\n{verb}\tVB\n.\t.\n"],
            ]
        )
    path.write_text("\n".join(lines))
    return path


def test_a_trained_model_follows_its_treebank(cli, tmp_path, tagger, annotate, spell):
    train, test = write_treebank(tmp_path / "a.vert", 0), write_treebank(tmp_path / "b.vert", 1)
    model = tmp_path / "model"
    result = cli("train-tagger", "--input", train, "--test", test, "--output", model, "--json")
    assert result.code == 0, result.err
    summary = json.loads(result.out)
    assert summary["accuracy"] == 1 > summary["packaged_accuracy"]
    trained = load_tagger(str(model))
    batch = annotate("the dog went to the race.", "we like to race.", tagger=trained)
    assert spell(batch, "pos") == ["DT NNP VBD TO DT NN .", "PRP VBP TO VB ."]
    assert trained.identity != tagger.identity == load_tagger().identity

    manifest = json.loads((model / "run.json").read_text())
    manifest["results"]["tagger-model"]["format_version"] = 99
    (model / "run.json").write_text(json.dumps(manifest))
    with pytest.raises(LexsemError, match="format version 99"):
        load_tagger(str(model))


@pytest.mark.parametrize(
    ("content", "message"), [("Plain text has no tags at all.\n", "has no tags"), ("", "")]
)
def test_untagged_input_is_refused(cli, tmp_path, content, message):
    (tmp_path / "a.txt").write_text(content)
    result = cli("train-tagger", "--input", tmp_path / "a.txt", "--output", tmp_path / "model")
    assert result.code == 1 and result.err.startswith("Error: ") and message in result.err
    assert not (tmp_path / "model").exists()


def test_a_users_file_is_not_overwritten(tmp_path, annotate):
    (tmp_path / "keys.npy").write_text("mine")
    with pytest.raises(LexsemError, match="in the way"):
        treebank.train_tagger([annotate("A cat.")], tmp_path)
    assert (tmp_path / "keys.npy").read_text() == "mine"


def test_too_large_a_treebank_is_refused(tmp_path, annotate, monkeypatch):
    monkeypatch.setattr(treebank, "MAX_TREEBANK_TOKENS", 2)
    with pytest.raises(LexsemError, match="over 2 tokens"):
        treebank.train_tagger([annotate("A cat.")], tmp_path)


def test_windows_stop_at_the_edges_of_sentences():
    assert network.windows_of(np.array([1, 3])).tolist() == [
        [4, 4, 0, 4, 4],
        [4, 4, 1, 2, 3],
        [4, 1, 2, 3, 4],
        [1, 2, 3, 4, 4],
    ]
