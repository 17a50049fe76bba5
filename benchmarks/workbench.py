"""The workbench's commands as whole processes: workbench.py [DIR].

DIR is the output of `lexsem run`. Without it, out/full is made from the whole corpus.
"""

import subprocess
import sys
import time
from pathlib import Path

from measure import BIN, CHECKOUT, data_folder, measure, row, table

LEXSEM = BIN / "lexsem"
QUERY = '[lemma="eat"] [pos="DT|JJ"]* @[]'
NOUNS = ("time", "bus", "conch")  # Frequent, middling and rare.
REPEATS = 3


def first_line(*command):
    began = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout.readline()
        seconds = time.monotonic() - began
        process.kill()
    return seconds


def commands(folder):
    table("Command", "Seconds", "GB")
    row("`--help`", *measure(LEXSEM, "--help", repeats=REPEATS)[:2])
    tables = ("--tables", folder)
    for command in ("sketch", "explain"):
        for noun in NOUNS:
            row(
                f"`{command} {noun}`", *measure(LEXSEM, command, noun, *tables, repeats=REPEATS)[:2]
            )
    for what in (*NOUNS[1:], QUERY):
        seconds = min(first_line(LEXSEM, "kwic", what, *tables) for _ in range(REPEATS))
        row(f"`kwic {'QUERY' if what == QUERY else what}`, first line", seconds, "")
    for arguments in (
        ["kwic", "time"],
        ["kwic", QUERY],
        ["kwic", "--context", "unmarked_definite", "--count-by", "noun"],
        ["explain", "horse", "animal"],
    ):
        if arguments[0] == "kwic" or (folder / "relation-model").exists():
            name = " ".join(arguments).replace(QUERY, "QUERY")
            row(f"`{name}`", *measure(LEXSEM, *arguments, *tables, keep_output=False)[:2])


if __name__ == "__main__":
    folder = Path(sys.argv[1] if sys.argv[1:] else CHECKOUT / "out/full")
    if not sys.argv[1:]:
        from lexsem.pipeline.demo import demo_pairs

        data = data_folder()
        given = ("--vectors", data / "vectors.bin", "--pairs", demo_pairs())
        measure(LEXSEM, "run", "--input", data / "corpus", "--output", folder, *given)
    commands(folder)
