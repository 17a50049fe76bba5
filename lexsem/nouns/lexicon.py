"""A model and tables -> a lexicon of every noun, and the nouns most worth labelling next."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from tqdm import tqdm

from lexsem.errors import TooLittleData
from lexsem.kernels import kernel
from lexsem.lists import write_tsv
from lexsem.nouns.corpus import COLLOCATE_RARITY, Corpus, Evidence
from lexsem.nouns.entries import DECISIONS, LEXICON, MIN_EVIDENCE, SEPARATOR, decide
from lexsem.nouns.model import Model, load_model
from lexsem.store import artefacts

FILES = ("lexicon.tsv", "lexicon.parquet", "to-label.tsv")
CUES = 4
TO_LABEL = 50  # for each class
# Counts held at once, from one pass over the tables, and counts made into features at once.
PASS_ENTRIES, BLOCK_ENTRIES = 100_000_000, 5_000_000


def predict(
    model: Path | str, tables: Path | str, output: Path | str, vectors: Path | str | None = None
) -> dict[str, Any]:
    """Write the lexicon to `output`, the most frequent noun first, and return a summary."""
    artefacts.check_writable(output, LEXICON, FILES)
    trained, corpus = load_model(model, vectors), Corpus(tables)
    rows = np.flatnonzero(corpus.is_word)
    if not len(rows):
        raise TooLittleData(f"{tables} has no noun that starts with a letter or digit.")
    about: dict[str, Any] = {"model": str(model), "tables": str(tables), "nouns": len(rows)}
    about |= {"left_out": len(corpus.freq) - len(rows), "corpus": corpus.fingerprint}
    shown = {"desc": "Scoring", "unit": " nouns", "delay": 2, "leave": False, "disable": None}
    with (
        artefacts.writing(output, LEXICON, about) as draft,
        closing(_Writer(draft.folder, list(trained.classifiers))) as writer,
        ThreadPoolExecutor(1) as pool,  # writes one block while the next is scored
        tqdm(total=len(rows), **shown) as progress,
    ):
        written = pool.submit(int)
        for evidence in _blocks(trained, corpus, rows):
            block = _entries(trained, evidence)
            progress.update(written.result())
            written = pool.submit(writer.add, block)
        written.result()
        draft.put("to-label.tsv", writer.to_label())
        about["classes"] = writer.tallies
    return about


class _Writer:
    """Streams entries to both files, and keeps each class's tally and most doubtful nouns."""

    def __init__(self, folder: Path, classes: list[str]) -> None:
        self.folder, self.text = folder, (folder / "lexicon.tsv").open("wb")
        self.parquet: pq.ParquetWriter | None = None
        self.tallies = {name: dict.fromkeys(DECISIONS, 0) for name in classes}
        self.doubts: dict[str, list[pa.Table]] = {name: [] for name in classes}

    def add(self, block: pa.Table) -> int:
        brief = block.drop_columns([f"{name}_against" for name in self.tallies])
        write_tsv(self.text, brief, header=not self.parquet)
        if not self.parquet:
            self.parquet = pq.ParquetWriter(self.folder / "lexicon.parquet", block.schema)
        self.parquet.write_table(block)
        for name, tally in self.tallies.items():
            for found in pc.value_counts(block[f"{name}_decision"]).to_pylist():
                tally[found["values"]] += found["counts"]
            self.doubts[name].append(_most_doubtful(block, name))
        return len(block)

    def to_label(self) -> pa.Table:
        return pa.concat_tables(
            _to_label(_most_doubtful(pa.concat_tables(parts), name), name)
            for name, parts in self.doubts.items()
        )

    def close(self) -> None:
        self.text.close()
        if self.parquet:
            self.parquet.close()


def _blocks(model: Model, corpus: Corpus, rows: np.ndarray) -> Iterator[Evidence]:
    # A generous guess at each noun's distinct counts, and the room that its dense features take.
    sizes = np.minimum(4 * corpus.freq[rows] ** 0.95, 2 * COLLOCATE_RARITY) + 5
    for part in _cut(sizes, PASS_ENTRIES):
        evidence = model.method.read(corpus, rows[part])
        for block in _cut(sizes[part] + 100, BLOCK_ENTRIES):
            yield evidence[block]
        del evidence


def _cut(sizes: np.ndarray, limit: int) -> list[np.ndarray]:
    return np.split(np.arange(len(sizes)), np.flatnonzero(np.diff(sizes.cumsum() // limit)) + 1)


def _entries(model: Model, evidence: Evidence) -> pa.Table:
    features, size = model.method.features(evidence), len(evidence.freq)
    columns = {"noun": evidence.nouns.cast(pa.string()), "freq": evidence.freq}
    labelled: list[str] = [""] * size
    for name, classifier in model.classifiers.items():
        # Rounded as the TSV shows it, so that an edited decision can be told from ours.
        probability = model.probabilities(name, evidence, features)
        probability = np.floor(probability * 1e4) / 1e4
        decisions = decide(probability, evidence.freq)
        places, known = model.find(name, evidence.nouns)
        for at, member in zip(places.tolist(), known["member"].to_pylist(), strict=True):
            if member is not None:
                decisions[at] = member
                labelled[at] += f"{SEPARATOR * bool(labelled[at])}{name}={DECISIONS[member]}"
        parts = model.method.contributions(classifier, features)
        wanted = (evidence.freq >= MIN_EVIDENCE) | (probability >= 0.5)
        columns[f"{name}_probability"] = probability
        columns[f"{name}_decision"] = pa.array(DECISIONS).take(decisions)
        for column, sign in (("cues", 1.0), ("against", -1.0)):
            starts, found = _strongest(parts.indptr, parts.data, wanted, sign)
            cues = model.method.names.take(parts.indices[found])
            lists = pa.ListArray.from_arrays(starts, cues)
            columns[f"{name}_{column}"] = pc.binary_join(lists, SEPARATOR)
    return pa.table(columns | {"labelled": labelled})


@kernel
def _strongest(
    starts: np.ndarray, values: np.ndarray, wanted: np.ndarray, sign: float
) -> tuple[np.ndarray, np.ndarray]:
    """The places of each wanted row's largest values of one sign, as offsets and a flat list."""
    offsets, places = np.zeros(len(starts), np.int32), np.zeros(CUES * len(starts), np.int64)
    for row in range(len(wanted)):
        first, kept, least = offsets[row], 0, 0.0
        for at in range(starts[row], starts[row + 1] if wanted[row] else 0):
            if sign * values[at] > least:
                kept = min(kept + 1, CUES)
                slot = first + kept - 1
                while slot > first and sign * values[places[slot - 1]] < sign * values[at]:
                    places[slot] = places[slot - 1]
                    slot -= 1
                places[slot] = at
                least = sign * values[places[first + CUES - 1]] if kept == CUES else 0.0
        offsets[row + 1] = first + kept
    return offsets, places[: offsets[-1]]


def _most_doubtful(entries: pa.Table, name: str) -> pa.Table:
    """The unlabelled nouns that the model is least sure of, frequent ones first."""
    probability, freq = entries[f"{name}_probability"].to_numpy(), entries["freq"].to_numpy()
    labelled = pc.match_substring_regex(entries["labelled"], rf"(^| )\Q{name}\E=").to_numpy()
    free = np.flatnonzero(~labelled & (freq >= MIN_EVIDENCE))
    worth = (np.minimum(probability, 1 - probability) * np.log(freq))[free]
    return entries.take(free[np.argsort(-worth, kind="stable")[:TO_LABEL]])


def _to_label(entries: pa.Table, name: str) -> pa.Table:
    columns = {"noun": entries["noun"], "class": pa.repeat(name, len(entries))}
    columns |= {"member": pa.repeat("", len(entries)), "freq": entries["freq"]}
    return pa.table(columns | {key: entries[f"{name}_{key}"] for key in ("probability", "cues")})
