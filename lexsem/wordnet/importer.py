"""Turn a wordnet into lexsem's tables."""

import os
import tempfile
from pathlib import Path

import numpy as np

from lexsem.errors import LexsemError
from lexsem.wordnet.database import read_database
from lexsem.wordnet.graph import WordNet, load_wordnet
from lexsem.wordnet.lmf import read_lmf
from lexsem.wordnet.records import tables_of


def import_wordnet(source: str | Path, output: str | Path) -> WordNet:
    """Write the tables of a database folder, or of a WN-LMF file, to the file `output`."""
    source, output = Path(source), Path(output)
    if output.exists():
        try:
            load_wordnet(output)
        except LexsemError:
            raise LexsemError(f"{output} exists and is not lexsem's. Choose a new name.") from None
    records = read_database(source) if source.is_dir() else read_lmf(source)
    if not records.synsets:
        raise LexsemError(f"{source} holds no synsets with words. Give a whole wordnet.")
    arrays = tables_of(records)
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent) as staging:
        staged = Path(staging, "tables.npz")
        np.savez_compressed(staged, allow_pickle=False, **arrays)
        os.replace(staged, output)
    return load_wordnet(output)
