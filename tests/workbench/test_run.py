import json
import shutil

import pytest

import lexsem

from support import all_rows, random_sentences, rows, vertical, write


@pytest.fixture
def again(cli, project, tmp_path):
    """Run on a copy of the project's results. Also gives the results that were rewritten."""
    out = tmp_path / "out"
    shutil.copytree(project.out, out)

    def times():
        return {path: path.stat().st_mtime_ns for path in out.rglob("*") if path.is_file()}

    def run(*more, corpus=project.corpus):
        before = times()
        result = cli("run", "--input", corpus, "--output", out, *project.options, *more)
        written = {path for path, time in times().items() if before.get(path) != time}
        result.written = {path.relative_to(out).parts[0] for path in written} - {
            "_lexsem",
            "run.json",
        }
        return result

    run.out = out
    return run


def test_a_run_finds_the_members_that_it_was_not_given(project):
    assert {member.split()[-1] for member in project.members} <= set(project.foods)
    assert len(project.members & set(project.foods[16:])) >= 7
    assert project.outcome.noun_scores["accuracy"] > 0.9 and not project.outcome.skipped


def test_only_what_depends_on_a_change_is_done_again(again, tmp_path):
    assert again().written == set()
    fix = write(tmp_path / "fix.tsv", "bread\tFOOD\t0\n")
    assert again("--corrections", fix).written == {"noun-model", "lexicon", "report.html"}
    assert lexsem.explain("bread", tables=again.out)["classes"]["FOOD"]["decision"] == "no"
    (again.out / "lexicon/lexicon.tsv").unlink()
    assert again("--corrections", fix).written == {"lexicon", "report.html"}


def test_a_larger_share_makes_every_noun_likelier(again):
    before = lexsem.read_lexicon(again.out).to_pandas()["FOOD_probability"]
    assert again("--share", "food=0.9").written == {"noun-model", "lexicon", "report.html"}
    after = lexsem.read_lexicon(again.out).to_pandas()["FOOD_probability"]
    assert (after >= before).all() and after.sum() > before.sum()
    assert "--share PET" in again("--share", "pet=0.1").err


def test_an_interrupted_run_resumes(again, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("lexsem.nouns.model.RidgeModel.save", interrupt)
        assert again("--seed", 1).code
    written = again("--seed", 1).written
    assert {"noun-model", "lexicon"} <= written and "noun-features" not in written


def test_appending_to_a_stored_corpus_renews_the_lexicon(again, project):
    result = again("--append", "--json", corpus=project.more)
    lines = (project.corpus.read_text() + project.more.read_text()).splitlines()
    assert json.loads(result.out)["tokens"] == sum("\t" in line for line in lines)
    assert lexsem.explain("bread", tables=again.out)["freq"] == 24
    assert again("--append", corpus=project.more).written == set()


def test_a_tagged_corpus_is_read_once_for_all_tables(cli, project, tmp_path):
    """One pass gives the rows of two, also where an earlier job has made some of the tables."""
    lexsem.count([project.corpus, project.more], tmp_path / "two", contexts=project.contexts)
    lexsem.collocates([project.corpus, project.more], tmp_path / "two")
    lexsem.collocates(project.corpus, tmp_path / "one")
    options = (
        "--output",
        tmp_path / "one",
        *project.options,
        "--no-store",
        "--no-terms",
        "--append",
        "--partitions",
        3,
    )
    for corpus in (project.corpus, project.more):
        assert cli("run", "--input", corpus, *options).err.count("Reading 1 file") == 1
    assert all_rows(tmp_path / "one") == all_rows(tmp_path / "two")
    assert rows(tmp_path / "one", "collocates") == rows(tmp_path / "two", "collocates")


def test_a_users_class_is_never_dropped_in_a_run_that_succeeds(again, cli, tmp_path):
    result = again(corpus=write(tmp_path / "tiny.vert", vertical(random_sentences(0, 20))))
    assert result.code == 1 and "no member of FOOD. It lacks fooda" in result.err
    assert "another corpus" in cli("explain", "bread", "--tables", again.out).err


@pytest.mark.parametrize(
    ("option", "content", "message"),
    [
        ("--pairs", "cat\tdog\n", "no relation"),
        ("--class", "[FOOD]\n", "give lexfiles"),
        ("--corrections", "cat\tPET\t1\n", "corrects PET"),
    ],
)
def test_a_bad_list_fails_before_counting(cli, project, tmp_path, option, content, message):
    path = write(tmp_path / "list", content)
    result = cli("run", "--input", project.corpus, "--output", tmp_path / "out", option, path)
    assert result.code == 1 and message in result.err and not (tmp_path / "out").exists()


@pytest.mark.slow
def test_a_tiny_raw_text_goes_through_every_step(cli, tmp_path):
    text = write(tmp_path / "a.txt", "Cats sleep.\n")
    pairs = ("--pairs", lexsem.demo_pairs())
    result = cli("run", "--input", text, "--output", tmp_path / "out", *pairs, "--json")
    outcome = json.loads(result.out)
    assert "a lexicon" in outcome["skipped"] and outcome["lexicon"] is None
    assert outcome["relation_scores"]["f1"] > 0.8  # The word knowledge needs no corpus.
    assert rows(tmp_path / "out", "nouns") == [("cat", 1)]
