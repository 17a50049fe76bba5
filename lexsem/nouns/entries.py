"""The columns of a lexicon, and quick look-up in one. It imports none of the learning code."""

from pathlib import Path
from typing import Any

import numpy as np
import pyarrow.compute as pc
import pyarrow.parquet as pq

from lexsem.store import artefacts

LEXICON = artefacts.Kind("noun-lexicon", 1, "lexsem nouns predict", "lexicon")
NO, YES, UNKNOWN = DECISIONS = ("no", "yes", "too little evidence")
MIN_EVIDENCE = 5  # tokens
SEPARATOR = "; "


def decide(probability: Any, freq: Any) -> np.ndarray:
    """Indices into DECISIONS."""
    return np.where(np.less(freq, MIN_EVIDENCE), 2, np.greater_equal(probability, 0.5))


def look_up(lexicon: Path | str, noun: str) -> dict[str, Any] | None:
    """A noun's frequency and, by class, its probability, decision and cues for and against.

    A cue is a context's name, a collocate as relation=word, or a suffix as -ist.
    """
    stored = artefacts.load(lexicon, LEXICON)
    with pq.ParquetFile(stored.folder / "lexicon.parquet") as file:
        for group in range(file.num_row_groups):
            at = pc.index(file.read_row_group(group, ["noun"])["noun"], noun).as_py()
            if at >= 0:
                row = file.read_row_group(group).slice(at, 1).to_pylist()[0]
                break
        else:
            return None
    classes = {
        name: {
            "probability": row[f"{name}_probability"],
            "decision": row[f"{name}_decision"],
            "labelled": any(part.startswith(f"{name}=") for part in _split(row["labelled"])),
            "cues": _split(row[f"{name}_cues"]),
            "against": _split(row[f"{name}_against"]),
        }
        for name in stored.about["classes"]
    }
    return {"noun": noun, "freq": row["freq"], "classes": classes}


def _split(cell: str) -> list[str]:
    return cell.split(SEPARATOR) if cell else []
