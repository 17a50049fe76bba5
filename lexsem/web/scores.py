"""Stored evaluations -> scores with 95% intervals, beside their baselines."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lexsem.lists import read_columns
from lexsem.relations.pairs import DEMO_PAIRS
from lexsem.store.artefacts import Artefact

_RESAMPLES = 2000
_METHODS = {"default": "Default method", "paper": "Paper's method", "wece": "Vectors alone"}
_BASELINES = {"second_word": "Second word alone", "wordnet_links": "WordNet's links"}


@dataclass
class Score:
    label: str
    value: float
    low: float
    high: float


@dataclass
class Comparison:
    """The first score is the one that `confusion` belongs to. Its rows are the gold labels."""

    title: str
    scores: list[Score]
    labels: list[str]
    confusion: list[list[int]]


@dataclass
class RelationScores:
    comparison: Comparison
    protocol: str
    tested: int
    is_demo: bool  # The demo's pairs are model-labelled, and no benchmark.


def accuracy(confusion: np.ndarray) -> np.ndarray:
    return np.trace(confusion, axis1=-2, axis2=-1) / confusion.sum((-2, -1))


def weighted_f1(confusion: np.ndarray) -> np.ndarray:
    gold, predicted = confusion.sum(-1), confusion.sum(-2)
    f1 = 2 * np.diagonal(confusion, axis1=-2, axis2=-1) / np.maximum(gold + predicted, 1)
    return (f1 * gold).sum(-1) / gold.sum(-1)


def score(label: str, confusions: list[np.ndarray], measure: Any) -> Score:
    """The mean of a measure over some matrices. Drawing their cells anew is a bootstrap."""
    random, draws = np.random.default_rng(0), []
    for cells in confusions:
        drawn = random.multinomial(cells.sum(), cells.ravel() / cells.sum(), _RESAMPLES)
        draws.append(measure(drawn.reshape(-1, *cells.shape)))
    low, high = np.percentile(np.mean(draws, axis=0), [2.5, 97.5])
    return Score(label, float(np.mean([measure(cells) for cells in confusions])), low, high)


def gold_members(evaluation: Artefact) -> dict[str, list[str]]:
    members: dict[str, list[str]] = {}
    rows, _ = read_columns(evaluation.folder / "predictions.tsv", ["noun", "class", "member"])
    for _, (noun, name, member) in rows:
        if member == "1":
            members.setdefault(name, []).append(noun)
    return members


def _binary(found: dict[str, Any]) -> np.ndarray:
    sizes = np.array([found[side]["nouns"] for side in ("members", "non_members")])
    right = np.rint(sizes * [found[side]["recall"] for side in ("members", "non_members")])
    return np.array([[right[0], sizes[0] - right[0]], [sizes[1] - right[1], right[1]]], int)


def noun_scores(evaluations: list[Artefact]) -> list[Comparison]:
    """The mean accuracy, then each class of the first evaluation. The others are baselines."""
    systems: list[tuple[str, dict[str, np.ndarray]]] = []
    for evaluation in evaluations:
        metrics = evaluation.json("metrics.json")
        label = _METHODS[metrics["method"]]
        if evaluation.about["shuffle_labels"]:
            label += ", labels shuffled"
        variants = [(label, metrics), ("Paper's, marked only", metrics.get("marked_only"))]
        systems += [
            (name, {key: _binary(found) for key, found in variant["classes"].items()})
            for name, variant in variants
            if variant
        ]
    main = systems[0][1]
    commonest = {
        n: np.outer(c.sum(1), np.eye(2, dtype=int)[c.sum(1).argmax()]) for n, c in main.items()
    }
    systems.append(("Commoner answer", commonest))

    def compare(title: str, names: list[str]) -> Comparison:
        scores = [
            score(label, [matrices[name] for name in names], accuracy)
            for label, matrices in systems
            if set(names) <= set(matrices)
        ]
        pooled = np.sum([main[name] for name in names], axis=0)
        return Comparison(title, scores, ["yes", "no"], pooled.tolist())

    mean = [compare("All classes", list(main))] if len(main) > 1 else []
    return mean + [compare(name, [name]) for name in main]


def relation_scores(evaluation: Artefact) -> RelationScores:
    metrics = evaluation.json("metrics.json")
    labels = list(metrics["classes"])

    def cells(found: dict[str, Any]) -> np.ndarray:
        """With one more column, for the pairs that got no label."""
        matrix = np.zeros((len(labels) + 1,) * 2, int)
        matrix[:-1, :-1] = [[found["confusion"][a][b] for b in labels] for a in labels]
        matrix[:-1, -1] = [found["classes"][a]["support"] for a in labels] - matrix[:-1].sum(1)
        return matrix

    systems = {_METHODS[metrics["method"]["name"]]: metrics}
    systems |= {_BASELINES.get(name, name): found for name, found in metrics["baselines"].items()}
    scores = [score(label, [cells(found)], weighted_f1) for label, found in systems.items()]
    comparison = Comparison("Relations", scores, labels, cells(metrics)[:-1, :-1].tolist())
    is_demo = str(evaluation.about["pairs"]).endswith(DEMO_PAIRS.name)
    return RelationScores(comparison, metrics["protocol"], metrics["tested"], is_demo)
