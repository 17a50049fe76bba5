"""The index in a results folder. It is built on first use, and again when its inputs change."""

import dataclasses
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import xxhash
from scipy.sparse import csr_array

from lexsem import storage
from lexsem.errors import LexsemError
from lexsem.store import Run, artefacts, open_run
from lexsem.taxonomy.index import Index
from lexsem.taxonomy.placer import Placer
from lexsem.taxonomy.ranker import load_ranker
from lexsem.vectors.knowledge import load_knowledge
from lexsem.wordnet import WordNet, load_wordnet

log = logging.getLogger("lexsem")

INDEX = artefacts.Kind("placing-index", 1, "lexsem place")
TABLES = ("nouns", "collocates", "terms")
_CSR = ("data", "indices", "indptr", "shape")


def open_placer(tables: storage.Path, wordnet: storage.Path | None = None) -> Placer:
    """`wordnet` is a file that `lexsem import-wordnet` wrote. The default is WordNet 3.0."""
    run, graph = open_run(tables), load_wordnet(wordnet and Path(wordnet))
    made_from = {
        "tables": [Path(file).name for name in TABLES if run.has(name) for file in run.files(name)],
        "wordnet": wordnet and xxhash.xxh3_64_hexdigest(Path(wordnet).read_bytes()),
        "knowledge": load_knowledge().fingerprint,
    }
    folder = Path(tables) / "taxonomy"
    try:
        stored = artefacts.load(folder, INDEX)
        index = _read(stored, Index, "index") if stored.about == made_from else None
    except LexsemError:
        index = None
    if index is None:
        index = _build(run, graph)
        artefacts.save(folder, INDEX, made_from, dict(_files(index, "index")))
    return Placer(index, graph, load_knowledge(), load_ranker())


def _build(run: Run, wordnet: WordNet) -> Index:
    # These bring in Numba, which placing with a stored index does without.
    from lexsem.taxonomy.building import build_index
    from lexsem.taxonomy.usage import read_usage

    log.info("Joining the corpus with WordNet. This is done once.")
    return build_index(wordnet, read_usage(run, load_knowledge()), load_knowledge())


def _files(value: Any, name: str) -> Iterator[tuple[str, Any]]:
    """A file for each array, named by the fields that lead to it."""
    if isinstance(value, pa.Table):
        with pa.ipc.new_file(sink := pa.BufferOutputStream(), value.schema) as writer:
            writer.write_table(value)
        yield f"{name}.arrow", sink.getvalue().to_pybytes()
    elif isinstance(value, csr_array):
        yield from ((f"{name}.{part}.npy", np.asarray(getattr(value, part))) for part in _CSR)
    elif dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            yield from _files(getattr(value, field.name), f"{name}.{field.name}")
    else:
        yield f"{name}.npy", value


def _read(stored: artefacts.Artefact, kind: Any, name: str) -> Any:
    if kind is pa.Table:
        return pa.ipc.open_file(pa.memory_map(str(stored.folder / f"{name}.arrow"))).read_all()
    if kind is csr_array:
        *parts, shape = (stored.array(f"{name}.{part}.npy") for part in _CSR)
        return csr_array(tuple(parts), tuple(shape))
    if dataclasses.is_dataclass(kind):
        fields = dataclasses.fields(kind)
        return kind(*(_read(stored, field.type, f"{name}.{field.name}") for field in fields))
    return stored.array(f"{name}.npy")
