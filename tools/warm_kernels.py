"""Run the reading, tagging and counting kernels once, so that no first job waits for Numba."""

import tempfile
from pathlib import Path

from lexsem.contexts.automaton import compile_contexts
from lexsem.contexts.counter import Counter
from lexsem.contexts.files import load_contexts
from lexsem.corpus import dedupe, stored
from lexsem.corpus.reader import read_batches

SAMPLES = {"a.vert": "cats\tNNS\tcat\n", "b.txt": "cats/NNS nap/VBP\n", "c.txt": "The cats nap.\n"}

with tempfile.TemporaryDirectory() as folder:
    for name, text in SAMPLES.items():
        Path(folder, name).write_text(text)
    batches = list(read_batches(folder))
    for tally in Counter(compile_contexts(load_contexts())).count(batches):
        list(tally.pieces(1))
    stored.write_part(f"{folder}/part.parquet", batches[0], 0)
    dedupe.paragraph_hashes(batches[0])
