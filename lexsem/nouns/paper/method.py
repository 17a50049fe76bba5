"""The method of Romeo, Mendes and Bel (2014): logistic model trees on shares of contexts."""

from collections.abc import Callable, Sequence
from typing import Self

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from lexsem.errors import LexsemError
from lexsem.learn.lmt import LogisticModelTree, Tree
from lexsem.nouns.records import Queries
from lexsem.nouns.tables import NounCounts, NounTables

Arrays = dict[str, np.ndarray]


class PaperMethod:
    def __init__(self, contexts: Sequence[Queries], means: np.ndarray, seed: int) -> None:
        self.contexts, self.means, self.seed = contexts, means, seed
        self.names = pa.array([context["name"] for context in contexts])
        self.groups = np.array([context["group"].upper() for context in contexts])
        self.unmarked = self.groups == "UNMARKED"

    @classmethod
    def of_tables(cls, tables: NounTables, seed: int) -> Self:
        contexts, table = tables.queries("counts"), tables.run.table("means").to_pydict()
        means = dict(zip(table["context"], table["mean"], strict=True))
        return cls(contexts, np.array([means.get(c["name"], 0.0) for c in contexts]), seed)

    def read(self, tables: NounTables, rows: np.ndarray) -> NounCounts:
        tables.require("counts", self.contexts)
        return tables.read(rows, self.contexts)

    def features(self, counts: NounCounts) -> np.ndarray:
        """Each context's share of a noun's tokens; less the mean, if unmarked (Equation 1)."""
        return counts.contexts.toarray() / counts.freq[:, None] - self.means * self.unmarked

    def cues(self, name: str) -> np.ndarray:
        """A class's marked contexts. One that has none of its own takes those of all classes."""
        return self.groups == name if name in self.groups else ~self.unmarked

    def trainer(
        self, name: str, features: np.ndarray, member: np.ndarray, unmarked: bool = True
    ) -> Callable[[np.ndarray], Arrays]:
        """A function that learns from the given rows, and gives a classifier as arrays."""
        columns = np.flatnonzero(self.cues(name) | (self.unmarked & unmarked))
        if not len(columns):
            raise LexsemError(f"The tables have no marked contexts. Count some as [marked.{name}].")
        x = features[:, columns]

        def train(rows: np.ndarray) -> Arrays:
            model = LogisticModelTree(random_state=self.seed).fit(x[rows], member[rows])
            return {"columns": columns, **model.tree_._asdict()}

        return train

    def scores(self, classifier: Arrays, features: np.ndarray) -> np.ndarray:
        return np.diff(_tree(classifier).scores(features[:, classifier["columns"]]))[:, 0]

    def contributions(self, classifier: Arrays, features: np.ndarray) -> csr_array:
        tree, columns = _tree(classifier), classifier["columns"]
        x, slopes = features[:, columns], tree.models[:, 1, :-1] - tree.models[:, 0, :-1]
        found = csr_array(x * slopes[tree.leaves(x)])
        return csr_array((found.data, columns[found.indices], found.indptr), features.shape)


def _tree(classifier: Arrays) -> Tree:
    return Tree(*(classifier[field] for field in Tree._fields))
