"""Make a lexicon of a few sentences, so that no first job or search waits for Numba."""

import logging
import tempfile
from pathlib import Path

import lexsem

PETS = ("cat", "dog", "horse", "rabbit", "parrot", "goat")
TEXT = "".join(f"We fed the big {pet} (BP) some rye bread in a field.\n" * 6 for pet in PETS)
SAMPLES = {"a.vert": "cats\tNNS\tcat\n", "b.txt": "cats/NNS nap/VBP\n", "c.txt": TEXT}

logging.disable()
with tempfile.TemporaryDirectory() as folder:
    (texts := Path(folder, "texts")).mkdir()
    for name, text in SAMPLES.items():
        (texts / name).write_text(text)
    # With one core, each kernel is compiled once.
    options = lexsem.JobOptions(launch=lexsem.Launch(master="local[1]"))
    lexsem.run(texts, out := Path(folder, "out"), options=options)
    lexsem.kwic("cat", tables=out)
    lexsem.sketch("cat", out)
