"""A model and tables -> a lexicon of every noun, and the nouns most worth labelling next."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from tqdm import tqdm

from lexsem import artefacts
from lexsem.errors import TooLittleData
from lexsem.kernels import kernel
from lexsem.lists import write_tsv
from lexsem.nouns.corpus import COLLOCATE_RARITY, Corpus, Evidence
from lexsem.nouns.entries import DECISIONS, LEXICON, MIN_EVIDENCE, SEPARATOR, decide
from lexsem.nouns.model import Model, load_model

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
    tallies: dict[str, Counter[str]] = {name: Counter() for name in trained.classifiers}
    doubts: dict[str, list[pa.Table]] = {name: [] for name in trained.classifiers}
    about = {"model": str(model), "tables": str(tables), "nouns": len(rows)}
    about |= {"left_out": len(corpus.freq) - len(rows), "classes": tallies}
    about["corpus"] = corpus.fingerprint
    with artefacts.writing(output, LEXICON, about) as draft, ExitStack() as stack:
        text = stack.enter_context((draft.folder / "lexicon.tsv").open("wb"))
        shown = tqdm(
            desc="Scoring", total=len(rows), unit=" nouns", delay=2, leave=False, disable=None
        )
        progress, writer = stack.enter_context(shown), None
        for evidence in _blocks(trained, corpus, rows):
            block = _entries(trained, evidence)
            brief = block.drop_columns([f"{name}_against" for name in trained.classifiers])
            write_tsv(text, brief, header=not writer)
            path = draft.folder / "lexicon.parquet"
            writer = writer or stack.enter_context(pq.ParquetWriter(path, block.schema))
            writer.write_table(block)
            for name, tally in tallies.items():
                counts = pc.value_counts(block[f"{name}_decision"]).to_pylist()
                tally.update(
                    dict.fromkeys(DECISIONS, 0) | {c["values"]: c["counts"] for c in counts}
                )
                doubts[name].append(_most_doubtful(block, name))
            progress.update(len(block))
        lists = (_most_doubtful(pa.concat_tables(doubts[name]), name) for name in doubts)
        draft.put("to-label.tsv", pa.concat_tables(map(_to_label, lists, doubts)))
    return about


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
