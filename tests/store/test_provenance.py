"""No text is counted twice, and no stale result is served."""

import re
import shlex
import shutil

import pytest

import lexsem
from lexsem.corpus.files import list_sources
from lexsem.corpus.layout import Reading
from lexsem.corpus.ledger import drop_copies
from lexsem.errors import LexsemError

from support import rows, write

NOUNS = [("cat", 1), ("dog", 1)]


def token(word):
    return f"the\tDT\tthe\n{word}\tNN\t{word}\n"


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    home = tmp_path_factory.mktemp("first")
    for word in ("cat", "dog"):
        write(home / f"texts/{word}.vert", token(word))
    lexsem.run(home / "texts", home / "out")
    return home


@pytest.fixture
def home(first_run, tmp_path, monkeypatch):
    """A copy of the texts and of one run over them."""
    monkeypatch.chdir(shutil.copytree(first_run, tmp_path / "home"))
    return tmp_path / "home"


def follow(cli, message):
    return cli(*shlex.split(re.search(r"`lexsem (.*?)`", message)[1])).code


def test_a_moved_folder_appends_only_what_is_new(cli, home):
    (home / "out").rename(home / "b")
    write(home / "texts/hen.vert", token("hen"))
    assert cli("run", "--input", "texts", "--output", "b", "--append").code == 0
    assert rows("b", "nouns") == [*NOUNS, ("hen", 1)]
    assert str(home.parent) not in (home / "b/run.json").read_text()


def test_count_knows_the_files_behind_the_stored_corpus(cli, home):
    assert "up to date" in cli("count", "--input", "texts", "--output", "out", "--append").err
    assert rows("out", "nouns") == NOUNS


def test_text_counted_raw_is_not_appended_stored_nor_the_reverse(cli, home):
    cli("count", "--input", "texts", "--output", "raw")
    assert "holds the text of" in cli("count", "--input", "out", "--output", "raw", "--append").err
    cli("count", "--input", "out", "--output", "stored")
    assert "up to date" in cli("count", "--input", "texts", "--output", "stored", "--append").err
    assert rows("raw", "nouns") == rows("stored", "nouns") == NOUNS


@pytest.mark.parametrize(
    ("inputs", "files"), [(["."], 2), (["texts", "out"], 1), (["out", "copy"], 1), (["only"], 1)]
)
def test_earlier_results_among_the_inputs_add_no_text(home, inputs, files):
    shutil.copytree("out", "copy"), shutil.copytree("out", "only/stored")
    listing = list_sources(inputs, str(home / "out2"))
    drop_copies(listing, Reading())
    assert len(listing.sources) == files  # The two texts, or the one stored file that holds both.


def test_a_copy_of_the_texts_is_not_new_but_a_second_file_with_one_text_is(cli, home):
    shutil.copytree("texts", "again")
    assert "up to date" in cli("count", "--input", "again", "--output", "out", "--append").err
    shutil.copy("again/cat.vert", "again/kitten.vert")
    cli("count", "--input", "again/kitten.vert", "--output", "out", "--append")
    assert rows("out", "nouns") == [("cat", 2), ("dog", 1)]


@pytest.mark.parametrize("table", ["collocates", "corpus"])
def test_a_deleted_table_names_a_command_that_makes_it(cli, home, table):
    before = rows("out", table)
    shutil.rmtree(home / "out" / table)
    with pytest.raises(LexsemError, match="is missing") as refusal:
        rows("out", table)
    assert follow(cli, str(refusal.value)) == 0
    assert rows("out", table) == before


def test_a_colon_in_the_output_is_no_scheme(cli, home):
    assert cli("run", "--input", "texts", "--output", "run-15:30").code == 0
    assert rows("run-15:30", "nouns") == NOUNS


def test_a_corpus_without_nouns_gives_a_message(cli, home):
    result = cli("run", "--input", write(home / "a.vert", "go\tVB\tgo\n"), "--output", "none")
    assert result.code == 1 and "no nouns" in result.err.splitlines()[-1]
