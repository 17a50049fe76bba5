import json
import sys

import numpy as np
import pandas as pd
import pytest
from tiny_encoder import write_bert

from lexsem.errors import LexsemError
from lexsem.learn import boosting
from lexsem.relations import RelationMethod, explain, load_model, related, train
from lexsem.relations.features import join_pairs
from lexsem.relations.paper import blocks

from support import write
from toy_senses import DIMENSIONS, toy_senses


@pytest.mark.parametrize(
    ("method", "similarities", "vectors"),
    [
        (RelationMethod("paper"), 22, 44),  # 13,222 features in 300 dimensions
        (RelationMethod("paper", "offset"), 22, 22),  # 6,622
        (RelationMethod("paper", without=["word"]), 21, 42),
        (RelationMethod("paper", without=["attri_1"]), 19, 38),
        (RelationMethod("paper", without=["med"]), 15, 30),
        (RelationMethod("paper", without=["vectors"]), 22, 0),
        (RelationMethod("paper", without=["similarities"]), 0, 44),
        (RelationMethod("wece"), 0, 2),
    ],
)
def test_feature_counts_are_the_papers(senses, method, similarities, vectors):
    found = blocks(join_pairs(["car"], ["wheel"], senses), method)
    assert sum(len(names) for names, _ in found) == similarities + vectors * DIMENSIONS


def test_vector_features_are_those_that_gave_the_similarity(senses):
    features, rows = (
        join_pairs(["car", "dog", "qzx"], ["wheel", "heavy", "car"], senses),
        np.arange(3),
    )
    concat, offset = (
        [part(rows) for _, part in blocks(features, RelationMethod("paper", way))]
        for way in ("concat", "offset")
    )
    first, second = np.array(concat[1::2]), np.array(concat[2::2])
    lengths = np.linalg.norm(first, axis=2) * np.linalg.norm(second, axis=2)
    assert (first * second).sum(axis=2) / (lengths + 1e-20) == pytest.approx(concat[0].T, abs=1e-5)
    assert np.array_equal(offset[1:], second - first)


def test_graph_features_read_wordnet(senses):
    features = join_pairs(
        ["dog", "animal", "car", "hot"], ["animal", "dog", "wheel", "cold"], senses
    )
    names, values = features.group("graph")

    def met(first, second):
        return values[:, names.index(f"{first} of word1 meet {second} of word2 (any sense)")]

    assert met("ancestors", "senses") == pytest.approx([0.7**2, 0, 0, 0])  # via domestic animal
    assert (met("parts", "senses") > 0).tolist() == [False, False, True, False]
    assert met("antonyms", "word").tolist() == [0, 0, 0, 1]


def test_default_method_labels_a_new_words_pairs(model, senses, pairs):
    asked = [pair for pair in pairs if pair.word1 == "horse"]
    loaded = load_model(model, senses)
    together = loaded.predict(asked).to_pylist()
    assert (
        np.mean([r["relation"] == p.relation for r, p in zip(together, asked, strict=True)]) > 0.6
    )
    assert loaded.predict(asked[3:4]).to_pylist()[0] == pytest.approx(together[3], abs=1e-4)


def test_predict_keeps_unknown_words_and_says_so(cli, model, senses, tmp_path):
    asked = write(tmp_path / "p.csv", "Horse,animal\nqzx,null\nzorbhund,tail\n")
    result = cli(
        "relations", "predict", "--model", model, "--senses", senses.folder, "--pairs", asked
    )
    header, *rows = (line.split("\t") for line in result.out.splitlines())
    assert header == ["word1", "word2", "relation", "probability"]
    assert [row[0] for row in rows] == ["horse", "qzx", "zorbhund"] and rows[0][2] == "hypernym"
    assert "1 word(s)" in result.err and "qzx" in result.err


def test_other_sense_vectors_are_refused(model):
    with pytest.raises(LexsemError, match="trained with other sense vectors"):
        load_model(model, toy_senses(steps=0))


@pytest.mark.parametrize(
    "method",
    [
        RelationMethod("paper", trees=5),
        RelationMethod("wece", "offset"),
        RelationMethod(without=["graph"]),
    ],
)
def test_a_saved_model_predicts_as_before(senses, pairs, tmp_path, method):
    trained = train(pairs[:60], senses, tmp_path, method=method)
    assert load_model(tmp_path, senses).predict(pairs).equals(trained.predict(pairs))
    assert explain(trained, "dog", "animal")["features"]


def test_two_pairs_are_enough_to_train(senses):
    rows = [("cat", "dog", "like"), ("qzx", "tail", "has")]
    assert set(train(rows, senses).predict(rows)["relation"].to_pylist()) <= {"like", "has"}


def test_related_marks_what_wordnet_lacks(cli, model, senses):
    arguments = "--model", model, "--senses", senses.folder
    rows = json.loads(cli("related", "Horse", *arguments, "--top", 20, "--json").out)
    found = {(row["relation"], row["word2"]): row["wordnet"] for row in rows}
    assert {relation for relation, _ in found} == {
        *("hypernym", "co-hyponym", "part", "attribute", "event")
    }
    assert found["hypernym", "animal"] == "hypernym"
    assert "new" in {link for (relation, _), link in found.items() if relation == "event"}
    assert "spelling" in cli("related", "qzx", *arguments).err
    batch = cli("related", "qzx", "horse", *arguments)
    assert batch.code == 0 and "'qzx'" in batch.err and "horse\tanimal\thypernym" in batch.out


def test_related_needs_a_label_for_no_relation(senses, pairs):
    options = {"drop_labels": ["none"], "method": RelationMethod("wece", trees=5)}
    with pytest.raises(LexsemError, match="--negatives"):
        related(train(pairs, senses, **options), "dog")
    counts = train(pairs[:60], senses, negatives=2, **options).about["pairs"]
    assert counts.pop("none") == pytest.approx(2 * sum(counts.values()), abs=3)


def test_the_default_trains_where_lightgbm_cannot_load(
    senses, pairs, tmp_path, monkeypatch, caplog
):
    write(tmp_path / "lightgbm.py", "raise OSError('libgomp.so.1: cannot open shared object file')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "lightgbm", raising=False)
    monkeypatch.setattr(boosting, "_lightgbm_loads", boosting._lightgbm_loads.__wrapped__)
    train([pair for pair in pairs if "horse" not in pair], senses, tmp_path / "model")
    asked = [pair for pair in pairs if pair.word1 == "horse"]
    found = load_model(tmp_path / "model", senses).predict(asked)["relation"].to_pylist()
    assert np.mean([a == pair.relation for a, pair in zip(found, asked, strict=True)]) > 0.6
    assert "libomp" in caplog.text


def test_pairs_as_python_objects(model, senses, pairs):
    loaded, rows = load_model(model, senses), [pair[:2] for pair in pairs[:5]]
    frame = pd.DataFrame(rows, columns=["word1", "word2"])
    for given in (frame[["word2", "word1"]], frame.to_dict("list"), frame.to_dict("records")):
        assert loaded.predict(given).equals(loaded.predict(rows))
    by_label = {"like": [("cat", "dog")], "has": [("dog", "tail")]}
    assert train(by_label, senses, method=RelationMethod("wece", trees=2)).labels == ["has", "like"]


def test_a_model_keeps_to_its_encoder(senses, pairs, tmp_path):
    (folder := tmp_path / "encoder").mkdir()
    write_bert(folder)
    trained = train(pairs[:60], senses, tmp_path / "m", method=RelationMethod(encoder=folder))
    assert trained.classifier.arrays["centre"].size == DIMENSIONS + trained.encoder.dimensions
    assert load_model(tmp_path / "m", senses).predict(pairs).equals(trained.predict(pairs))
    with (folder / "tokenizer.json").open("a") as file:
        file.write("\n")
    with pytest.raises(LexsemError, match="has changed"):
        load_model(tmp_path / "m", senses)
