"""The default `lexsem run`, step by step, beside gensim.

    python benchmarks/whole_run.py [--work DIR] [--no-peer] [TOKENS...]

TOKENS are 200M, 500M or 2B. They add runs on a corpus of that size whose vocabulary keeps growing.
With --work, the results stay in that new folder.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from measure import BIN, CHECKOUT, data_folder, measure, row, table
from scale import growing_corpus

import lexsem


def run(inputs, output, *options):
    command = (BIN / "lexsem", "run", "--input", *inputs, "--output", output, "--json")
    found = measure(*command, *options)
    outcome = json.loads(found.output)
    whole = {"Whole process": found.seconds, "Peak GB": found.gigabytes}
    return {"Tokens": f"{outcome['tokens']:,}"} | outcome["seconds"] | whole


def main(arguments, work):
    corpus = data_folder() / "corpus"
    runs = {
        "Demo": run([lexsem.demo_corpus()], work / "demo", "--pairs", lexsem.demo_pairs()),
        "domain/medical": run([data_folder() / "domain/medical"], work / "medical"),
        "corpus/": run([corpus], work / "general"),
    }
    runs |= {size: run(growing_corpus(work, size), work / size) for size in arguments.tokens}
    table("Seconds", *runs)
    for step in runs["Demo"]:
        row(step, *(each.get(step, "") for each in runs.values()))
    if not arguments.no_peer:
        peer = measure(sys.executable, CHECKOUT / "benchmarks/gensim_peer.py", corpus)
        ratio = peer.seconds / runs["corpus/"]["Whole process"]
        print(f"\ngensim on corpus/: {peer.seconds:.0f} s, {peer.gigabytes:.1f} GB; {ratio:.1f}x")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tokens", nargs="*")
    parser.add_argument("--work", type=Path)
    parser.add_argument("--no-peer", action="store_true")
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(chosen, chosen.work or Path(scratch))
