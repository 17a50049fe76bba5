"""How the corpus uses an entry. These features are fitted on frequent entries, without labels."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from lexsem.errors import TooLittleData
from lexsem.nouns.features.blocks import Block
from lexsem.nouns.records import Queries
from lexsem.nouns.tables import NounCounts, NounTables
from lexsem.vectors.collocates import (
    MAX_COLLOCATES,
    REFERENCE_NOUNS,
    association,
    expected_shares,
    fit_axes,
)
from lexsem.vectors.words import centred, unit

DIMENSIONS = 80
LOG_FREQUENCIES = np.arange(0, 15, 1.5)
# Second-order co-occurrence leaves out the relations that mostly record verbs and function words.
FIRST_ORDER_ONLY = ("left", "right", "preposition", "subject_of", "object_of")


@dataclass
class Usage:
    contexts: list[Queries]
    relations: list[Queries]
    collocates: pa.Array  # the name of each column, as relation=word
    arrays: dict[str, np.ndarray]

    @classmethod
    def fit(
        cls, tables: NounTables, rows: np.ndarray, size: int, seed: int
    ) -> tuple[Self, NounCounts]:
        """Fit on the first `size` of `rows`, and read all of them in the same pass."""
        contexts, relations = tables.queries("counts"), tables.queries("collocates")
        counts = tables.read(rows, contexts, relations)
        nouns_with = np.bincount(counts.collocates.indices[: counts.collocates.indptr[size]])
        keys = np.flatnonzero(nouns_with >= (6 if size > REFERENCE_NOUNS else min(size, 2)))
        keys = np.sort(keys[np.argsort(-nouns_with[keys], kind="stable")[:MAX_COLLOCATES]])
        if len(keys) < 2:
            raise TooLittleData("The corpus has too few collocates. Count a larger corpus.")
        counts.collocates = counts.collocates[:, keys]
        words, kinds = np.divmod(keys, len(relations))
        spelt = tables.words.values().take(words).cast(pa.string())
        kind_names = pa.array([relation["name"] for relation in relations]).take(kinds)
        reference = counts[np.arange(size)]
        arrays = {
            "relation": kinds,
            "noun": pc.index_in(spelt, reference.nouns).fill_null(-1).to_numpy(),
            "collocates": expected_shares(reference.collocates),
            "contexts": expected_shares(reference.contexts),
        }
        weighted = association(reference.collocates, arrays["collocates"])
        arrays["axes"] = fit_axes(weighted[: max(size * 3 // 5, 1)], DIMENSIONS, seed)
        profiles = unit(weighted @ arrays["axes"])
        arrays["centre"] = profiles.mean(0)
        arrays["profiles"] = profiles - arrays["centre"]
        names = pc.binary_join_element_wise(kind_names, spelt, "=")
        usage = cls(contexts, relations, names, arrays)
        for name, company in usage._company(reference.collocates).items():
            arrays[name] = expected_shares(company)
        return usage, counts

    def read(self, tables: NounTables, rows: np.ndarray) -> NounCounts:
        tables.require("counts", self.contexts)
        tables.require("collocates", self.relations)
        words = pc.list_element(pc.split_pattern(self.collocates, "=", max_splits=1), 1)
        ids = tables.words.intern_strings(words).astype(np.int64)
        counts = tables.read(rows, self.contexts, self.relations)
        columns = ids * len(self.relations) + self.arrays["relation"]
        counts.collocates = counts.collocates[:, columns]
        return counts

    def blocks(self, counts: NounCounts) -> dict[str, Block]:
        arrays, collocates = self.arrays, association(counts.collocates, self.arrays["collocates"])
        nearness = np.exp(-((np.log(counts.freq)[:, None] - LOG_FREQUENCIES) ** 2) / 2)
        blocks = {
            "collocates": collocates,
            "contexts": association(counts.contexts, arrays["contexts"]),
            "profile": centred(collocates @ arrays["axes"], arrays["centre"]),
            "frequency": unit(nearness).astype(np.float32),
        }
        # Second-order evidence: the mean profile of the nouns that an entry is seen with.
        for name, company in self._company(counts.collocates).items():
            blocks[name] = unit(association(company, arrays[name]) @ arrays["profiles"])
        return blocks

    def _company(self, collocates: csr_array) -> dict[str, csr_array]:
        """Counts of the collocates that are reference entries, summed over relations."""
        names = np.array([relation["name"] for relation in self.relations])
        nouns, shape = self.arrays["noun"], (collocates.shape[1], len(self.arrays["profiles"]))
        kinds = {
            "company": ~np.isin(names, FIRST_ORDER_ONLY),
            "coordination": names == "coordination",
        }
        sums = {}
        for name, wanted in kinds.items():
            at = np.flatnonzero(wanted[self.arrays["relation"]] & (nouns >= 0))
            places = (at.astype(np.int32), nouns[at].astype(np.int32))
            sums[name] = collocates @ csr_array((np.ones(len(at), np.float32), places), shape)
        return sums
