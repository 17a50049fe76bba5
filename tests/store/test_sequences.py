"""Whatever a user does to a folder, its rows are those of one fresh run, or a command is named.

The model is a dict from each file that should be counted to its text. A plain count of the nouns in
those texts is the oracle.
"""

import random
import re
import shlex
import shutil
from collections import Counter

import pytest

import lexsem
from lexsem.errors import LexsemError

from support import random_sentences, rows, vertical, write

CONTEXTS = ["[unmarked]\ndefinite = '\"the\"%c @[]'\n", "[unmarked]\nafter_of = '\"of\" @[]'\n"]
TABLES = ("corpus", "nouns", "counts", "collocates")


class User:
    def __init__(self, cli, home, seed):
        self.cli, self.home, self.draw, self.done = cli, home, random.Random(seed), []
        self.texts, self.out = home / "texts0", home / "out0"
        self.counted, self.contexts = {}, CONTEXTS[0]
        self.add_file()

    def files(self):
        return {path.name: path.read_text() for path in self.texts.iterdir()}

    def text(self):
        return vertical(random_sentences(self.draw.random(), 8) + [[("war", "NN", "war")]])

    def new_name(self, stem):
        return self.home / f"{stem}{len(self.done)}"

    def job(self, command, append):
        options = ["--contexts", write(self.home / "contexts.toml", self.contexts)]
        if command == "run" and self.draw.random() < 0.7:
            options.append("--no-terms")
        words = [command, "--input", self.texts, "--output", self.out, *options]
        result = self.cli(*words, *(["--append"] if append else []))
        if result.code:
            self.follow(result.err.splitlines()[-1])
        self.counted = (self.counted if append and not result.code else {}) | self.files()

    def follow(self, refusal):
        """Do as a message says. Its command must work."""
        self.done.append(refusal)
        [command] = re.findall(r"`lexsem (.*?)`", refusal)
        result = self.cli(*shlex.split(command))
        assert result.code == 0, "\n".join([*self.done, result.err])

    def run(self):
        self.job("run", False)

    def count(self):
        self.job("count", False)

    def run_append(self):
        self.job("run", True)

    def count_append(self):
        self.job("count", True)

    def add_file(self):
        write(self.texts / f"{len(self.done)}.vert", self.text())

    def edit_file(self):
        write(self.draw.choice(sorted(self.texts.iterdir())), self.text())

    def change_option(self):
        self.contexts = CONTEXTS[self.contexts == CONTEXTS[0]]

    def move_results(self):
        self.new_name("deeper").mkdir()
        self.out = self.out.rename(self.new_name("deeper") / "out")

    def copy_results(self):
        self.out = shutil.copytree(self.out, self.new_name("out"))

    def move_everything(self):
        texts, out = self.texts.relative_to(self.home), self.out.relative_to(self.home)
        self.home = self.home.rename(self.home.with_name(f"home{len(self.done)}"))
        self.texts, self.out = self.home / texts, self.home / out

    def copy_texts(self):
        self.texts = shutil.copytree(self.texts, self.new_name("texts"))
        self.run_append()

    def delete_table(self):
        shutil.rmtree(self.out / self.draw.choice(TABLES), ignore_errors=True)

    def check(self):
        try:
            found = rows(self.out, "nouns")
        except LexsemError as refusal:
            reads_texts = "texts" in str(refusal)
            self.follow(str(refusal))
            self.counted = self.files() if reads_texts else self.counted
            found = rows(self.out, "nouns")
        tokens = (line.split("\t") for text in self.counted.values() for line in text.split("\n"))
        nouns = Counter(t[2].lower() for t in tokens if t[1:] and t[1] in ("NN", "NNS"))
        found = [row for row in found if " " not in row[0] and row[0] != "paris"]  # Not the terms.
        assert found == sorted(nouns.items()), "\n".join(self.done)


JOBS = ("run", "count", "run_append", "run_append", "count_append", "count_append")
CHANGES = (
    *("add_file", "add_file", "add_file", "edit_file", "change_option", "delete_table"),
    *("move_results", "copy_results", "move_everything", "copy_texts"),
)


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 6))]
)
def test_any_sequence_gives_the_rows_of_one_fresh_run(cli, tmp_path, seed):
    user = User(cli, tmp_path / "home", seed)
    actions = [user.draw.choice(JOBS)]
    for _ in range(5):
        actions += [*user.draw.choices(CHANGES, k=2), user.draw.choice(JOBS)]
    for action in actions:
        user.done.append(action)
        getattr(user, action)()
        user.check()
    user.run_append()
    user.check()
    run = lexsem.open_run(user.out)
    assert run.step("counts").tokens == run.step("collocates").tokens
    assert len(lexsem.kwic("war", tables=user.out)) == dict(rows(user.out, "nouns"))["war"]
