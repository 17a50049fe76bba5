import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import f1_score

import lexsem
from lexsem.learn.metrics import gain
from lexsem.nouns.evaluation import evaluate
from lexsem.nouns.paper.method import PaperMethod
from lexsem.nouns.settings import NounSettings
from lexsem.nouns.tables import NounTables

from support import write


def predictions(folder):
    return pd.read_csv(folder / "predictions.tsv", sep="\t", keep_default_na=False)


@pytest.mark.parametrize("method", ["default", "paper"])
def test_scores_follow_from_the_predictions(cli, toy, tmp_path, method):
    options = ["--tables", toy.tables, "--gold", toy.gold, "--method", method]
    result = cli("nouns", "evaluate", *options, "--output", tmp_path)
    assert result.code == 0
    assert "lacks 1 of the 41 nouns of FOOD" in result.err
    metrics, rows = json.loads((tmp_path / "metrics.json").read_text()), predictions(tmp_path)
    assert list(rows) == ["noun", "class", "member", "predicted", "probability"]
    assert dict(zip(rows.noun, rows.member, strict=True)) == toy.labels
    assert (rows.predicted == (rows.probability >= 0.5)).all()
    assert metrics["accuracy"] == (rows.member == rows.predicted).mean() > 0.9
    assert metrics["f1"] == pytest.approx(f1_score(rows.member, rows.predicted, average="weighted"))
    assert metrics["classes"]["FOOD"]["missing_nouns"] == ["absent"]


@pytest.mark.parametrize("method", ["default", "paper"])
def test_labels_that_mean_nothing_score_at_chance(toy, tmp_path, method):
    rows = "".join(f"{noun}\tFOOD\t{at % 2}\n" for at, noun in enumerate(toy.idea))
    settings = NounSettings(write(tmp_path / "gold.tsv", rows), method=method)
    assert abs(evaluate(toy.tables, None, settings, folds=3)["accuracy"] - 0.5) < 0.1


def test_a_gold_list_keeps_its_order_and_so_its_folds(toy, tmp_path):
    nouns = sorted(toy.labels)
    gold = [(noun, "FOOD", toy.labels[noun]) for noun in nouns]
    evaluate(toy.tables, tmp_path, NounSettings(gold, method="paper"), folds=2)
    assert predictions(tmp_path).noun.tolist() == nouns


def test_shuffled_labels_are_a_control(toy):
    assert (
        evaluate(toy.tables, None, NounSettings(toy.gold), shuffle_labels=True)["accuracy"] < 0.72
    )


def test_the_default_never_opens_wordnet(toy, monkeypatch):
    monkeypatch.setattr("lexsem.wordnet.graph._packaged", None)
    assert evaluate(toy.tables, None, NounSettings(toy.gold))["accuracy"] > 0.9


def test_vectors_add_what_the_corpus_cannot_tell(toy, tmp_path):
    nouns = list(enumerate(toy.idea[:80]))
    gold = write(tmp_path / "gold.tsv", "".join(f"{n}\tODD\t{at % 2}\n" for at, n in nouns))
    vectors = write(tmp_path / "v.txt", "".join(f"{n} {at % 2} {1 - at % 2}\n" for at, n in nouns))
    settings, model = NounSettings(gold, vectors=vectors), tmp_path / "model"
    assert evaluate(toy.tables, None, settings)["accuracy"] > 0.9
    lexsem.train_nouns(toy.tables, model, settings)
    with pytest.raises(lexsem.LexsemError, match="other vectors"):
        lexsem.predict_nouns(model, toy.tables, tmp_path, write(tmp_path / "w.txt", "cat 1 0\n"))


def test_the_papers_features_are_those_of_the_features_table(toy):
    corpus = NounTables(toy.tables)
    method = PaperMethod.of_tables(corpus, 0)
    counts = method.read(corpus, np.arange(len(corpus.freq)))
    table = lexsem.read_table(toy.tables, "features").to_pandas().set_index("noun")
    expected = table.loc[corpus.nouns.to_pylist(), method.names.to_pylist()]
    assert method.features(counts) == pytest.approx(expected.to_numpy(), abs=1e-7)


def test_the_papers_analyses_against_the_text(toy):
    metrics = evaluate(toy.tables, None, NounSettings(toy.gold, method="paper"))
    found = {row["context"]: row for row in metrics["contexts"]}
    assert set(found) == {"unmarked_definite", "unmarked_plural", "FOOD_eat", "FOOD_not_used"}
    freq = Counter(sentence[-2][2] for sentence in toy.sentences)
    plural = Counter(sentence[-2][2] for sentence in toy.sentences if sentence[-2][1] == "NNS")
    test = stats.ttest_ind(
        *([plural[n] / freq[n] for n in group] for group in (toy.food[:20], freq))
    )
    assert found["unmarked_plural"]["t"] == pytest.approx(test.statistic, rel=1e-4)
    assert found["unmarked_plural"]["p"] < 0.001 < found["unmarked_definite"]["p"]
    assert (
        found["unmarked_plural"]["contribution"] > 0.1 > found["unmarked_definite"]["contribution"]
    )
    assert metrics["shared_cues"] == {"FOOD": 0.5}  # most foods are eaten, and few are used
    change = metrics["accuracy"] - metrics["marked_only"]["accuracy"]
    assert metrics["gain"]["FOOD"]["gain"] == pytest.approx(change)


def test_significance_by_hand():
    before, after = np.array([[0, 0, 0, 0, 0, 1, 1, 1], [1, 1, 1, 1, 1, 0, 1, 1]], bool)
    found = gain(before, after, np.array([0, 0, 0, 0, 1, 1, 1, 1]))
    assert (found["won"], found["lost"], found["gain"]) == (5, 1, 0.5)
    assert found["p_mcnemar"] == pytest.approx(2 * 7 / 64)
    assert found["p_t_test"] == pytest.approx(0.5)  # changes of 1 and 0 give t = 1


def test_training_on_one_corpus_and_testing_on_another(toy, tmp_path):
    settings = NounSettings(toy.gold, method="paper")
    evaluate(toy.tables, tmp_path / "within", settings)
    evaluate(toy.tables, tmp_path / "across", settings, test_tables=toy.tables)
    assert predictions(tmp_path / "within").equals(predictions(tmp_path / "across"))
    with pytest.raises(lexsem.LexsemError, match="other contexts.*HUM_ask"):
        evaluate(toy.tables, None, settings, test_tables=toy.other)


def test_clear_errors(cli, toy, tmp_path):
    def error(*options):
        result = cli("nouns", "evaluate", "--output", tmp_path / "out", *options)
        assert result.code == 1
        return result.err

    assert "too few for 25 folds" in error(
        "--tables", toy.tables, "--gold", toy.gold, "--folds", 25
    )
    assert "lexsem collocates" in error("--tables", toy.other, "--gold", toy.gold)
    assert "Drop them or --gold" in error(
        "--tables", toy.tables, "--gold", toy.gold, "--class", "HUM"
    )
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_the_job_under_spark_submit(toy, tmp_path):
    job = Path(__file__).parents[2] / "jobs" / "train_classifiers.py"
    options = ["--tables", toy.tables, "--gold", toy.gold, "--output", tmp_path]
    python = ["--conf", f"spark.pyspark.python={sys.executable}"]
    subprocess.run(
        [Path(sys.executable).parent / "spark-submit", *python, job, *options], check=True
    )
    assert len(predictions(tmp_path)) == 40
