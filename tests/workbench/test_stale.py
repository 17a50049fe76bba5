"""A result that the last run did not make, or that is older than the tables, is never shown."""

import json
import shutil

import pytest

import lexsem
from lexsem.errors import LexsemError
from lexsem.nouns.entries import EVALUATION, PAPER_EVALUATION

from processes import CHECKOUT, finish, start
from support import write
from toy_senses import toy_senses


@pytest.fixture
def out(project, tmp_path):
    return shutil.copytree(project.out, tmp_path / "out")


def test_scores_that_the_last_run_did_not_make_are_not_shown(cli, project, out):
    assert lexsem.open_run(out).find(PAPER_EVALUATION)
    cli("run", "--input", project.corpus, "--output", out, *project.options, "--method", "paper")
    run = lexsem.open_run(out)
    assert run.find(EVALUATION) and not run.find(PAPER_EVALUATION)
    assert run.result(PAPER_EVALUATION, out / "noun-scores-paper")  # It is not lost.


def test_a_lexicon_is_refused_after_counting_other_contexts(cli, out, tmp_path):
    other = write(tmp_path / "other.toml", "[unmarked]\nplural = '@[pos=\"NNS\"]'\n")
    assert cli("count", "--input", out, "--output", out, "--contexts", other).code == 0
    result = cli("explain", "bread", "--tables", out)
    assert result.code == 1 and f"`lexsem run --input {out} --output {out}`" in result.err


@pytest.mark.slow
def test_similarities_of_another_corpus_are_refused_and_then_removed(cli, project, out):
    lexsem.features(out, toy_senses().folder)
    lexsem.count(project.more, out)
    with pytest.raises(LexsemError, match="another corpus.*lexsem features"):
        lexsem.read_table(out, "noun_similarities")
    assert cli("run", "--input", project.more, "--output", out, *project.options).code == 0
    assert not list((out / "noun_similarities").iterdir())


def test_an_edit_to_the_lexicon_is_named_and_never_overwritten(cli, project, out):
    path = out / "lexicon/lexicon.tsv"
    edited = write(path, path.read_text().replace("\tyes", "\tno", 1)).read_text()
    again = ("run", "--input", project.corpus, "--output", out, *project.options)
    for command in (("lexicon", "--tables", out), again, (*again, "--seed", 1)):
        assert "lexicon.tsv was edited" in (said := cli(*command).err) and "--corrections" in said
    assert path.read_text() == edited


@pytest.mark.slow
def test_the_classifiers_job_scores_and_saves_a_model(project, tmp_path):
    options = ("--tables", project.out, "--gold", project.gold, "--folds", 4, "--output", tmp_path)
    finish(start("python", CHECKOUT / "jobs/train_classifiers.py", *options))
    assert json.loads((tmp_path / "metrics.json").read_text())["accuracy"] > 0.9
    lexsem.predict_nouns(tmp_path, project.out, tmp_path / "lexicon")
    assert lexsem.read_lexicon(project.out, lexicon=tmp_path / "lexicon").num_rows > 80
