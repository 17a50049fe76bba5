"""A model whose scores are calibrated by frequency: the paper's method, or any of format 2."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from lexsem.nouns.assessment import Assessed, Assessment
from lexsem.nouns.classifier import as_written
from lexsem.nouns.cues import CORPUS_CUES, joined, strongest
from lexsem.nouns.entries import MIN_EVIDENCE
from lexsem.nouns.paper.calibration import Curve
from lexsem.nouns.paper.method import Arrays, PaperMethod
from lexsem.nouns.tables import NounCounts, NounTables
from lexsem.store.artefacts import Artefact


class Scorer(Protocol):
    names: pa.Array  # of the features that are cues

    def read(self, tables: NounTables, rows: np.ndarray) -> NounCounts: ...

    def features(self, counts: NounCounts) -> Any: ...

    def scores(self, classifier: Arrays, features: Any) -> np.ndarray: ...

    def contributions(self, classifier: Arrays, features: Any) -> csr_array:
        """What each named feature adds to each score."""


@dataclass
class CurveModel:
    method: Scorer
    classifiers: dict[str, Arrays]
    # The training nouns: noun, class, member (null if unlabelled), freq and held-out score.
    nouns: pa.Table

    def assess(self, tables: NounTables) -> Iterator[Assessed]:
        for rows in tables.passes(tables.entries):
            for counts in self.method.read(tables, rows).parts():
                features = self.method.features(counts)
                classes = {name: self._assess(name, counts, features) for name in self.classifiers}
                yield Assessed(counts.nouns, counts.freq, classes, decides_rare=False)

    def _assess(self, name: str, counts: NounCounts, features: Any) -> Assessment:
        """On the tables of training, a training noun is scored by a fold that did not see it."""
        classifier, known = self.classifiers[name], self.nouns.filter(pc.field("class") == name)
        rows = pc.index_in(counts.nouns, known["noun"].combine_chunks())
        at, known = np.flatnonzero(rows.is_valid()), known.take(rows.drop_null())
        scores, labelled = self.method.scores(classifier, features), np.zeros(len(rows), bool)
        same = known["freq"].to_numpy() == counts.freq[at]
        scores[at[same]] = known["held_out"].to_numpy()[same]
        labelled[at] = known["member"].is_valid().to_numpy()
        probability = Curve(*classifier["calibration"]).probability(scores, counts.freq, labelled)
        parts, names = self.method.contributions(classifier, features), self.method.names.take
        wanted = np.flatnonzero((counts.freq >= MIN_EVIDENCE) | (probability >= 0.5))
        cues, against = (
            joined([(strongest(parts[wanted], sign, CORPUS_CUES, 0), names)], wanted, len(rows))
            for sign in (1, -1)
        )
        return Assessment(as_written(probability), {"cues": cues, "against": against})

    def save(self, draft: Artefact) -> None:
        assert isinstance(self.method, PaperMethod)
        owners = {f"class{at}": arrays for at, arrays in enumerate(self.classifiers.values())}
        owners["features"] = {"means": self.method.means}
        files = {f"{of}.{key}.npy": array for of in owners for key, array in owners[of].items()}
        for name, content in (files | {"training.parquet": self.nouns}).items():
            draft.put(name, content)
        method = {"method": "paper", "contexts": self.method.contexts, "seed": self.method.seed}
        draft.about.update(method=method, arrays=list(files))

    @classmethod
    def load(cls, stored: Artefact, method: Scorer | None = None) -> "CurveModel":
        about, names = stored.about["method"], stored.about["classes"]
        if not method:
            means = stored_arrays(stored, "features")["means"]
            method = PaperMethod(about["contexts"], means, about["seed"])
        classifiers = {name: stored_arrays(stored, f"class{at}") for at, name in enumerate(names)}
        return cls(method, classifiers, stored.table("training.parquet"))


def stored_arrays(stored: Artefact, owner: str) -> Arrays:
    found = (name.split(".") for name in stored.about["arrays"])
    return {key: stored.array(f"{of}.{key}.npy") for of, key, _ in found if of == owner}
