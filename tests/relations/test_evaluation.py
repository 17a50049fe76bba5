import json
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score

from lexsem.errors import LexsemError
from lexsem.relations import RelationMethod, baselines, evaluate
from lexsem.relations.features import join_pairs
from lexsem.relations.pairs import DEMO_PAIRS
from lexsem.relations.protocols import make_folds

from support import write


@pytest.mark.parametrize(
    ("protocol", "count"), [("in-domain", 25), ("out-of-domain", 5), ("collapsed", 10)]
)
def test_each_pair_is_tested_once(pairs, protocol, count):
    folds = make_folds(protocol, pairs, 0, 0, "")
    assert len(folds) == count
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(len(pairs)))
    for train, test in folds:
        seen, asked = ({pairs[row].domain for row in rows} for rows in (train, test))
        assert not set(train) & set(test)
        assert seen.isdisjoint(asked) if protocol == "out-of-domain" else seen == asked
        assert len(seen) == 1 or protocol != "in-domain"


def test_the_lexical_split_shares_no_word(pairs):
    for fold in make_folds("lexical", pairs, 0, 0, ""):
        train, test = ({word for row in rows for word in pairs[row][:2]} for rows in fold)
        assert train and test and train.isdisjoint(test)


def test_second_word_baseline():
    second, labels = np.array([0, 0, 0, 1, 1, 0, 2]), np.array([*"aabbb", "?", "?"])
    assert baselines.second_word(second, labels, np.arange(5), np.array([5, 6])) == ["a", "b"]


def test_wordnet_baseline_takes_direct_links_only(senses):
    seconds = ["canine", "wolf", "flag", "animal", "bark"]  # A flag is a dog's tail.
    features = join_pairs(["dog"] * 5, seconds, senses)
    found = baselines.wordnet_baseline(features, ["COORD", "IsA", "mero", "event"])
    assert found.tolist() == ["IsA", "COORD", "mero", "", ""]
    assert baselines.wordnet_links(features, inherited=True)[3] == "hypernym"


def test_metrics_describe_the_predictions(cli, senses, pairs, tmp_path):
    result = cli(
        *("relations", "evaluate", "--pairs", DEMO_PAIRS, "--senses", senses.folder),
        *("--protocol", "out-of-domain", "--method", "paper", "--trees", 20, "--output", tmp_path),
        *("--drop-labels", "none"),
    )
    assert result.code == 0 and "baseline: second word" in result.out
    rows = pd.read_csv(tmp_path / "predictions.tsv", sep="\t")
    metrics = json.loads((tmp_path / "metrics.json").read_text())
    assert list(rows) == ["word1", "word2", "gold", "predicted"]
    assert rows.to_numpy()[:, :3].tolist() == [[*p[:3]] for p in pairs if p.relation != "none"]
    assert metrics["f1"] == pytest.approx(f1_score(rows.gold, rows.predicted, average="weighted"))
    assert metrics["accuracy"] == pytest.approx((rows.gold == rows.predicted).mean())
    for (gold, predicted), count in Counter(zip(rows.gold, rows.predicted, strict=True)).items():
        assert metrics["confusion"][gold][predicted] == count
    assert metrics["f1"] > metrics["baselines"]["second_word"]["f1"] + 0.1


@pytest.mark.slow
@pytest.mark.parametrize("method", [RelationMethod(), RelationMethod("paper", trees=10)])
def test_test_labels_reach_no_prediction(senses, pairs, tmp_path, method):
    train, test, predicted = pairs[::2], pairs[1::2], []
    for number, rows in enumerate([test, [pair._replace(relation="part") for pair in test]]):
        evaluate(train, senses, tmp_path / str(number), protocol="split", test=rows, method=method)
        predicted.append(pd.read_csv(tmp_path / f"{number}/predictions.tsv", sep="\t").predicted)
    assert predicted[0].equals(predicted[1])


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("cat,dog,a\ncat,tail,b", ["--protocol", "in-domain"], "cat, dog has no domain"),
        ("cat,dog,a,x\ncat,tail,b,x", ["--protocol", "out-of-domain"], "more domains"),
        ("cat,dog,a\ncat,tail,b", ["--protocol", "split"], "needs --test"),
        ("cat,dog,a\ncat,tail,a", ["--protocol", "collapsed"], "1 relation label"),
        ("cat,dog,a\ncat,tail", ["--protocol", "collapsed"], "line 2: no relation"),
        ("cat,dog,a\ncat,tail,b", ["--protocol", "lexical", "--without", "max"], "graph"),
        ("cat,dog,a\ncat,tail,b", ["--protocol", "collapsed"], "lexsem senses"),
    ],
)
def test_bad_input(cli, tmp_path, text, options, message):
    files = "--pairs", write(tmp_path / "p.csv", text), "--output", tmp_path / "out"
    result = cli("relations", "evaluate", *files, "--senses", tmp_path, *options)
    assert result.code == 1 and message in result.err and not (tmp_path / "out").exists()


def test_a_test_file_with_other_labels_is_refused(senses, pairs):
    with pytest.raises(LexsemError, match="none of the training labels"):
        evaluate(pairs, senses, protocol="split", test=[("cat", "dog", "sibl")])
