"""What a model says of some entries, and the rows of a lexicon that this makes."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.nouns.entries import DECISIONS, MIN_EVIDENCE, SEPARATOR, UNKNOWN, decide
from lexsem.nouns.labels import ClassLabels


class Assessment(NamedTuple):
    """Of each entry, in one class."""

    probability: np.ndarray
    # By the end of its column's name: the cues, those against, and each source's log-odds.
    reasons: Mapping[str, pa.Array] = {}


class Assessed(NamedTuple):
    nouns: pa.Array
    freq: np.ndarray
    classes: dict[str, Assessment]
    decides_rare: bool = True  # whether the model knows more of a rare entry than its few tokens

    def rows(self, labels: Mapping[str, ClassLabels]) -> pa.Table:
        columns = {"noun": self.nouns, "freq": self.freq}
        labelled: dict[int, list[str]] = {}
        for name, found in self.classes.items():
            decisions = decide(found.probability, self.freq)
            if not self.decides_rare:
                decisions[self.freq < MIN_EVIDENCE] = DECISIONS.index(UNKNOWN)
            places, member = find_labels(self.nouns, labels[name].own)
            decisions[places] = member
            for at in places.tolist():
                labelled.setdefault(at, []).append(f"{name}={DECISIONS[decisions[at]]}")
            columns[f"{name}_probability"] = found.probability
            columns[f"{name}_decision"] = pa.array(DECISIONS).take(decisions)
            columns |= {f"{name}_{part}": cells for part, cells in found.reasons.items()}
        cells = np.full(len(self.freq), "", object)
        cells[list(labelled)] = [SEPARATOR.join(parts) for parts in labelled.values()]
        return pa.table(columns | {"labelled": pa.array(cells, pa.string())})


def find_labels(nouns: pa.Array, labels: Mapping[str, bool]) -> tuple[np.ndarray, np.ndarray]:
    """The places of the labelled entries among `nouns`, and their labels."""
    at = pc.index_in(nouns, pa.array(list(labels), pa.string()))
    member = np.array(list(labels.values()), bool)
    return np.flatnonzero(at.is_valid()), member[at.drop_null().to_numpy()]
