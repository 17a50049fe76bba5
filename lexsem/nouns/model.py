"""A trained model: its classes with their labels, and a classifier for each."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.errors import LexsemError
from lexsem.nouns.assessment import Assessed, Assessment
from lexsem.nouns.classes import NounClass
from lexsem.nouns.classifier import NounClassifier, probabilities
from lexsem.nouns.cues import CueFinder
from lexsem.nouns.entries import MODEL, split_cell
from lexsem.nouns.features.blocks import Features
from lexsem.nouns.features.kept import find_features
from lexsem.nouns.features.space import FeatureSpace
from lexsem.nouns.labels import ClassLabels
from lexsem.nouns.records import ClassRecord, Missing
from lexsem.nouns.tables import NounTables
from lexsem.store import Run, artefacts
from lexsem.store.artefacts import Artefact

LISTED, LABELS = "listed.parquet", "labels.parquet"  # without the workbench's judgements, and with
# Cues take most of a lexicon's time and room. It has them for so many of the most frequent entries,
# and for others from this probability up. `explain` works out any others.
EXPLAINED_ENTRIES, CUE_PROBABILITY = 3000, 0.05
_WEIGHTS = "weights."


class Model(Protocol):
    def assess(self, tables: NounTables) -> Iterator[Assessed]:
        """Every entry of the tables, in parts."""

    def save(self, draft: Artefact) -> None: ...


@dataclass
class RidgeModel:
    space: FeatureSpace
    classifiers: dict[str, NounClassifier]
    kept: list[Features] | None = None  # of the tables that it is about to assess

    def assess(self, tables: NounTables) -> Iterator[Assessed]:
        return self.assess_features(self.kept or self.space.features(tables, tables.entries))

    def assess_features(self, parts: Iterable[Features]) -> Iterator[Assessed]:
        finder, explained = CueFinder(self.space), EXPLAINED_ENTRIES
        for part in parts:
            classes = {n: assess(c, part, finder, explained) for n, c in self.classifiers.items()}
            explained -= len(part)
            yield Assessed(part.nouns, part.freq, classes)

    def save(self, draft: Artefact) -> None:
        draft.about["space"] = self.space.save(draft)
        for at, classifier in enumerate(self.classifiers.values()):
            arrays: dict[str, Any] = {f"{_WEIGHTS}{b}": w for b, w in classifier.weights.items()}
            np.savez(
                draft.folder / f"class{at}.npz",
                centres=classifier.centres,
                bias=classifier.bias,
                members=np.array(classifier.members, str),
                member_vectors=classifier.member_vectors,
                **arrays,
            )
            draft.put(f"class{at}.parquet", classifier.held_out)

    @classmethod
    def load(cls, stored: Artefact) -> "RidgeModel":
        classifiers = {}
        for at, name in enumerate(stored.about["classes"]):
            with np.load(stored.folder / f"class{at}.npz", allow_pickle=False) as arrays:
                blocks = [key for key in arrays if key.startswith(_WEIGHTS)]
                classifiers[name] = NounClassifier(
                    name,
                    {key.removeprefix(_WEIGHTS): arrays[key] for key in blocks},
                    arrays["centres"],
                    float(arrays["bias"]),
                    stored.table(f"class{at}.parquet"),
                    arrays["members"].tolist(),
                    arrays["member_vectors"],
                )
        return cls(FeatureSpace.load(stored), classifiers)


def assess(
    classifier: NounClassifier, features: Features, finder: CueFinder, explained: int
) -> Assessment:
    """The first `explained` entries get cues, and so does any other that may be a member."""
    by_source = classifier.by_source(features)
    odds = classifier.log_odds(features, by_source)
    probability = probabilities(odds, features.freq, features.known)
    wanted = (probability >= CUE_PROBABILITY) | (np.arange(len(features)) < explained)
    cues, against = finder.cells(classifier, features, np.flatnonzero(wanted))
    sources = {
        source: pa.array(odds.round(2), mask=~wanted)
        for source, odds in classifier.evidence(features, by_source).items()
    }
    return Assessment(probability, {"cues": cues, "against": against, **sources})


def open_model(
    stored: Artefact, tables: NounTables, vectors: Path | str | None, encoder: Path | str | None
) -> Model:
    """Ready to assess `tables`."""
    if "space" in stored.about:
        model = RidgeModel.load(stored)
        model.space.pretrained.open_vectors(stored.folder, vectors)
        kept = find_features(tables.run, stored)
        if kept:
            model.kept = kept.parts
        else:
            model.space.prepare(stored, encoder)
        return model
    # scikit-learn takes a second to import, and only these need it.
    from lexsem.nouns.format2 import Format2Scorer
    from lexsem.nouns.paper.model import CurveModel

    if stored.about["method"]["method"] != "paper":
        return CurveModel.load(stored, Format2Scorer(stored, vectors))
    if vectors:
        raise LexsemError(f"{stored.folder} was trained without word vectors. Drop --vectors.")
    return CurveModel.load(stored)


def reasons_of(
    run: Run, stored: Artefact, noun: str, classes: Iterable[str]
) -> dict[str, tuple[list[str], list[str], dict[str, float]]]:
    """By class, an entry's cues, those against, and each source's log-odds, from kept features."""
    kept = find_features(run, stored) if "space" in stored.about else None
    if not kept:
        return {}
    model, entry, reasons = RidgeModel.load(stored), kept[kept.rows([noun])], {}
    finder = CueFinder(model.space)
    for name in classes:
        cells = assess(model.classifiers[name], entry, finder, 1).reasons
        found = {part: cell[0].as_py() for part, cell in cells.items()}
        reasons[name] = split_cell(found.pop("cues")), split_cell(found.pop("against")), found
    return reasons


def save_model(
    output: Path | str,
    model: Model,
    about: dict[str, object],
    listed: Mapping[str, ClassLabels],
    classes: Mapping[str, ClassLabels],
) -> None:
    with artefacts.writing(output, MODEL, about) as draft:
        model.save(draft)
        draft.about["listed"] = {name: labels.missing for name, labels in listed.items()}
        for name, found in ((LISTED, listed), (LABELS, classes)):
            tables = [labels.to_table() for labels in (ClassLabels(""), *found.values())]
            draft.put(name, pa.concat_tables(tables))


def stored_labels(stored: Artefact, judgements: bool = True) -> dict[str, ClassLabels]:
    """The labels that a model was trained on, with or without those from the workbench."""
    if stored.version == 2:  # All of its labels overruled it, wherever they came from.
        table = stored.table("training.parquet", filters=pc.field("member").is_valid())
        table = table.append_column("origin", pa.repeat("seed", len(table)))
        return {name: ClassLabels(name).add_rows(table) for name in stored.about["classes"]}
    records: dict[str, ClassRecord] = stored.about["classes"]
    missing: dict[str, list[Missing]] = stored.about["listed"]
    if judgements:
        missing = {name: record["not_found"] for name, record in records.items()}
    table, classes = stored.table(LABELS if judgements else LISTED), {}
    for name in missing:
        record = records[name]
        definition = NounClass(record["lexfiles"], record["roots"], meaning=record["meaning"])
        classes[name] = ClassLabels(name, definition, missing=missing[name]).add_rows(table)
    return classes
