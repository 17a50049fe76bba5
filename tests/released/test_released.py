"""Folders that a release wrote. Never make them anew: add a folder for each new format version."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

import lexsem
from lexsem.vectors.senses import load_senses
from lexsem.wordnet import load_wordnet

from support import read, rows, words, write

HERE = Path(__file__).parent


@pytest.mark.parametrize("version", ["v1"])
def test_a_released_folder_opens_and_grows(tmp_path, version):
    folder = shutil.copytree(HERE / version, tmp_path / version)
    assert words(folder) == ["The big cats", "A cat café"]
    assert rows(folder, "features") == [("café", 1, -0.25), ("cat", 2, 0.25)]
    assert rows(folder, "collocates") == [("cat", "modifier", "big", 1)]
    more = write(tmp_path / "more.vert", "the\tDT\tthe\ncat\tNN\tcat\n")
    append = lexsem.JobOptions(append=True)
    lexsem.count([folder, more], folder, contexts=HERE / "contexts.toml", options=append)
    assert rows(folder, "counts") == [("cat", "unmarked_definite", 2)]


@pytest.fixture
def first(tmp_path):
    """What the first release made of a toy corpus, in which foods are eaten and tools are used."""
    return shutil.copytree(HERE / "0.1.0", tmp_path / "first")


def listed(path):
    return pd.read_csv(path, sep="\t", keep_default_na=False)


def test_a_released_run_is_read_by_every_command(cli, first):
    run = first / "run"
    assert lexsem.read_lexicon(run).num_rows == len(listed(run / "lexicon/lexicon.tsv")) == 54
    assert lexsem.explain("fooda", tables=run)["classes"]["FOOD"]["decision"] == "yes"
    assert len(lexsem.kwic("fooda", tables=run)) == 12
    assert "tasty" in lexsem.sketch("fooda", run).collocates["collocate"].to_pylist()
    assert cli("report", "--tables", run).code == 0


@pytest.mark.parametrize(
    ("model", "lexicon"), [("run/noun-model", "run/lexicon"), ("noun-model-paper", "lexicon-paper")]
)
def test_a_released_noun_model_gives_its_lexicon(first, model, lexicon):
    lexsem.predict_nouns(first / model, first / "run", first / "again")
    then, now = (listed(first / f / "lexicon.tsv").set_index("noun") for f in (lexicon, "again"))
    now = now.loc[then.index]
    assert now.FOOD_decision.tolist() == then.FOOD_decision.tolist()
    assert now.FOOD_probability.tolist() == pytest.approx(then.FOOD_probability.tolist(), abs=2e-4)


@pytest.mark.parametrize(
    ("model", "tables"), [("relation-model", "run"), ("relation-model-paper", None)]
)
def test_a_released_relation_model_predicts_as_it_did(first, model, tables):
    then = listed(first / f"{model}.predicted.tsv")
    opened = lexsem.load_relations(first / model, first / "senses", tables and first / tables)
    now = opened.predict(list(zip(then.word1, then.word2, strict=True))).to_pandas()
    assert now.relation.tolist() == then.relation.tolist()
    assert now.probability.tolist() == pytest.approx(then.probability.tolist(), abs=1e-3)


def test_released_senses_and_wordnet_open(first):
    senses = load_senses(first / "senses")
    assert senses.nodes.shape == (2 * 57, 8) and senses.entries(["fooda"]).in_wordnet.all()
    assert len(load_wordnet(first / "wn.npz")) == 57


def test_a_released_tagger_tags_as_it_did(first):
    text = write(first / "a.txt", "the dog went to the race.\n")
    [tokens] = read(text, tagger=str(first / "tagger"))
    assert " ".join(tag for _, tag, _ in tokens) == "DT NNP VBD TO DT NN ."
