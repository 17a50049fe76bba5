"""Searches in a warm process, beside Corpus Workbench if it is on the PATH, and on a large corpus.

python benchmarks/search.py [--input CORPUS] [--work DIR] [--results DIR [--copies 20]]

With --work, the stored corpus and the peer's are kept there for the next time. --results is the
output of `lexsem run`. It adds the questions of a server, and whole processes on --copies of its
index: 20 make a billion tokens, and need 5 GB of disk.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean

import psutil
from measure import data_folder, files_in, measure, row, table

from lexsem import open_run
from lexsem.explore.explorer import Explorer
from lexsem.explore.kwic import Concordance
from lexsem.store.output import open_output, part_name
from lexsem.store.records import Table

QUERIES = [
    '@[lemma="time"]',
    '@[lemma="coffee"]',
    '@[lemma="zeppelin"]',
    '[word="of"] [word="the"] @[lemma="world"]',
    '[lemma="eat"] [pos="DT|JJ"]* @[pos="NNS?"]',
    '[word="during"%c] [pos="DT"]? @[pos="NNS?"]',
    '@[pos="NNS"] [word="such"] [word="as"]',
    '[pos="JJ"] [pos="JJ"] @[pos="NN"]',
    '@[lemma=".*ology" & pos="NNS?"]',
    '[lemma="make|take|give"] [word="an?"] @[pos="NN"] [word="to"]',
]
# Other kinds: no target, only common words, gaps, edges, and patterns without fixed text.
OTHER_QUERIES = [
    '"in" "spite" "of"',
    '"of" "the"',
    '[word="the"%c] [pos="JJS"] @[pos="NN"]',
    '[pos="DT"]? [pos="JJ"]+ [lemma="bridge"]',
    '[lemma="take"] []{0,3} "account"',
    '"not" "only" []* "but"',
    '<s> [pos="VBG"] [pos="DT"]',
    '[word="un.*able"]',
    '[word="[A-Z]{4,}"] [word="[0-9]+"]',
    '[word="cafe"%cd]',
    '[pos="NN"] "and" [pos="NN"]',
    '[pos="VB.*"] [pos="RP"]',
]
LEXSEM = [sys.executable, "-m", "lexsem"]
REPEATS = 3


def size(*folders):
    return sum(file.stat().st_size for folder in folders for file in files_in(folder)) / 1e6


def encode(stored, folder):
    """The peer's corpus, from the same tokens."""
    (data := folder / "data").mkdir(parents=True)
    text = subprocess.Popen([*LEXSEM, "export", stored], stdout=subprocess.PIPE)
    attributes = ["-P", "pos", "-P", "lemma", "-S", "s", "-S", "p", "-S", "text:0+id"]
    options = ["-q", "-x", "-s", "-c", "utf8", "-d", data, "-R", folder / "bench"]
    subprocess.run(["cwb-encode", *options, *attributes], stdin=text.stdout, check=True)
    subprocess.run(["cwb-makeall", "-r", folder, "BENCH"], check=True, capture_output=True)


class Workbench:
    """One process for all queries."""

    def __init__(self, folder):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = psutil.Popen(["cqp", "-c", "-r", folder], text=True, bufsize=1, **pipes)
        self.process.stdout.readline()
        self.ask("BENCH")

    def ask(self, command):
        self.process.stdin.write(f"{command};\n.EOL.;\n")
        return list(iter(self.process.stdout.readline, "-::-EOL-::-\n"))

    def count(self, query):
        return int(self.ask(f"A = {query} within s; size A")[0])

    def cpu(self):
        return int(Path(f"/proc/{self.process.pid}/schedstat").read_text().split()[0]) / 1e9


def best(work, clock):
    """The result, and the least CPU time in milliseconds, after a run to warm up."""
    times = []
    for _ in range(REPEATS + 1):
        began, result = clock(), work()
        times.append(1000 * (clock() - began))
    return result, min(times[1:])


def compare(title, queries, stored, peer):
    """Both have the corpus open, parse the query, and find the position of every hit anew."""
    table(title, "Hits", "lexsem, CPU ms", *["CWB, CPU ms"] * bool(peer))
    times, run = [], open_run(stored)
    for query in queries:
        search = lambda: Concordance(query, tables=run, any_pos=True).count()  # noqa: B023, E731
        hits, ours = best(search, time.process_time)
        theirs = best(lambda: peer.count(query), peer.cpu) if peer else (hits,)  # noqa: B023
        if theirs[0] != hits:
            sys.exit(f"{query}: {hits} hits, and {theirs[0]} in Corpus Workbench")
        times.append([ours, *theirs[1:]])
        row(f"`{query}`".replace("|", "\\|"), f"{hits:,}", *times[-1])
    row("Geometric mean", "", *map(geometric_mean, zip(*times, strict=True)))


def warm_questions(results):
    explorer, parts = (
        Explorer(results),
        {"where": "folder2=technical", "against": "folder2=slate"},
    )
    questions = {
        "A page of *time*": lambda: explorer.page("time"),
        "The same, sorted by the left": lambda: explorer.page("time", sort="left"),
        "A page of *civil war*": lambda: explorer.page("civil war"),
        "A passage": lambda: explorer.passage(1000),
        "The sketch of *coffee*": lambda: explorer.sketch("coffee"),
        "The sketch of *time*": lambda: explorer.sketch("time"),
        "The sketch of *cell* in one genre": lambda: explorer.sketch("cell", where=parts["where"]),
        "*Coffee* against *tea*": lambda: explorer.difference("coffee", "tea"),
        "Keywords of one genre against another": lambda: explorer.keywords(**parts),
        "Keywords of one genre against the rest": lambda: explorer.keywords(where=parts["where"]),
        "Fields and their values": explorer.fields,
    }
    table("In a warm process", "CPU ms")
    for name, question in questions.items():
        row(name, best(question, time.process_time)[1])


def enlarge(results, copies, folder):
    """A run whose index is there `copies` times. Its other tables stay."""
    shutil.copytree(results, folder)
    run = open_run(folder)
    with open_output(folder, ["index"]) as output:
        names = []
        for uri in run.files("index") * copies:
            names.append(part_name(len(names), suffix=".arrow"))
            shutil.copyfile(uri, folder / "index" / names[-1])
        tables = {name: run.manifest.tables[name] for name in run.tables_of("tag")}
        output.commit({"tag": (run.step("corpus"), tables | {"index": Table(names)})})


def whole_processes(tables):
    table("Whole process", "Seconds", "Peak GB")
    for noun in ("time", "coffee", "civil war"):
        for command, *options in (
            ["kwic", "--limit", "20"],
            ["kwic", "--count"],
            ["kwic", "--sample", "20"],
            ["sketch"],
            ["explain"],
        ):
            found = measure(*LEXSEM, command, noun, *options, "--tables", tables, repeats=1)
            row(f"`{' '.join([command, noun, *options])}`", *found[:2])


def main(arguments, work):
    stored, peer = work / "stored", None
    if not stored.exists():
        corpus = arguments.input or data_folder() / "corpus"
        measure(*LEXSEM, "tag", "--input", corpus, "--output", stored)
    step = open_run(stored).step("corpus")
    print(f"{step.tokens:,} tokens. Seconds of `tag`: {step.timings}")
    sizes = size(stored / "corpus"), size(stored / "index", stored / "documents")
    print("Stored: {:.0f} MB. Index and documents: {:.0f} MB".format(*sizes))
    if shutil.which("cqp"):
        if not (work / "cwb").exists():
            encode(stored, work / "cwb")
        print(f"Corpus Workbench, not compressed: {size(work / 'cwb'):.0f} MB")
        peer = Workbench(work / "cwb")
    compare("Query", QUERIES, stored, peer)
    compare("Other query", OTHER_QUERIES, stored, peer)
    if arguments.results:
        warm_questions(arguments.results)
        enlarge(
            arguments.results, arguments.copies, large := Path(tempfile.mkdtemp(dir=work)) / "run"
        )
        whole_processes(large)
        shutil.rmtree(large.parent)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--input", type=Path)
    parser.add_argument("--work", type=Path)
    parser.add_argument("--results", type=Path)
    parser.add_argument("--copies", type=int, default=20)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(arguments, arguments.work or Path(scratch))
