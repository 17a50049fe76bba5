"""The kinds of noun result, a lexicon's columns, and look-up. It imports no learning code."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow.compute as pc
import pyarrow.parquet as pq

from lexsem.nouns.records import SOURCES, StoredAnswer, StoredEntry
from lexsem.store.artefacts import Artefact
from lexsem.store.records import Kind

FEATURES = Kind("noun-features", 1, "lexsem run", "noun-features")
EVALUATION = Kind("noun-evaluation", 1, "lexsem nouns evaluate", "noun-scores")
PAPER_EVALUATION = EVALUATION._replace(folder="noun-scores-paper")
MODEL = Kind("noun-model", 3, "lexsem nouns train", "noun-model")
LEXICON = Kind("noun-lexicon", 2, "lexsem nouns predict", "lexicon")

NO, YES, UNKNOWN = DECISIONS = ("no", "yes", "too little evidence")
MIN_EVIDENCE = 5  # tokens
SEPARATOR = "; "
DIGITS = 8  # of a probability


def decide(probability: Any, freq: Any) -> np.ndarray:
    """Indices into DECISIONS. A few tokens are no reason to say no."""
    return np.where(np.greater_equal(probability, 0.5), 1, 2 * np.less(freq, MIN_EVIDENCE))


def shown_columns(classes: Sequence[str]) -> list[str]:
    """Those of lexicon.tsv."""
    own = [f"{name}_{part}" for name in classes for part in ("probability", "decision", "cues")]
    return ["noun", "freq", *own, "labelled", "form"]


def source_shares(sources: Mapping[str, float]) -> dict[str, float]:
    """How much of the evidence, for or against, each source gave."""
    total = sum(map(abs, sources.values()))
    return {source: abs(odds) / total if total else 0.0 for source, odds in sources.items()}


def look_up(lexicon: Artefact, noun: str) -> StoredEntry | None:
    with pq.ParquetFile(lexicon.folder / "lexicon.parquet") as file:
        for group in range(file.num_row_groups):
            at = pc.index(file.read_row_group(group, ["noun"])["noun"], noun).as_py()
            if at >= 0:
                row = file.read_row_group(group).slice(at, 1).to_pylist()[0]
                break
        else:
            return None
    classes = {
        name: StoredAnswer(
            probability=row[f"{name}_probability"],
            decision=row[f"{name}_decision"],
            labelled=any(part.startswith(f"{name}=") for part in split_cell(row["labelled"])),
            cues=split_cell(row[f"{name}_cues"]),
            against=split_cell(row[f"{name}_against"]),
            sources={s: odds for s in SOURCES if (odds := row.get(f"{name}_{s}")) is not None},
        )
        for name in lexicon.about["classes"]
    }
    return StoredEntry(noun=noun, form=row.get("form", noun), freq=row["freq"], classes=classes)


def split_cell(cell: str) -> list[str]:
    return cell.split(SEPARATOR) if cell else []
