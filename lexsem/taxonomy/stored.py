"""The index in a results folder. It is built on first use, and again when its inputs change."""

import dataclasses
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from lexsem import storage
from lexsem.errors import LexsemError
from lexsem.store import Run, artefacts, open_run
from lexsem.store.kinds import WORDNET
from lexsem.store.output import checksum
from lexsem.store.records import Kind, Recipe, Settings
from lexsem.taxonomy import ranker
from lexsem.taxonomy.index import Index
from lexsem.taxonomy.placer import Placer
from lexsem.vectors.knowledge import load_knowledge
from lexsem.wordnet import WordNet, load_wordnet

log = logging.getLogger("lexsem")

INDEX = Kind("placing-index", 1, "lexsem place", "taxonomy")
TABLES = ("nouns", "collocates", "terms")
_CSR = ("data", "indices", "indptr", "shape")


def open_placer(tables: storage.Path | Run, wordnet: storage.Path | None = None) -> Placer:
    """`wordnet` is a file of `lexsem import-wordnet`. The default is the run's, or WordNet 3.0."""
    run = tables if isinstance(tables, Run) else open_run(tables)
    file = Path(wordnet).expanduser() if wordnet else None
    if not file and (kept := run.find(WORDNET)):
        file = kept.folder / "wordnet.npz"
    graph = load_wordnet(file)
    # Any change to what the index holds comes with a ranker that was trained on it.
    options = {
        "wordnet": file and checksum(file).xxh3,
        "knowledge": load_knowledge().fingerprint,
        "ranker": checksum(ranker.PACKAGED).xxh3,
    }
    recipe = Recipe(settings=Settings(options=options), made_from=run.identities(TABLES))
    index = _stored(run, recipe) or _build(run, recipe, graph)
    return Placer(index, graph, load_knowledge(), ranker.load_ranker())


def _stored(run: Run, recipe: Recipe) -> Index | None:
    def current() -> artefacts.Artefact | None:
        found = artefacts.load(run.place(INDEX), INDEX)
        return found if found.record.key == recipe.key else None

    try:
        index = (found := current()) and _read(found, Index, "index")
        # Another process may have replaced the files meanwhile, for another wordnet.
        return index if index and current() else None
    except (LexsemError, OSError, ValueError):
        return None


def _build(run: Run, recipe: Recipe, wordnet: WordNet) -> Index:
    # These bring in Numba, which placing with a stored index does without.
    from lexsem.taxonomy.building import build_index
    from lexsem.taxonomy.usage import read_usage

    run.step("collocates")  # Its absence is an error before there is any news of work.
    log.info("Joining the corpus with WordNet. This is done once.")
    index = build_index(wordnet, read_usage(run, load_knowledge()), load_knowledge())
    try:
        with artefacts.following(recipe, INDEX):
            artefacts.save(run.place(INDEX), INDEX, {}, dict(_files(index, "index")))
    except (LexsemError, OSError) as error:
        log.warning("Warning: that work could not be kept, and will be done again. %s", error)
    return index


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
    if kind is not np.ndarray:
        fields = dataclasses.fields(kind)
        return kind(*(_read(stored, field.type, f"{name}.{field.name}") for field in fields))
    return stored.array(f"{name}.npy")
