"""The method of Romeo, Mendes and Bel (2014): logistic model trees on shares of contexts."""

from typing import Any

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from lexsem.errors import LexsemError
from lexsem.learn.lmt import LogisticModelTree, Tree
from lexsem.nouns.corpus import Corpus, Evidence
from lexsem.nouns.method import Arrays, Features, Trainer


class PaperMethod:
    def __init__(self, about: dict[str, Any], arrays: Arrays, names: pa.Array) -> None:
        self.about, self.arrays, self.names = about, arrays, names
        self.groups = np.array([context["group"].upper() for context in about["contexts"]])
        self.unmarked = self.groups == "UNMARKED"

    @classmethod
    def prepare(cls, corpus: Corpus, rows: np.ndarray, seed: int) -> tuple["PaperMethod", Evidence]:
        contexts = corpus.queries("counts")
        names = [context["name"] for context in contexts]
        table = corpus.run.table("means").to_pydict()
        means = dict(zip(table["context"], table["mean"], strict=True))
        arrays = {"means": np.array([means.get(name, 0.0) for name in names])}
        about = {"method": "paper", "contexts": contexts, "seed": seed}
        method = cls(about, arrays, pa.array(names))
        return method, method.read(corpus, rows)

    def read(self, corpus: Corpus, rows: np.ndarray) -> Evidence:
        corpus.require("counts", self.about["contexts"])
        counts, nothing = corpus.counts(rows, self.names.to_pylist()), np.zeros((len(rows), 0))
        nouns, freq = corpus.nouns.take(rows), corpus.freq[rows]
        return Evidence(nouns, freq, counts, csr_array(nothing), nothing)

    def features(self, evidence: Evidence) -> Features:
        """Each context's share of a noun's tokens; less the mean, if unmarked (Equation 1)."""
        shares = evidence.counts.toarray() / evidence.freq[:, None]
        return Features(evidence.counts, shares - self.arrays["means"] * self.unmarked)

    def cues(self, name: str) -> np.ndarray:
        """A class's marked contexts. One that has none of its own takes those of all classes."""
        return self.groups == name if name in self.groups else ~self.unmarked

    def trainer(
        self, name: str, features: Features, member: np.ndarray, unmarked: bool = True
    ) -> Trainer:
        columns = np.flatnonzero(self.cues(name) | (self.unmarked & unmarked))
        if not len(columns):
            raise LexsemError(f"The tables have no marked contexts. Count some as [marked.{name}].")
        x = features.dense[:, columns]

        def train(rows: np.ndarray) -> Arrays:
            model = LogisticModelTree(random_state=self.about["seed"]).fit(x[rows], member[rows])
            return {"columns": columns, **model.tree_._asdict()}

        return train

    def scores(self, classifier: Arrays, features: Features) -> np.ndarray:
        return np.diff(_tree(classifier).scores(features.dense[:, classifier["columns"]]))[:, 0]

    def contributions(self, classifier: Arrays, features: Features) -> csr_array:
        tree, columns = _tree(classifier), classifier["columns"]
        x, slopes = features.dense[:, columns], tree.models[:, 1, :-1] - tree.models[:, 0, :-1]
        found = csr_array(x * slopes[tree.leaves(x)])
        return csr_array((found.data, columns[found.indices], found.indptr), features.dense.shape)


def _tree(classifier: Arrays) -> Tree:
    return Tree(*(classifier[field] for field in Tree._fields))
