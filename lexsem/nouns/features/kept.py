"""Every entry's features, kept on disk so that a class is trained again without reading tables.

They are one Arrow file, which is mapped into memory. Its first batch has the reference entries.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array, issparse

from lexsem.interning import Interner
from lexsem.nouns.entries import FEATURES
from lexsem.nouns.features.blocks import Block, Features
from lexsem.nouns.features.space import FeatureSpace
from lexsem.nouns.ridge import Background
from lexsem.nouns.settings import FeatureOptions, one_thread
from lexsem.nouns.tables import READ_TABLES, NounTables
from lexsem.nouns.weighting import WITH_WORDNET, WITHOUT_WORDNET
from lexsem.store import Run, artefacts
from lexsem.terms.resolver import Resolver

_FILE = "features.arrow"


@dataclass
class EntryFeatures:
    space: FeatureSpace
    parts: list[Features]  # the first has the reference entries
    seed: int
    identity: str = ""  # of the stored result
    _backgrounds: dict[bool, Background] = field(default_factory=dict)

    @classmethod
    def of_tables(
        cls, tables: NounTables, options: FeatureOptions, rows: np.ndarray | None = None
    ) -> Self:
        """In memory, for the reference entries and `rows`."""
        space, parts = FeatureSpace.fit(tables, options, rows)
        return cls(space, list(parts), options.seed)

    @classmethod
    def load(cls, stored: artefacts.Artefact) -> Self:
        file = pa.ipc.open_file(pa.memory_map(str(stored.folder / _FILE)))
        batches = (file.get_batch(at) for at in range(file.num_record_batches))
        parts = [_from_arrow(batch, stored.about["widths"]) for batch in batches]
        return cls(FeatureSpace.load(stored), parts, stored.about["seed"], stored.record.identity)

    @property
    def reference(self) -> Features:
        return self.parts[0]

    @cached_property
    def nouns(self) -> pa.Array:
        return pa.concat_arrays([part.nouns for part in self.parts])

    @cached_property
    def freq(self) -> np.ndarray:
        return np.concatenate([part.freq for part in self.parts])

    @cached_property
    def known(self) -> np.ndarray:
        return np.concatenate([part.known for part in self.parts])

    @cached_property
    def resolver(self) -> Resolver:
        return Resolver(self.nouns, self.freq)

    @cached_property
    def reference_nouns(self) -> list[str]:
        return self.reference.nouns.to_pylist()

    def rows(self, nouns: Sequence[str]) -> np.ndarray:
        """Each entry's row, or -1."""
        return self._index.find_strings(pa.array(nouns, pa.string())).astype(np.int64)

    @cached_property
    def _index(self) -> Interner:
        index = Interner()
        index.intern_strings(self.nouns)
        return index

    def __getitem__(self, rows: np.ndarray) -> Features:
        starts = np.cumsum([0, *map(len, self.parts)])
        owners = np.searchsorted(starts, rows, "right") - 1
        taken = [self.parts[at][rows[owners == at] - starts[at]] for at in np.union1d(owners, [0])]
        return Features.joined(taken)[np.argsort(np.argsort(owners, kind="stable"))]

    def background(self, wordnet: bool) -> Background:
        if wordnet not in self._backgrounds:
            weighting = WITH_WORDNET if wordnet else WITHOUT_WORDNET
            self._backgrounds[wordnet] = Background.draw(self.reference, weighting, self.seed)
        return self._backgrounds[wordnet]


@one_thread
def keep_features(tables: Path | str, output: Path | str, options: FeatureOptions) -> None:
    source = NounTables(tables, options.pieces)
    space, parts = FeatureSpace.fit(source, options)
    about = {"seed": options.seed, "tables": source.run.identities(READ_TABLES)}
    with artefacts.writing(output, FEATURES, about) as draft:
        draft.about["widths"] = _write(draft.folder / _FILE, parts)
        draft.about["space"] = space.save(draft)


def find_features(run: Run, model: artefacts.Artefact) -> EntryFeatures | None:
    """The features that a model was trained on, if they are still there and are of these tables."""
    for folder in (model.folder / FEATURES.folder, model.folder.parent / FEATURES.folder):
        if _are_of(artefacts.find(folder, FEATURES), run, model):
            return EntryFeatures.load(artefacts.load(folder, FEATURES))
    stored = run.find(FEATURES)
    return EntryFeatures.load(stored) if stored and _are_of(stored, run, model) else None


def _are_of(stored: artefacts.Artefact | None, run: Run, model: artefacts.Artefact) -> bool:
    return bool(
        stored
        and stored.record.identity == model.about["features"]
        and stored.about["tables"] == run.identities(READ_TABLES)
        and not artefacts.damaged(stored)
    )


def _write(path: Path, parts: Iterable[Features]) -> dict[str, int]:
    """Returns each block's number of columns."""
    first = next(parts := iter(parts))
    batch = _to_arrow(first)
    with pa.ipc.new_file(str(path), batch.schema) as writer:
        writer.write_batch(batch)
        for part in parts:
            writer.write_batch(_to_arrow(part))
    return {name: int(block.shape[1]) for name, block in first.blocks.items()}


def _to_arrow(features: Features) -> pa.RecordBatch:
    def column(block: Block) -> pa.Array:
        if not issparse(block):
            return pa.FixedSizeListArray.from_arrays(block.ravel(), block.shape[1])
        cells = [block.indices.astype(np.int32, copy=False), block.data]
        pairs = pa.StructArray.from_arrays(cells, ["column", "value"])
        return pa.ListArray.from_arrays(block.indptr.astype(np.int32), pairs)

    columns = {"noun": features.nouns, "freq": features.freq, "known": features.known}
    return pa.record_batch(columns | {name: column(b) for name, b in features.blocks.items()})


def _from_arrow(batch: pa.RecordBatch, widths: dict[str, int]) -> Features:
    def block(column: pa.Array, width: int) -> Block:
        if pa.types.is_fixed_size_list(column.type):
            return column.values.to_numpy().reshape(-1, width)
        parts = (column.values.field("value"), column.values.field("column"), column.offsets)
        return csr_array(tuple(part.to_numpy() for part in parts), (len(column), width))

    return Features(
        batch["noun"],
        batch["freq"].to_numpy(),
        batch["known"].to_numpy(zero_copy_only=False),
        {name: block(batch[name], width) for name, width in widths.items()},
    )
