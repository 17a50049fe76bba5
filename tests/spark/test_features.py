import json
import shutil

import numpy as np
import pandas as pd
import pytest

import lexsem
from lexsem.errors import LexsemError
from lexsem.relations import RelationMethod, features, load_model, train
from lexsem.spark import features as job

from support import vertical, write
from toy_senses import toy_senses

pytestmark = pytest.mark.slow

TEXT = [
    *["animals/NNS/animal such/JJ/such as/IN/as dogs/NNS/dog"] * 3,
    *["dogs/NNS/dog and/CC/and cats/NNS/cat"] * 2,
    "the/DT/the tail/NN/tail of/IN/of the/DT/the dog/NN/dog",
    "the/DT/the teacher/NN/teacher saw/VBD/see a/DT/a blorp/NN/blorp",
]
PAIRS = [
    ("dog", "animal", "hyper"),
    ("dog", "cat", "coord"),
    ("dog", "tail", "mero"),
    ("qzx", "null", "coord"),
    ("dog", "cat", "coord"),
]
WORD1, WORD2, _ = zip(*PAIRS, strict=True)


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    folder = tmp_path_factory.mktemp("features")
    sentences = [[token.split("/") for token in sentence.split()] for sentence in TEXT]
    corpus = write(folder / "c.vert", vertical([[tuple(t) for t in s] for s in sentences]))
    lexsem.count(corpus, folder / "tables")
    lexsem.collocates(corpus, folder / "tables")
    write(folder / "pairs.csv", "".join(",".join(pair) + "\n" for pair in PAIRS))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(job, "PAIRS_PER_TASK", 3)
        lexsem.features(folder / "tables", toy_senses().folder, pairs=folder / "pairs.csv")
    return folder / "tables"


def test_a_row_a_pair_with_counts_worked_out_by_hand(tables):
    rows = pd.read_parquet(tables / "pair_features")
    assert (tuple(rows.word1), tuple(rows.word2)) == (WORD1, WORD2)
    assert rows.reversed_such_as.tolist() == [3, 0, 0, 0, 0]
    assert rows.pattern_coordination.tolist() == [0, 2, 0, 0, 2]
    assert rows.pattern_has.tolist() == rows.reversed_of.tolist() == [0, 0, 1, 0, 0]
    assert (rows.word1_freq.tolist(), rows.word2_freq.tolist()) == (
        [6, 6, 6, 0, 6],
        [3, 2, 1, 0, 2],
    )
    assert rows.filter(regex="^sim_").shape[1] == 22
    assert (rows.filter(regex="^node").loc[3] == -1).all()
    coverage = lexsem.open_run(tables).step("pair_features").coverage
    assert coverage == {"pairs": 5} | dict.fromkeys(
        ("has_vector", "in_wordnet", "in_corpus", "seen_together"), 4
    )


def test_stored_rows_are_what_predict_computes(tables, monkeypatch):
    arguments = WORD1[::-1], WORD2[::-1], toy_senses(), lexsem.open_run(tables)
    [fresh] = features.join_pairs(*arguments).tables()
    monkeypatch.setattr(features, "join_pairs", None)
    [stored] = features.stored_or_joined(*arguments).tables()
    assert stored.equals(fresh)


def test_rows_of_other_sense_vectors_are_not_used(tables):
    run, other = lexsem.open_run(tables), toy_senses(steps=0)
    found, expected = (
        join(WORD1, WORD2, other, run).similarities.values
        for join in (features.stored_or_joined, features.join_pairs)
    )
    assert np.array_equal(found, expected)


def test_a_row_a_noun(tables):
    rows = pd.read_parquet(tables / "noun_similarities").set_index("noun").sort_index()
    counted = pd.read_parquet(tables / "features").set_index("noun").sort_index()
    assert rows[counted.columns].equals(counted)
    assert rows.filter(regex="^sim_.*_mean").loc["teacher"].idxmax() == "sim_HUM_mean"
    assert not rows.has_vector["blorp"] and not rows.filter(regex="^sim_").loc["blorp"].any()


@pytest.mark.parametrize("method", [RelationMethod(), RelationMethod("paper", trees=5)])
def test_both_classifiers_take_the_tables(tables, tmp_path, method):
    trained = train(PAIRS * 8, toy_senses(), tmp_path, tables=tables, method=method)
    names = trained.classifier.contributions(trained.join(["dog"], ["animal"]), 0)[0]
    assert "hits in such_as, with word2 as the noun" in names
    predicted = load_model(tmp_path, toy_senses(), tables).predict(PAIRS[:3])
    assert predicted["relation"].to_pylist() == ["hyper", "coord", "mero"]
    with pytest.raises(LexsemError, match="Add --tables"):
        load_model(tmp_path, toy_senses())


def test_command_reports_coverage_and_a_bad_list_changes_nothing(cli, tables, tmp_path):
    copy = shutil.copytree(tables, tmp_path / "tables")
    arguments = "features", "--tables", copy, "--senses", toy_senses().folder, "--pairs"
    result = cli(*arguments, write(tmp_path / "p.tsv", "cat\tqzx\n"), "--json")
    assert json.loads(result.out)["pair_features"]["has_vector"] == 0
    result = cli(*arguments, write(tmp_path / "p.tsv", "cat\tdog\ncat\n"))
    assert result.code == 1 and "line 2" in result.err
    assert lexsem.read_table(copy, "pair_features")["word2"].to_pylist() == ["qzx"]
