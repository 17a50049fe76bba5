"""The default classifier: two experts, each boosted trees averaged with small networks.

The general expert sees WordNet, the vectors and the corpus. The familiar one also sees what the
labelled pairs say about similar pairs. That wins for words like those in training and misleads
for others, so a pair goes to the familiar expert as far as its first word is familiar.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from lexsem.learn.boosting import BoostedTrees, can_boost
from lexsem.learn.forest import Forest
from lexsem.learn.network import Layers, Network
from lexsem.learn.trees import Trees
from lexsem.relations.features import PairFeatures
from lexsem.relations.known import KnownPairs, nearest
from lexsem.relations.methods import Arrays, PairClassifier
from lexsem.vectors.threads import threads
from lexsem.vectors.words import unit

_GROUPS = ("words", "similarities", "graph", "corpus")
_AXES = 32  # principal components of the word vectors that the trees see
_FOLDS = 20
SHORT_LIST = 1000  # pairs, on which more rounds and more networks gain nothing
_TREES_SHARE = {"general": 0.7, "familiar": 0.4}


class DefaultClassifier(PairClassifier):
    def fit(
        self,
        features: PairFeatures,
        rows: np.ndarray,
        targets: np.ndarray,
        only_for: np.ndarray | None = None,
    ) -> None:
        rng, asked = np.random.default_rng(self.method.seed), _asked(features, rows)
        used, places = np.unique(asked, return_inverse=True)
        own = _word_vectors(features)[used]
        centre = own.mean(axis=0)
        own = unit(own - centre * own.any(axis=1, keepdims=True))
        words = "\n".join(features.entries.words[word] for word in used.tolist())
        self.arrays = {
            "centre": centre,
            "axes": np.linalg.eigh(own.T @ own)[1][:, -_AXES:],
            "words": np.frombuffer(words.encode(), np.uint8),
            "vectors": own,
            "pairs": np.column_stack([places, targets]),
        }
        firsts = own[np.unique(places[:, 0])]
        self.arrays["closeness"] = np.sort(nearest(firsts, firsts, 2)[1].min(axis=1))
        vectors = self._vectors(features)
        weights = None if only_for is None else self._familiarity(features, vectors, only_for)
        described = self._described(features, rows)
        if "known-pairs" in self.method.without or weights is None or (weights < 1).any():
            self._train("general", described, vectors, asked, targets)
        if "known-pairs" not in self.method.without and (weights is None or weights.any()):
            # A third of the pairs come again as if their first word were new.
            again = np.flatnonzero(rng.random(len(rows)) < 1 / 3)
            by_pair = rng.integers(_FOLDS, size=len(rows))
            by_word = rng.integers(_FOLDS, size=len(used))[places[:, 0]]
            views = [
                self.known.features(own, self.known.words, own, places, folds)
                for folds in (by_pair, by_word)
            ]
            both = np.concatenate([np.arange(len(rows)), again])
            inputs = np.hstack([described[both], np.vstack([views[0], views[1][again]])])
            self._train("familiar", inputs, vectors, asked[both], targets[both])

    @cached_property
    def known(self) -> KnownPairs:
        words = self.arrays["words"].tobytes().decode().split("\n")
        return KnownPairs(words, self.arrays["pairs"], len(self.labels))

    def _train(
        self,
        expert: str,
        inputs: np.ndarray,
        vectors: np.ndarray,
        asked: np.ndarray,
        targets: np.ndarray,
    ) -> None:
        seed, general, short = self.method.seed, expert == "general", len(targets) <= SHORT_LIST
        learner: BoostedTrees | Forest
        if can_boost():
            rounds = 120 if short else 300 if general else 200
            leaves = int(np.clip(len(targets) ** 0.5 / (4 if general else 5), 4, 31))
            learner = BoostedTrees(rounds, leaves, random_cuts=general)
        else:
            learner = Forest(random_cuts=True, min_leaf=1 + len(targets) // 10_000)
        learner.set_params(n_jobs=threads(), random_state=seed)
        trees = learner.fit(self._with_axes(inputs, vectors, asked), targets).model_
        squashed = _squashed(inputs)
        scale = np.stack([squashed.mean(axis=0), squashed.std(axis=0) + 0.05])
        inputs_of = _network_inputs(squashed, scale, vectors, asked)
        parts: dict[str, Trees | Layers] = {"trees": trees}
        for number in range(1 if general or short else 3):
            parts[f"network{number}"] = Network(random_state=seed + number).train(
                inputs_of, targets
            )
        self.arrays[f"{expert}.scale"] = scale
        for name, part in parts.items():
            self.arrays |= {
                f"{expert}.{name}.{key}": array for key, array in part._asdict().items()
            }

    def _part(self, prefix: str) -> Arrays:
        named = (key.rpartition(".") for key in self.arrays)
        return {key: self.arrays[f"{owner}.{key}"] for owner, _, key in named if owner == prefix}

    def _vectors(self, features: PairFeatures) -> np.ndarray:
        vectors = _word_vectors(features)
        return unit(vectors - self.arrays["centre"] * vectors.any(axis=1, keepdims=True))

    def _groups(self, features: PairFeatures) -> list[tuple[list[str], np.ndarray]]:
        return [features.group(group) for group in _GROUPS if group not in self.method.without]

    def _described(self, features: PairFeatures, rows: np.ndarray) -> np.ndarray:
        return np.hstack([values[rows] for _, values in self._groups(features)])

    def _with_axes(self, inputs: np.ndarray, vectors: np.ndarray, asked: np.ndarray) -> np.ndarray:
        return np.hstack([inputs, (vectors @ self.arrays["axes"])[asked].reshape(len(asked), -1)])

    def _familiarity(
        self, features: PairFeatures, vectors: np.ndarray, rows: np.ndarray
    ) -> np.ndarray:
        """1 for a first word of the labelled pairs. For another, it depends on how close it is to
        one of those, compared with how close they are to each other."""
        if "known-pairs" in self.method.without:
            return np.zeros(len(rows))
        known, words, usual = self.known, features.entries.words, self.arrays["closeness"]
        firsts = np.unique(known.pairs[:, 0])
        labelled, labelled_first = set(known.words), {known.words[word] for word in firsts.tolist()}
        used, places = np.unique(features.first[rows], return_inverse=True)
        closeness = nearest(vectors[used], self.arrays["vectors"][firsts], 1)[1][:, 0]
        weights = np.clip(3 * usual.searchsorted(closeness) / len(usual) - 0.3, 0, 0.8)[places]
        weights *= np.array([word in labelled for word in words])[features.second[rows]]
        is_labelled = np.array([word in labelled_first for word in words])[features.first[rows]]
        return np.where(is_labelled, 1, weights)

    def _inputs(
        self, expert: str, features: PairFeatures, vectors: np.ndarray, rows: np.ndarray
    ) -> np.ndarray:
        inputs = self._described(features, rows)
        if expert == "general":
            return inputs
        used, places = np.unique(_asked(features, rows), return_inverse=True)
        words = [features.entries.words[word] for word in used.tolist()]
        known = self.known.features(self.arrays["vectors"], words, vectors[used], places)
        return np.hstack([inputs, known])

    def probabilities(self, features: PairFeatures, rows: np.ndarray) -> np.ndarray:
        vectors = self._vectors(features)
        familiarity = self._familiarity(features, vectors, rows)
        found = np.zeros((len(rows), len(self.labels)))
        for expert, weights in (("general", 1 - familiarity), ("familiar", familiarity)):
            if not len(chosen := np.flatnonzero(weights)):
                continue
            inputs = self._inputs(expert, features, vectors, rows[chosen])
            asked, share = _asked(features, rows[chosen]), _TREES_SHARE[expert]
            trees = Trees(**self._part(f"{expert}.trees"))
            votes = share * trees.probabilities(self._with_axes(inputs, vectors, asked))
            scale = self.arrays[f"{expert}.scale"]
            inputs = _network_inputs(_squashed(inputs), scale, vectors, asked)(slice(None))
            networks = filter(None, (self._part(f"{expert}.network{k}") for k in range(3)))
            votes += (1 - share) * np.mean([Layers(**n).probabilities(inputs) for n in networks], 0)
            found[chosen] += weights[chosen, None] * votes
        return found

    def contributions(
        self, features: PairFeatures, row: int
    ) -> tuple[list[str], np.ndarray, np.ndarray]:
        vectors, rows = self._vectors(features), np.array([row])
        expert = "familiar" if self._familiarity(features, vectors, rows)[0] >= 0.5 else "general"
        inputs = self._inputs(expert, features, vectors, rows)
        inputs = self._with_axes(inputs, vectors, _asked(features, rows))[0]
        names = [name for names, _ in self._groups(features) for name in names]
        names += self.known.names(self.labels) if expert == "familiar" else []
        names += [f"word{side}'s vector" for side in (1, 2) for _ in self.arrays["axes"].T]
        return names, inputs, Trees(**self._part(f"{expert}.trees")).contributions(inputs)


def _word_vectors(features: PairFeatures) -> np.ndarray:
    vectors = unit(features.entries.vectors)
    return vectors if features.encoded is None else unit(np.hstack([vectors, features.encoded]))


def _asked(features: PairFeatures, rows: np.ndarray) -> np.ndarray:
    return np.column_stack([features.first[rows], features.second[rows]])


def _squashed(inputs: np.ndarray) -> np.ndarray:
    return np.copysign(np.sqrt(np.abs(inputs)), inputs)


def _network_inputs(
    squashed: np.ndarray, scale: np.ndarray, vectors: np.ndarray, asked: np.ndarray
) -> Callable[[np.ndarray | slice], np.ndarray]:
    """Standardised features, both vectors and their product, made a batch at a time."""
    halved = vectors * np.float32(vectors.shape[1] ** 0.5 / 2)

    def inputs_of(rows: np.ndarray | slice) -> np.ndarray:
        first, second = halved[asked[rows, 0]], halved[asked[rows, 1]]
        return np.hstack(
            [(squashed[rows] - scale[0]) / scale[1], first, second, 2 * first * second]
        )

    return inputs_of
