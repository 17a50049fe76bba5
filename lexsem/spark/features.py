"""The `features` job: join corpus features with WordNet similarities, by noun and by pair.

Each task takes a share of the rows and streams the corpus tables past them, so nothing is shuffled.
"""

import time
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from lexsem import storage
from lexsem.corpus.parquet import open_parquet
from lexsem.errors import LexsemError
from lexsem.nouns.classes import class_synsets
from lexsem.relations import features as pair_features
from lexsem.relations.large_lists import pair_tables
from lexsem.spark import session
from lexsem.spark.publish import publish, start_for
from lexsem.store import open_run
from lexsem.store.output import Output, open_output, write_part
from lexsem.store.run import Run
from lexsem.vectors import Senses, load_senses
from lexsem.vectors.classes import FOLDS, ClassSpace, column_names, fold_of

NOUN_TABLE = "noun_similarities"
PAIRS_PER_TASK = 500_000

Part = tuple[str, dict[str, int]]  # a staged file, and its coverage


def join_features(
    tables: storage.Path,
    senses: str | Path,
    pairs: str | Path | None = None,
    classes: Path | None = None,
    launch: session.Launch | None = None,
) -> dict[str, dict[str, Any]]:
    """Write `noun_similarities`, and `pair_features` if given pairs. Returns each table's step.

    `noun_similarities` is left as it is if it was made from the same vectors, counts and classes.
    """
    opened, run = load_senses(senses), open_run(tables)
    masks = class_synsets(opened.wordnet, classes)
    if not masks:
        raise LexsemError(f"{classes}: no class has lexfiles or roots, so none has concepts.")
    counted = run.step("features")
    noun_step = {
        "corpus": counted["corpus"],
        "of": {"features": counted["settings"]},
        "senses": opened.fingerprint,
        "classes": {
            name: [int(m.sum()), int(np.flatnonzero(m).sum())] for name, m in masks.items()
        },
    }
    steps = {NOUN_TABLE: noun_step}
    if pairs is not None:
        steps[pair_features.TABLE] = pair_features.sources(opened, run) | {"pairs": str(pairs)}
        run.files("features"), run.files("collocates")  # refuses tables of different inputs
    place = str(opened.folder.resolve())
    with open_output(tables, list(steps)) as output:
        if output.run.manifest != run.manifest:
            raise LexsemError(f"Another job wrote to {tables} meanwhile. Run this one again.")
        work: dict[str, list[partial[Part]]] = {}
        if pairs is not None:  # First, since a commit clears the staged pairs.
            staged = enumerate(pair_tables(pairs, PAIRS_PER_TASK))
            files = [write_part(output.staging, n, rows.schema, [rows]) for n, rows in staged]
            work[pair_features.TABLE] = [partial(_join_pairs, file) for file in files]
        if not (run.has(NOUN_TABLE) and noun_step.items() <= run.step(NOUN_TABLE).items()):
            packed = {name: np.packbits(mask) for name, mask in masks.items()}
            work[NOUN_TABLE] = [partial(_join_nouns, packed, fold) for fold in range(FOLDS)]
        if work:
            _run(output, launch, place, work, steps)
        return {table: output.run.step(table) for table in steps}


def _run(
    output: Output,
    launch: session.Launch | None,
    senses: str,
    work: Mapping[str, list[partial[Part]]],
    steps: Mapping[str, dict[str, Any]],
) -> None:
    context = start_for(output, launch)
    for table, tasks in work.items():
        began = time.monotonic()
        storage.make_folder(output.staging)
        task = partial(_task, output.run, senses, steps[table]["senses"], output.staging)
        parts = session.collect(session.each(context, list(enumerate(tasks))).map(task), table)
        coverage: Counter[str] = Counter()
        for _, counts in parts:
            coverage.update(counts)
        step = steps[table] | {"coverage": dict(coverage)}
        step["timings"] = {"work": round(time.monotonic() - began, 2)}
        publish(output, table, step, {table: [file for file, _ in parts]})


def _task(
    run: Run, folder: str, fingerprint: str, staging: str, numbered: tuple[int, partial[Part]]
) -> Part:
    return numbered[1](run, _senses(folder, fingerprint), staging, numbered[0])


@lru_cache(1)
def _senses(folder: str, fingerprint: str) -> Senses:
    """A worker keeps them between tasks, with the nearest concepts that it has found."""
    if not Path(folder).is_dir() or (senses := load_senses(folder)).fingerprint != fingerprint:
        raise LexsemError(f"An executor lacks {folder}. Put it at that path on every machine.")
    return senses


def _write(staging: str, number: int, pieces: Iterator[pa.Table]) -> str:
    first = next(pieces)
    return write_part(staging, number, first.schema, chain([first], pieces))


def _join_pairs(file: str, run: Run, senses: Senses, staging: str, number: int) -> Part:
    with open_parquet(f"{staging}/{file}") as staged:
        word1, word2 = (column.combine_chunks() for column in staged.read().columns)
    joined = pair_features.join_pairs(word1, word2, senses, run)
    return _write(staging, number, joined.tables()), joined.coverage()


def _join_nouns(
    packed: Mapping[str, np.ndarray], fold: int, run: Run, senses: Senses, staging: str, number: int
) -> Part:
    masks = {name: np.unpackbits(bits).astype(bool) for name, bits in packed.items()}
    space = ClassSpace(senses.wordnet, senses.words, masks, fold)
    coverage = {"nouns": 0, "has_vector": 0}

    def pieces() -> Iterator[pa.Table]:
        for batch in run.batches("features"):
            rows = pa.table(batch).filter(fold_of(batch["noun"].to_pylist()) == fold)
            vectors, known = senses.words.lookup(rows["noun"].to_pylist())
            coverage["nouns"] += len(known)
            coverage["has_vector"] += int(known.sum())
            rows = rows.add_column(2, "has_vector", pa.array(known))
            for name, column in zip(column_names(masks), space.compare(vectors).T, strict=True):
                rows = rows.append_column(name, pa.array(column))
            yield rows

    return _write(staging, number, pieces()), coverage
