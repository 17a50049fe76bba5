"""Train a relation model."""

import logging
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lexsem.errors import LexsemError
from lexsem.lists import ListSource, Pair, name_of
from lexsem.relations.features import PairFeatures, stored_or_joined
from lexsem.relations.methods import PairClassifier, RelationMethod
from lexsem.relations.model import KIND, RelationModel, new_classifier, open_tables, warn_unknown
from lexsem.relations.pairs import load_pairs, means_no_relation
from lexsem.relations.proposals import unlisted_pairs
from lexsem.store import artefacts
from lexsem.vectors.senses import Senses, load_senses

MAX_LABELS = 100
MAX_PAIRS = 500_000
_RELATA = 2000
log = logging.getLogger(__name__)


def train(
    pairs: ListSource,
    senses: str | Path | Senses,
    output: str | Path | None = None,
    *,
    tables: str | Path | None = None,
    method: RelationMethod | None = None,
    drop_labels: Sequence[str] = (),
    negatives: float = 0,
) -> RelationModel:
    """Train on labelled pairs, and save the model if given an `output` folder.

    `negatives` adds that many unrelated pairs for each related one: words that `related` would
    consider for a first word, and that the list does not pair with it.
    """
    if output is not None:
        artefacts.check_writable(output, KIND)
    rows, method = load_pairs(pairs, drop_labels=drop_labels), method or RelationMethod()
    senses, run, encoder = load_senses(senses), open_tables(tables), method.open_encoder()
    seconds = Counter(row.word2 for row in rows if not means_no_relation(row.relation))
    relata = [word for word, _ in seconds.most_common(_RELATA)]
    if negatives:
        count = min(round(negatives * seconds.total()), MAX_PAIRS)
        rows += unlisted_pairs(rows, count, senses, run, relata, method.seed)
    check_labelled(rows, pairs)
    word1, word2, relations, _ = zip(*rows, strict=True)
    log.info("Training on %s pairs", f"{len(rows):,}")
    features = stored_or_joined(word1, word2, senses, run).encoded_by(encoder)
    warn_unknown(features.entries.unknown)
    classifier = fit(method, features, np.arange(len(rows)), np.array(relations))
    about = {"pairs": dict(Counter(relations)), "coverage": features.coverage()}
    model = RelationModel(classifier, senses, run, about, relata, encoder)
    model.probabilities(model.join(word1[:1], word2[:1]))  # compiles what `predict` will need
    if output is not None:
        model.save(output)
    return model


def check_labelled(rows: Sequence[Pair], source: ListSource) -> None:
    name, labels = name_of(source), sorted({row.relation for row in rows})
    if not 2 <= len(labels) <= MAX_LABELS:
        raise LexsemError(
            f"{name}: {len(labels):,} relation label(s), starting with {labels[0]!r}. Give 2 to "
            f"{MAX_LABELS}, in the third column or under the heading 'relation'."
        )
    if len(rows) > MAX_PAIRS:
        raise LexsemError(f"{name}: more than {MAX_PAIRS:,} pairs to learn from. Use a sample.")


def fit(
    method: RelationMethod,
    features: PairFeatures,
    rows: np.ndarray,
    relations: np.ndarray,
    only_for: np.ndarray | None = None,
) -> PairClassifier:
    """A classifier over the labels that occur in `rows`."""
    labels, targets = np.unique(relations[rows], return_inverse=True)
    classifier = new_classifier(method, labels.tolist())
    classifier.fit(features, rows, targets, only_for)
    return classifier
