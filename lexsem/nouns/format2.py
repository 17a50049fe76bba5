"""Default models of format 2, which read the corpus and an entry's ending, and nothing else."""

from pathlib import Path

import numpy as np
import pyarrow.compute as pc
from scipy.sparse import csr_array, hstack, issparse

from lexsem.nouns.features.pretrained import Pretrained
from lexsem.nouns.features.spelling import suffix_block
from lexsem.nouns.features.usage import Usage
from lexsem.nouns.paper.method import Arrays
from lexsem.nouns.paper.model import stored_arrays
from lexsem.nouns.tables import NounCounts, NounTables
from lexsem.store.artefacts import Artefact

# The length of each block, in the order of the stored weights.
_LENGTHS = {
    **{"collocates": 1.0, "contexts": 0.3, "suffixes": 0.16, "profile": 0.22, "frequency": 0.2},
    **{"company": 0.35, "coordination": 0.22, "vectors": 0.5, "similarities": 0.2},
}
Columns = tuple[csr_array, np.ndarray]  # the sparse features, and the dense ones


class Format2Scorer:
    def __init__(self, stored: Artefact, vectors: Path | str | None) -> None:
        about, arrays = stored.about["method"], stored_arrays(stored, "features")
        self.names = stored.table("names.parquet")["name"].combine_chunks()
        collocates = self.names[: len(arrays["collocates"])]
        self.usage = Usage(about["contexts"], about["relations"], collocates, arrays)
        endings = self.names[len(collocates) + len(about["contexts"]) :]
        self.suffixes = pc.utf8_slice_codeunits(endings, 1)
        self.pretrained = Pretrained(arrays, about["vectors"], similarities=about["similarities"])
        self.pretrained.open_vectors(stored.folder, vectors)

    def read(self, tables: NounTables, rows: np.ndarray) -> NounCounts:
        self._tables = tables
        return self.usage.read(tables, rows)

    def features(self, counts: NounCounts) -> Columns:
        found = self.usage.blocks(counts) | {"suffixes": suffix_block(counts.nouns, self.suffixes)}
        found |= self.pretrained.blocks(self._tables, counts, [])
        blocks = [found[name] * length for name, length in _LENGTHS.items() if name in found]
        sparse = hstack([block for block in blocks if issparse(block)], "csr", np.float32)
        return sparse, np.hstack([block for block in blocks if not issparse(block)])

    def scores(self, classifier: Arrays, features: Columns) -> np.ndarray:
        sparse, dense = features
        return sparse @ classifier["sparse"] + dense @ classifier["dense"] + classifier["bias"]

    def contributions(self, classifier: Arrays, features: Columns) -> csr_array:
        x = features[0]
        return csr_array((x.data * classifier["sparse"][x.indices], x.indices, x.indptr), x.shape)
