"""Why a model gave a pair its relation."""

from collections import Counter, defaultdict
from typing import TypedDict

from lexsem.relations.baselines import wordnet_links
from lexsem.relations.model import RelationModel, warn_unknown
from lexsem.relations.pairs import plain_word
from lexsem.vectors.similarities import CHOOSING, NAMES, SET_PAIRS


class WeightedFeature(TypedDict):
    name: str
    value: float | None  # None for a whole vector
    weight: float


class ClosestSenses(TypedDict):
    comparison: str
    similarity: float
    nodes: list[str]
    definitions: list[str]


class PairExplanation(TypedDict):
    word1: str
    word2: str
    relation: str
    probabilities: dict[str, float]
    features: list[WeightedFeature]
    wordnet: str | None  # what word2 is to word1 there
    senses: list[ClosestSenses]
    corpus: dict[str, int]  # hits of each pattern


def explain(model: RelationModel, word1: str, word2: str, top: int = 10) -> PairExplanation:
    """One pair's decision, ready for JSON.

    `features` are those whose splits moved the model's trees furthest towards the relation, and
    away from the runner-up. The default method's networks vote too, and are not explained.
    """
    word1, word2 = plain_word(word1), plain_word(word2)
    features = model.join([word1], [word2])
    warn_unknown(features.entries.unknown)
    probabilities = model.probabilities(features)[0]
    ranked = (-probabilities).argsort().tolist()
    names, values, moved = model.classifier.contributions(features, 0)
    weights: dict[str, float] = defaultdict(float)
    for name, weight in zip(names, moved[:, ranked[0]] - moved[:, ranked[1]], strict=True):
        weights[name] += float(weight)
    sizes = Counter(names)  # a vector's dimensions share a name, and have no single value
    value_of = {n: float(v) for n, v in zip(names, values, strict=True) if sizes[n] == 1}
    return {
        "word1": word1,
        "word2": word2,
        "relation": model.labels[ranked[0]],
        "probabilities": {model.labels[at]: float(probabilities[at]) for at in ranked},
        "features": [
            {"name": name, "value": value_of.get(name), "weight": weights[name]}
            for name in sorted(weights, key=weights.__getitem__, reverse=True)[:top]
            if weights[name] > 0
        ],
        "wordnet": str(wordnet_links(features, inherited=True)[0]) or None,
        "senses": [
            {
                "comparison": pair,
                "similarity": float(features.similarities.values[0, NAMES.index(f"{pair}_max")]),
                "nodes": [model.senses.node_name(node) for node in nodes],
                "definitions": [model.senses.wordnet.definitions[node] for node in nodes],
            }
            for pair in SET_PAIRS
            if pair != "sense"
            for nodes in [features.similarities.nodes[0, CHOOSING.index(f"{pair}_max")].tolist()]
            if min(nodes) >= 0
        ],
        "corpus": features.evidence.hits_together(0) if features.evidence else {},
    }
