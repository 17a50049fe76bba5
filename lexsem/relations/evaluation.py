"""Score a method under a protocol, beside the baselines."""

import time
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from lexsem import artefacts
from lexsem.errors import LexsemError
from lexsem.learn.metrics import label_metrics
from lexsem.lists import Pair
from lexsem.relations import baselines
from lexsem.relations.features import stored_or_joined
from lexsem.relations.methods import Method
from lexsem.relations.model import open_tables, warn_unknown
from lexsem.relations.pairs import PairSource, load_pairs
from lexsem.relations.protocols import make_folds
from lexsem.relations.training import check_labelled, fit
from lexsem.vectors.senses import Senses, load_senses

KIND = artefacts.Kind("relation-evaluation", 1, "lexsem relations evaluate")
_FILES = ("metrics.json", "predictions.tsv")


def evaluate(
    pairs: PairSource,
    senses: str | Path | Senses,
    output: str | Path | None = None,
    *,
    protocol: str,
    test: PairSource | None = None,
    tables: str | Path | None = None,
    method: Method | None = None,
    drop_labels: Sequence[str] = (),
) -> dict[str, Any]:
    """The content of metrics.json. Scores pool all folds, and weigh labels by their pairs."""
    from tqdm import tqdm

    if output is not None:
        artefacts.check_writable(output, KIND, _FILES)
    began, cpu_began, method = time.monotonic(), time.process_time(), method or Method()
    rows = load_pairs(pairs, drop_labels=drop_labels)
    check_labelled(rows, pairs)
    held_out = [] if test is None else _test_pairs(test, rows, drop_labels)
    rows += held_out
    source = str(pairs) if isinstance(pairs, str | Path) else "The pairs"
    folds = make_folds(protocol, rows, len(held_out), method.seed, source)
    word1, word2, gold, domains = map(np.array, zip(*rows, strict=True))
    senses, run = load_senses(senses), open_tables(tables)
    features = stored_or_joined(word1.tolist(), word2.tolist(), senses, run)
    warn_unknown(features.entries.unknown)

    predicted, remembered = np.zeros_like(gold), np.zeros_like(gold)
    for train, asked in tqdm(folds, "Evaluating", unit=" folds", disable=None):
        remembered[asked] = baselines.second_word(features.second, gold, train, asked)
        if len(set(gold[train])) == 1:
            predicted[asked] = gold[train[0]]
            continue
        labels, classifier = fit(method, features, train, gold, only_for=asked)
        predicted[asked] = np.array(labels)[
            classifier.probabilities(features, asked).argmax(axis=1)
        ]

    tested, labels = predicted != "", np.unique(gold).tolist()
    linked = baselines.wordnet_baseline(features, labels)
    metrics = label_metrics(gold[tested], predicted[tested], labels)
    by_domain = {
        str(domain): label_metrics(gold[chosen], predicted[chosen], labels)["f1"]
        for domain in np.unique(domains[tested])
        if domain and (chosen := tested & (domains == domain)).any()
    }
    metrics |= {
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
        about |= {"corpus": run.step("features")["corpus"]} if run else {}
        artefacts.save(output, KIND, about, dict(zip(_FILES, (metrics, table), strict=True)))
    return metrics


def _test_pairs(test: PairSource, train: Sequence[Pair], drop_labels: Sequence[str]) -> list[Pair]:
    """The test file's rows, with labels spelled as in the training file."""
    spelling = {row.relation.lower(): row.relation for row in train}
    rows = load_pairs(test, drop_labels=drop_labels, must_drop=False)
    if not any(row.relation.lower() in spelling for row in rows):
        raise LexsemError(
            f"The test pairs have none of the training labels ({', '.join(spelling.values())}). "
            "Give two parts of one data set."
        )
    return [row._replace(relation=spelling.get(row.relation.lower(), row.relation)) for row in rows]
