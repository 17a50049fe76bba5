"""A calibrated classifier for each class, stored as arrays and JSON."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.errors import LexsemError
from lexsem.nouns.calibration import Curve
from lexsem.nouns.corpus import Evidence
from lexsem.nouns.method import Arrays, Features, Method
from lexsem.nouns.ridge import RidgeMethod
from lexsem.store import artefacts
from lexsem.vectors import load_vectors

MODEL = artefacts.Kind("noun-model", 2, "lexsem nouns train", "noun-model")


@dataclass
class Model:
    method: Method
    classifiers: dict[str, Arrays]
    # The training nouns: noun, class, member (null if unlabelled), freq and held-out score.
    nouns: pa.Table

    def probabilities(self, name: str, evidence: Evidence, features: Features) -> np.ndarray:
        """On the tables of training, a training noun is scored by a fold that did not see it."""
        classifier = self.classifiers[name]
        scores = self.method.scores(classifier, features)
        at, known = self.find(name, evidence.nouns)
        same = known["freq"].to_numpy() == evidence.freq[at]
        scores[at[same]] = known["held_out"].to_numpy()[same]
        labelled = np.zeros(len(scores), bool)
        labelled[at] = known["member"].is_valid().to_numpy()
        return Curve(*classifier["calibration"]).probability(scores, evidence.freq, labelled)

    def find(self, name: str, nouns: pa.Array) -> tuple[np.ndarray, pa.Table]:
        """The places of a class's training nouns among `nouns`, and their rows."""
        known = self.nouns.filter(pc.field("class") == name)
        rows = pc.index_in(nouns, known["noun"].combine_chunks()).fill_null(-1).to_numpy()
        return np.flatnonzero(rows >= 0), known.take(rows[rows >= 0])

    def save(self, folder: Path | str, about: dict[str, Any]) -> None:
        """`about` has an entry for each class, in order, under "classes"."""
        owners = {f"class{at}": arrays for at, arrays in enumerate(self.classifiers.values())}
        owners["features"] = self.method.arrays
        files = {f"{of}.{key}.npy": array for of in owners for key, array in owners[of].items()}
        tables = {"names.parquet": {"name": self.method.names}, "training.parquet": self.nouns}
        about = about | {"method": self.method.about, "arrays": list(files)}
        artefacts.save(folder, MODEL, about, {**files, **tables})


def load_model(folder: Path | str, vectors: Path | str | None = None) -> Model:
    stored = artefacts.load(folder, MODEL)

    def arrays(owner: str) -> Arrays:
        found = (name.split(".") for name in stored.about["arrays"])
        return {key: stored.array(f"{of}.{key}.npy") for of, key, _ in found if of == owner}

    about, names = stored.about["method"], stored.table("names.parquet")["name"].combine_chunks()
    if bool(vectors) != bool(about.get("vectors")):
        remedy = "without word vectors. Drop" if vectors else "with word vectors. Give the same"
        raise LexsemError(f"{folder} was trained {remedy} --vectors.")
    method: Method
    if about["method"] == "paper":
        from lexsem.nouns.paper import PaperMethod  # scikit-learn takes a second to import

        method = PaperMethod(about, arrays("features"), names)
    else:
        loaded = load_vectors(vectors) if vectors else None
        if loaded and loaded.fingerprint != about["vectors"]:
            raise LexsemError(
                f"{folder} was trained with other vectors than {vectors}. Give those."
            )
        method = RidgeMethod(about, arrays("features"), names, loaded)
    classifiers = {name: arrays(f"class{at}") for at, name in enumerate(stored.about["classes"])}
    return Model(method, classifiers, stored.table("training.parquet"))
