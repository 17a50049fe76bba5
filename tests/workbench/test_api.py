import re
import subprocess
import sys

import click
import pandas as pd
import pytest

import lexsem
from lexsem import api, cli
from lexsem.spark import session

from support import all_rows, random_sentences, rows, vertical, write


def commands(group=cli.lexsem, above=""):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if isinstance(command, click.Group):
            yield from commands(command, f"{name} ")
        else:
            yield above + name, command


def test_every_command_has_examples_whose_options_it_takes():
    for name, command in commands():
        shown = command.get_help(click.Context(command)).partition("Example:")[2]
        examples = re.findall(rf"lexsem {name}\b([^|>\n]*)", shown)
        known = {flag for option in command.params for flag in option.opts + option.secondary_opts}
        assert examples and set(re.findall(r" (--[\w-]+)", " ".join(examples))) <= known, name


def test_help_imports_nothing_heavy():
    script = "import sys; from lexsem.cli import *; lexsem(['--help'], standalone_mode=False);"
    script += "print('loaded:', *{'numpy', 'pyarrow', 'pyspark'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.endswith("loaded:\n")


def test_type_checkers_see_the_names_that_python_does():
    assert lexsem.__all__ == sorted(name for name in vars(api) if not name.startswith("_"))
    assert all(getattr(lexsem, name) is getattr(api, name) for name in lexsem.__all__)


@pytest.fixture(scope="module")
def spark():
    from pyspark.sql import SparkSession

    return SparkSession(session.start(), options={"spark.sql.shuffle.partitions": "2"})


@pytest.mark.slow
def test_a_frame_of_tokens_counts_like_the_same_file(spark, tmp_path):
    odd = [("<s>", "SYM", "<s>"), ("&amp;", "NN", "&amp;"), ("a b", "NN", "a b")]
    sentences = [odd, *random_sentences(0, 200)]
    tokens = [('a "b"', s, at, *t) for s, each in enumerate(sentences) for at, t in enumerate(each)]
    columns = ["document", "sentence", "position", "word", "pos", "lemma"]
    frame = spark.createDataFrame(pd.DataFrame(tokens[::-1], columns=columns))
    lexsem.count(frame, tmp_path / "a[1]", spark=spark)
    lexsem.collocates(frame, tmp_path / "a[1]")
    text = vertical(sentences).replace("&", "&amp;")
    lexsem.count(write(tmp_path / "c.vert", text), tmp_path / "b")
    assert all_rows(tmp_path / "a[1]") == all_rows(tmp_path / "b")
    assert lexsem.sketch("bus", tmp_path / "a[1]").collocates
    assert lexsem.kwic("a b", tables=tmp_path / "a[1]")["document"].to_pylist() == ['a "b"']
    nouns = lexsem.read_frame(spark, tmp_path / "a[1]", "nouns").collect()
    assert sorted(map(tuple, nouns)) == rows(tmp_path / "b", "nouns")


@pytest.mark.slow
def test_a_frame_of_text_is_tagged_and_never_appended_twice(spark, tmp_path):
    first = pd.DataFrame({"ID": [7, 8], "Text": ["The cats sleep.", "A dog saw a cat."]})
    first["news.genre"] = ["home", "sport"]
    lexsem.tag(first, tmp_path / "fields")
    assert lexsem.kwic("cat", tables=tmp_path / "fields", where=["news.genre=sport"]).num_rows == 1
    second = spark.createDataFrame([("The dog barked.",)], ["text"])
    for frame in (first, second, first):
        lexsem.count(frame, tmp_path, options=lexsem.JobOptions(append=True))
    assert rows(tmp_path, "nouns") == [("cat", 2), ("dog", 2)]
    assert lexsem.kwic("cat", tables=tmp_path)["document"].to_pylist() == ["7", "8"]
    lexsem.count(second, tmp_path)
    assert len(list(tmp_path.glob("_lexsem/frames/*.done"))) == 1
    with pytest.raises(lexsem.LexsemError, match="`text` is null in 1 rows"):
        lexsem.count(spark.createDataFrame([("A cat.",), (None,)], ["text"]), tmp_path)
    with pytest.raises(lexsem.LexsemError, match="It needs `text`"):
        lexsem.count(spark.range(1), tmp_path)
