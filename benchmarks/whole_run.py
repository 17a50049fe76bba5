"""The default `lexsem run`, step by step, beside gensim: whole_run.py [--no-peer] [TOKENS...].

TOKENS are 200M, 500M or 2B. They add runs on a corpus of that size whose vocabulary keeps growing.
"""

import json
import sys
import tempfile
from pathlib import Path

from measure import BIN, CHECKOUT, data_folder, measure, row, table
from scale import COPIES, growing_corpus

import lexsem


def run(inputs, output, *options):
    found = measure(
        BIN / "lexsem", "run", "--input", *inputs, "--output", output, *options, "--json"
    )
    outcome = json.loads(found.output)
    whole = {"Whole process": found.seconds, "Peak GB": found.gigabytes}
    return {"Tokens": f"{outcome['tokens']:,}"} | outcome["seconds"] | whole


with tempfile.TemporaryDirectory() as folder:
    work, corpus = Path(folder), data_folder() / "corpus"
    runs = {
        "Demo": run([lexsem.demo_corpus()], work / "demo", "--pairs", lexsem.demo_pairs()),
        "domain/medical": run([data_folder() / "domain/medical"], work / "medical"),
        "corpus/": run([corpus], work / "general"),
    }
    for size in filter(COPIES.__contains__, sys.argv[1:]):
        runs[size] = run(growing_corpus(work, size), work / size)
    table("Seconds", *runs)
    for step in runs["Demo"]:
        row(step, *(each.get(step, "") for each in runs.values()))
if "--no-peer" not in sys.argv:
    peer = measure(sys.executable, CHECKOUT / "benchmarks/gensim_peer.py", corpus)
    ratio = peer.seconds / runs["corpus/"]["Whole process"]
    print(f"\ngensim on corpus/: {peer.seconds:.0f} s and {peer.gigabytes:.1f} GB; {ratio:.1f}x")
