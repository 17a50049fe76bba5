"""All the features of an entry. A space is fitted on one corpus, and then serves any other."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self, TypedDict

import numpy as np
import pyarrow as pa

from lexsem.errors import LexsemError
from lexsem.nouns.features.blocks import Block, Features
from lexsem.nouns.features.meaning import Meaning
from lexsem.nouns.features.pretrained import Pretrained
from lexsem.nouns.features.spelling import Spelling
from lexsem.nouns.features.usage import Usage
from lexsem.nouns.records import KNOWLEDGE, SPELLING, WORDNET, Queries
from lexsem.nouns.settings import FeatureOptions
from lexsem.nouns.tables import NounCounts, NounTables
from lexsem.store.artefacts import Artefact
from lexsem.vectors import load_knowledge

# The most frequent entries are the reference: features are fitted on them, and a class's
# background and likely members are taken from them.
REFERENCE_ENTRIES = 20_000


class SpaceRecord(TypedDict):
    contexts: list[Queries]
    relations: list[Queries]
    sources: list[str]
    knowledge: str  # the fingerprint of the word knowledge
    pretrained: dict[str, Any]
    files: list[str]


@dataclass
class FeatureSpace:
    sources: list[str]
    usage: Usage
    spelling: Spelling
    meaning: Meaning | None
    pretrained: Pretrained

    @classmethod
    def fit(
        cls,
        tables: NounTables,
        options: FeatureOptions,
        rows: np.ndarray | None = None,
    ) -> tuple[Self, Iterator[Features]]:
        """The space, and the features of the reference entries, then of `rows` or all others."""
        entries = tables.entries
        size = min(REFERENCE_ENTRIES, len(entries))
        rest = entries[size:] if rows is None else np.setdiff1d(rows, entries[:size])
        first, *later = tables.passes(np.append(entries[:size], rest), size)
        usage, counts = Usage.fit(tables, first, size, options.seed)
        reference, sources = counts[np.arange(size)], list(options.sources)
        nouns, blocks, meaning = _spelt_out(tables, reference), usage.blocks(reference), None
        if KNOWLEDGE in sources or WORDNET in sources:
            meaning = Meaning.fit(nouns, reference.freq, blocks, sources)
        spelling = Spelling.fit(reference.nouns, tables.nouns.take(entries))
        pretrained = Pretrained.fit(tables, reference.nouns.to_pylist(), nouns, options)
        space = cls(sources, usage, spelling, meaning, pretrained)

        def parts(counts: NounCounts) -> Iterator[Features]:
            yield space._features(tables, reference, blocks)
            yield from (space._features(tables, part) for part in counts.parts(size))
            del counts
            for more in later:
                yield from space.features(tables, more)

        return space, parts(counts)

    def features(self, tables: NounTables, rows: np.ndarray) -> Iterator[Features]:
        """Of these rows of any tables, in parts."""
        for chosen in tables.passes(rows):
            for part in self.usage.read(tables, chosen).parts():
                yield self._features(tables, part)

    def _features(
        self, tables: NounTables, counts: NounCounts, usage: dict[str, Block] | None = None
    ) -> Features:
        blocks = usage or self.usage.blocks(counts)
        nouns, known = _spelt_out(tables, counts), np.zeros(len(counts.freq), bool)
        if SPELLING in self.sources:
            blocks |= self.spelling.blocks(pa.array(nouns, pa.string()))
        if self.meaning:
            more, known = self.meaning.blocks(nouns, counts.freq, blocks)
            blocks |= more
        blocks |= self.pretrained.blocks(tables, counts, nouns)
        return Features(counts.nouns, counts.freq, known, blocks).packed()

    @cached_property
    def context_names(self) -> pa.Array:
        return pa.array([context["name"] for context in self.usage.contexts], pa.string())

    def save(self, draft: Artefact) -> SpaceRecord:
        owners = {"usage": self.usage, "meaning": self.meaning}
        arrays = {name: owner.arrays for name, owner in owners.items() if owner}
        arrays["pretrained"] = self.pretrained.arrays
        files = {f"{of}.{key}.npy": a for of in arrays for key, a in arrays[of].items()}
        for name, array in files.items():
            draft.put(name, array)
        names = [self.usage.collocates, self.spelling.suffixes, self.spelling.words]
        names += [self.meaning.heads] if self.meaning else []
        lists = pa.ListArray.from_arrays(np.cumsum([0, *map(len, names)]), pa.concat_arrays(names))
        draft.put("columns.parquet", {"names": lists})
        return SpaceRecord(
            contexts=self.usage.contexts,
            relations=self.usage.relations,
            sources=self.sources,
            knowledge=load_knowledge().fingerprint,
            pretrained=self.pretrained.record(),
            files=list(files),
        )

    @classmethod
    def load(cls, stored: Artefact) -> Self:
        """It explains scores as it is. To make features, call `prepare` first."""
        record: SpaceRecord = stored.about["space"]

        def arrays(owner: str) -> dict[str, np.ndarray]:
            found = {name: name.split(".") for name in record["files"]}
            return {
                parts[1]: stored.array(name) for name, parts in found.items() if parts[0] == owner
            }

        collocates, suffixes, words, *heads = (
            names.values for names in stored.table("columns.parquet")["names"]
        )
        return cls(
            record["sources"],
            Usage(record["contexts"], record["relations"], collocates, arrays("usage")),
            Spelling(suffixes, words),
            Meaning(record["sources"], heads[0], arrays("meaning")) if heads else None,
            Pretrained(arrays("pretrained"), **record["pretrained"]),
        )

    def prepare(self, stored: Artefact, encoder: Path | str | None) -> None:
        """Load what the space was fitted with, and refuse anything else."""
        if self.meaning and stored.about["space"]["knowledge"] != load_knowledge().fingerprint:
            raise LexsemError(
                f"{stored.folder} was trained with the word knowledge of another lexsem."
                " Train it again."
            )
        self.pretrained.open_encoder(stored.folder, encoder)


def _spelt_out(tables: NounTables, counts: NounCounts) -> list[str]:
    return tables.spelt_out.take(tables.rows(counts.nouns)).to_pylist()
