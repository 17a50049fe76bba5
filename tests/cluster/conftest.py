import random
import re
import sys
import venv
from pathlib import Path
from types import SimpleNamespace

import pytest

from lexsem import kwic, open_run, read_lexicon, read_table
from lexsem.spark.session import DELTA_PACKAGE

from processes import BIN, CHECKOUT, finish, lexsem, start
from support import all_rows, random_sentences, vertical, write

PETS = ["cat", "dog", "rabbit", "hamster", "parrot", "goldfish", "guinea pig", "pony", "kitten"]
THINGS = ["bus", "wheel", "steam engine", "letter", "bowl", "fence", "blanket", "door", "basket"]


@pytest.fixture(scope="session")
def corpora(tmp_path_factory):
    """Two corpora, with the rows that an undisturbed local run gives for each."""
    folder, found = tmp_path_factory.mktemp("corpora"), {}
    for seed, name in enumerate(("old", "new")):
        rare = [[(f"{name}{n}", "NN", f"{name}{n}")] for n in range(3000 + seed)]
        path = write(folder / f"{name}.vert", vertical(random_sentences(seed, 20_000) + rare))
        finish(lexsem("count", "--input", path, "--output", folder / name))
        found[name] = SimpleNamespace(path=path, tables=folder / name, rows=all_rows(folder / name))
    return SimpleNamespace(**found)


@pytest.fixture(scope="session")
def local_run(tmp_path_factory):
    """Raw texts, and what `run` makes of them on one machine, with every kind of table."""
    folder, draw = tmp_path_factory.mktemp("local"), random.Random(0)
    for file in range(4):
        lines = (
            f"We saw the {draw.choice(PETS)} near a {draw.choice(THINGS)}, and fed the"
            f" {draw.choice(PETS)} its {draw.choice(THINGS)}.\n"
            for _ in range(300)
        )
        write(folder / f"texts/{file}.txt", "".join(lines))
    pets, out = write(folder / "pets.txt", "\n".join(PETS[:6])), folder / "out"
    options = ("--class", f"PET={pets}", "--senses", "--dedupe", "--split-size", 200_000)
    finish(lexsem("run", "--input", folder / "texts", "--output", out, *options))

    def assert_same(other):
        tables = set(open_run(out).manifest.tables)
        assert set(open_run(other).manifest.tables) == tables >= {"index", "noun_similarities"}
        for table in ("terms", "nouns", "counts", "collocates", "noun_similarities", "documents"):
            here, there = (
                sorted(map(repr, read_table(f, table).to_pylist())) for f in (out, other)
            )
            assert here and here == there, table
        assert "guinea pig" in read_lexicon(out)["noun"].to_pylist()
        assert read_lexicon(other) == read_lexicon(out)
        assert kwic("guinea pig", tables=other) == kwic("guinea pig", tables=out)

    return SimpleNamespace(texts=folder / "texts", options=options, assert_same=assert_same)


@pytest.fixture(scope="session")
def packed(tmp_path_factory):
    """A folder with `dist/lexsem-env.tar.gz`, and with `bare/bin/python3`, which has no lexsem."""
    folder = tmp_path_factory.mktemp("packed")
    venv.create(folder / "bare", symlinks=True)
    assert "No module" in finish(start(folder / "bare/bin/python3", "-Im", "lexsem"), 1)
    packer = CHECKOUT / "tools/pack_environment.py"
    finish(start(sys.executable, packer, folder / "dist/lexsem-env.tar.gz"))
    return folder


@pytest.fixture(scope="session")
def maven(tmp_path_factory):
    """Fetch a package's jars and return their folder, or skip the test."""
    script = write(tmp_path_factory.mktemp("maven") / "nothing.py", "")

    def fetch(package=DELTA_PACKAGE):
        job = start(BIN / "spark-submit", "--packages", package, script)
        printed = job.communicate()[0]
        if job.returncode:
            pytest.skip(f"Maven does not serve {package} here")
        return Path(re.search(r"jars for the packages stored in: (.*)", printed)[1])

    return fetch
