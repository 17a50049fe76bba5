"""A trained relation model: predicting with it, and its folder."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from tqdm import tqdm

from lexsem.errors import LexsemError
from lexsem.lists import ListSource
from lexsem.relations.default import DefaultClassifier
from lexsem.relations.features import PairFeatures, join_pairs
from lexsem.relations.large_lists import pair_tables
from lexsem.relations.methods import Arrays, PairClassifier, RelationMethod
from lexsem.relations.paper import ForestClassifier
from lexsem.store import Run, artefacts, open_run
from lexsem.vectors.encoder import Encoder
from lexsem.vectors.senses import Senses, load_senses

KIND = artefacts.Kind("relation-model", 3, "lexsem relations train", "relation-model")
PAIRS_AT_ONCE = 20_000
log = logging.getLogger(__name__)


def new_classifier(
    method: RelationMethod, labels: Sequence[str], arrays: Arrays | None = None
) -> PairClassifier:
    kind = DefaultClassifier if method.name == "default" else ForestClassifier
    return kind(method, labels, arrays or {})


def open_tables(tables: str | Path | None) -> Run | None:
    return None if tables is None else open_run(tables)


def describe_tables(run: Run) -> dict[str, Any]:
    """The queries behind the corpus features that classifiers use."""
    counts, collocates = run.step("features"), run.step("collocates")
    unmarked = [c for c in counts.settings.contexts if c.group == "unmarked"]
    queries = [context.describe() for context in (*unmarked, *collocates.settings.contexts)]
    return {"corpus": counts.corpus, "queries": queries}


@dataclass
class RelationModel:
    classifier: PairClassifier
    senses: Senses
    run: Run | None
    about: dict[str, Any]  # pair counts by label, and coverage
    relata: list[str]  # the commonest second words, which `related` always considers
    encoder: Encoder | None

    @property
    def labels(self) -> list[str]:
        return list(self.classifier.labels)

    def join(self, word1: Sequence[str], word2: Sequence[str]) -> PairFeatures:
        return join_pairs(word1, word2, self.senses, self.run).encoded_by(self.encoder)

    def probabilities(self, features: PairFeatures) -> np.ndarray:
        """Pairs x labels."""
        return self.classifier.probabilities(features, np.arange(len(features)))

    def predict(self, pairs: ListSource) -> pa.Table:
        """word1, word2, relation and probability, for each pair of a list."""
        return pa.concat_tables(self.predictions(pairs))

    def predictions(self, pairs: ListSource) -> Iterator[pa.Table]:
        """`predict`, piece by piece."""
        unknown: dict[str, None] = {}
        with tqdm(unit=" pairs", delay=3, disable=None) as progress:
            for rows in pair_tables(pairs, PAIRS_AT_ONCE):
                word1, word2 = (column.to_pylist() for column in rows.columns)
                features = self.join(word1, word2)
                unknown |= dict.fromkeys(features.entries.unknown)
                found = self.probabilities(features)
                relations = pa.array(self.labels).take(found.argmax(axis=1))
                columns = {"word1": word1, "word2": word2, "relation": relations}
                yield pa.table(columns | {"probability": found.max(axis=1)})
                progress.update(len(word1))
        warn_unknown(list(unknown))

    def save(self, folder: str | Path) -> None:
        about = self.about | {
            "method": asdict(self.classifier.method),
            "labels": self.labels,
            "senses": {"fingerprint": self.senses.fingerprint, "folder": str(self.senses.folder)},
            "tables": self.run and describe_tables(self.run),
            "encoder": self.encoder and self.encoder.fingerprint,
            "arrays": list(self.classifier.arrays),
        }
        files = {f"{name}.npy": array for name, array in self.classifier.arrays.items()}
        artefacts.save(folder, KIND, about, files | {"relata.json": self.relata})


def warn_unknown(words: Sequence[str]) -> None:
    if words:
        log.warning(
            "Warning: %d word(s) have neither a vector nor a WordNet entry, so their pairs are "
            "guesses: %s",
            len(words),
            ", ".join(words[:5]) + ", ..." * (len(words) > 5),
        )


def load_model(
    folder: str | Path, senses: str | Path | Senses, tables: str | Path | None = None
) -> RelationModel:
    """Open a model with the sense vectors, and any corpus tables, that it was trained on."""
    stored, senses = artefacts.load(folder, KIND), load_senses(senses)
    about = stored.about
    if about["senses"]["fingerprint"] != senses.fingerprint:
        raise LexsemError(
            f"{folder} was trained with other sense vectors than those in {senses.folder}. Give "
            f"the ones that were in {about['senses']['folder']}, or train the model again."
        )
    if tables is not None and not about["tables"]:
        log.warning("Warning: %s was trained without corpus tables, so it ignores them.", folder)
    run = open_tables(tables) if about["tables"] else None
    if about["tables"]:
        _check_tables(folder, about["tables"], run)
    method = RelationMethod(**about["method"])
    encoder = method.open_encoder()
    if encoder and encoder.fingerprint != about["encoder"]:
        raise LexsemError(
            f"{method.encoder} has changed since {folder} was trained. Train it again."
        )
    # Copies are writable, like a new model's arrays, so the kernels are compiled only once.
    arrays = {name: np.array(stored.array(f"{name}.npy")) for name in about["arrays"]}
    classifier = new_classifier(method, about["labels"], arrays)
    relata = stored.json("relata.json")
    return RelationModel(classifier, senses, run, about, relata, encoder)


def _check_tables(folder: str | Path, trained_on: dict[str, Any], run: Run | None) -> None:
    if run is None:
        raise LexsemError(f"{folder} was trained with corpus evidence. Add --tables DIR.")
    given = describe_tables(run)
    if given["queries"] != trained_on["queries"]:
        raise LexsemError(
            f"{run.folder} was counted with other queries than the tables that {folder} was "
            "trained on. Count with the same queries, or train the model again."
        )
    if given["corpus"] != trained_on["corpus"]:
        log.warning("Warning: %s was trained on another corpus than %s.", folder, run.folder)
