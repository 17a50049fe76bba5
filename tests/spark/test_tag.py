import re

import pandas as pd
import pytest

import lexsem
from lexsem.errors import LexsemError
from lexsem.store.output import Output

from support import all_rows, random_sentences, read, vertical, words, write

FOOTER = "All rights are reserved by the zorb."


@pytest.fixture
def pages(tmp_path):
    for number, animal in enumerate(("cat", "dog", "cow", "hen")):
        text = f"{FOOTER}\nThe {animal} slept. It was tired.\n{FOOTER}\n"
        write(tmp_path / f"pages/{number}.txt", text)
    return tmp_path / "pages"


def test_a_stored_corpus_reads_like_its_source(cli, tmp_path, pages):
    write(pages / "z.vert", vertical(random_sentences(0, 200), "a &amp; b"))
    stored = tmp_path / "stored"
    assert cli("tag", "--input", pages, "--output", stored, "--split-size", 70_000).code == 0
    assert read(stored) == read(pages)
    frame = pd.read_parquet(stored / "corpus").sort_values(["sentence", "position"])
    assert frame.groupby("sentence").word.agg(" ".join).tolist() == words(pages)
    assert frame.document.unique().tolist() == [*(f"pages/{n}.txt" for n in range(4)), "a & b"]
    for to in ("vertical", "conllu"):
        exported = cli("export", stored, "--to", to).out
        assert exported == cli("export", pages, "--to", to).out
        assert cli("export", write(tmp_path / to, exported), "--to", to).out == exported
        assert read(tmp_path / to) == read(pages)
    for source in (pages, stored):
        cli("count", "--input", source, "--output", tmp_path / f"{source.name}-tables")
    assert all_rows(tmp_path / "pages-tables") == all_rows(tmp_path / "stored-tables")


def test_dedupe_keeps_the_first_copy_across_tasks_and_appends(cli, tmp_path, pages):
    stored, options = tmp_path / "stored", ("--dedupe", "--split-size", 60_000, "--append")
    cli("tag", "--input", pages / "[012].txt", "--output", stored, *options)
    write(pages / "4.txt", FOOTER)
    assert "Dropped 8 repeated" in cli("tag", "--input", pages, "--output", stored, *options).out
    kept = [[f"The {a} slept .", "It was tired ."] for a in ("cat", "dog", "cow", "hen")]
    assert words(stored) == [FOOTER.replace(".", " ."), *sum(kept, [])]
    table = lexsem.read_table(stored, "corpus").to_pandas()
    assert table[table.word == "dog"].document.tolist() == ["pages/1.txt"]
    assert lexsem.open_run(stored).step("corpus").tokens == len(table)


def test_an_interrupted_run_resumes(cli, tmp_path, pages, monkeypatch):
    arguments = ("tag", "--input", pages, "--output", tmp_path / "stored", "--split-size", 50_000)

    def fail(*_):
        raise LexsemError("interrupted")

    with monkeypatch.context() as patch:
        patch.setattr(Output, "move_in", fail)
        assert cli(*arguments).code == 1
    next((tmp_path / "stored").rglob("task-2.json")).unlink()
    done, tasks = re.search(r"Resuming: (\d+) of (\d+)", cli(*arguments).err).groups()
    assert int(done) == int(tasks) - 1 >= 3
    assert read(tmp_path / "stored") == read(pages)


def test_counts_notice_a_stored_corpus_that_was_made_anew(cli, tmp_path, pages):
    stored = tmp_path / "stored"
    cli("tag", "--input", pages, "--output", stored)
    assert cli("count", "--input", stored, "--output", stored).code == 0
    cli("tag", "--input", pages, "--output", stored, "--dedupe")
    assert "has changed" in cli("count", "--input", stored, "--output", stored, "--append").err
