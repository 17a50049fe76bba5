"""Score a method under a protocol, beside the baselines."""

import time
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from lexsem.errors import LexsemError
from lexsem.learn.folds import Fold
from lexsem.learn.metrics import Scores, label_metrics
from lexsem.lists import ListSource, Pair, name_of
from lexsem.relations import baselines
from lexsem.relations.default import SHORT_LIST
from lexsem.relations.features import Coverage, PairFeatures, stored_or_joined
from lexsem.relations.methods import RelationMethod
from lexsem.relations.model import open_tables, warn_unknown
from lexsem.relations.pairs import load_pairs
from lexsem.relations.protocols import make_folds
from lexsem.relations.training import check_labelled, fit
from lexsem.store import artefacts
from lexsem.vectors.senses import Senses, load_senses
from lexsem.vectors.threads import in_threads

KIND = artefacts.Kind("relation-evaluation", 1, "lexsem relations evaluate", "relation-scores")
_FILES = ("metrics.json", "predictions.tsv")


class RelationScores(Scores):
    """The content of metrics.json. Scores pool all folds."""

    domains: dict[str, float]  # F1 in each
    mean_domain_f1: float | None
    baselines: dict[str, Scores]
    protocol: str
    method: dict[str, object]
    corpus_evidence: bool
    folds: int
    tested: int
    coverage: Coverage
    seconds: float
    cpu_seconds: float


def evaluate(
    pairs: ListSource,
    senses: str | Path | Senses,
    output: str | Path | None = None,
    *,
    protocol: str,
    test: "ListSource | None" = None,
    tables: str | Path | None = None,
    method: RelationMethod | None = None,
    drop_labels: Sequence[str] = (),
) -> RelationScores:
    """Score a method on labelled pairs, and write the scores and predictions to any `output`."""
    if output is not None:
        artefacts.check_writable(output, KIND, _FILES)
    began, cpu_began, method = time.monotonic(), time.process_time(), method or RelationMethod()
    rows = load_pairs(pairs, drop_labels=drop_labels)
    check_labelled(rows, pairs)
    held_out = [] if test is None else _test_pairs(test, rows, drop_labels)
    rows += held_out
    source = name_of(pairs)
    folds = make_folds(protocol, rows, len(held_out), method.seed, source)
    word1, word2, gold, domains = map(np.array, zip(*rows, strict=True))
    senses, run = load_senses(senses), open_tables(tables)
    features = stored_or_joined(word1.tolist(), word2.tolist(), senses, run)
    features = features.encoded_by(method.open_encoder())
    warn_unknown(features.entries.unknown)

    predicted, remembered = _predictions(method, features, gold, folds), np.zeros_like(gold)
    for train, asked in folds:
        remembered[asked] = baselines.second_word(features.second, gold, train, asked)
    tested, labels = predicted != "", np.unique(gold).tolist()
    linked = baselines.wordnet_baseline(features, labels)
    by_domain = {
        str(domain): label_metrics(gold[chosen], predicted[chosen], labels)["f1"]
        for domain in np.unique(domains[tested])
        if domain and (chosen := tested & (domains == domain)).any()
    }
    metrics: RelationScores = {
        **label_metrics(gold[tested], predicted[tested], labels),
        "domains": by_domain,
        "mean_domain_f1": float(np.mean(list(by_domain.values()))) if by_domain else None,
        "baselines": {
            "second_word": label_metrics(gold[tested], remembered[tested], labels),
            "wordnet_links": label_metrics(gold[tested], linked[tested], labels),
        },
        "protocol": protocol,
        "method": asdict(method),
        "corpus_evidence": tables is not None,
        "folds": len(folds),
        "tested": int(tested.sum()),
        "coverage": features.coverage(),
        "seconds": round(time.monotonic() - began, 1),
        "cpu_seconds": round(time.process_time() - cpu_began, 1),
    }
    if output is not None:
        columns = {"word1": word1, "word2": word2, "gold": gold, "predicted": predicted}
        table = {name: values[tested].tolist() for name, values in columns.items()}
        about = {"pairs": source, "senses": senses.fingerprint}
        about |= {"corpus": run.step("features").corpus} if run else {}
        artefacts.save(output, KIND, about, dict(zip(_FILES, (metrics, table), strict=True)))
    return metrics


def _predictions(
    method: RelationMethod, features: PairFeatures, gold: np.ndarray, folds: Sequence[Fold]
) -> np.ndarray:
    """Each tested pair's label, by a classifier that has seen only its fold's training pairs."""
    predicted = np.zeros_like(gold)

    def predict(fold: Fold) -> None:
        train, asked = fold
        if len(set(gold[train])) == 1:
            predicted[asked] = gold[train[0]]
        else:
            classifier = fit(method, features, train, gold, only_for=asked)
            best = classifier.probabilities(features, asked).argmax(axis=1)
            predicted[asked] = np.array(classifier.labels)[best]
        progress.update()

    with tqdm(total=len(folds), desc="Evaluating", unit=" folds", disable=None) as progress:
        if len(gold) <= SHORT_LIST:  # One such fold cannot keep several cores busy.
            with threadpool_limits(1, "blas"):
                in_threads(predict, folds)
        else:
            for fold in folds:
                predict(fold)
    return predicted


def _test_pairs(test: ListSource, train: Sequence[Pair], drop_labels: Sequence[str]) -> list[Pair]:
    """The test file's rows, with labels spelled as in the training file."""
    spelling = {row.relation.lower(): row.relation for row in train}
    rows = load_pairs(test, drop_labels=drop_labels, must_drop=False)
    if not any(row.relation.lower() in spelling for row in rows):
        raise LexsemError(
            f"The test pairs have none of the training labels ({', '.join(spelling.values())}). "
            "Give two parts of one data set."
        )
    return [row._replace(relation=spelling.get(row.relation.lower(), row.relation)) for row in rows]
