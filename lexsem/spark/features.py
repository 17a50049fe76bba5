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

from lexsem import __version__, storage
from lexsem.corpus.parquet import open_parquet
from lexsem.errors import LexsemError
from lexsem.lists import ListSource
from lexsem.nouns.classes import NounClass
from lexsem.relations import features as pair_features
from lexsem.relations.large_lists import pair_tables
from lexsem.spark import session
from lexsem.spark.publish import Staged, publish, start_for
from lexsem.spark.shipping import Shipment, ship
from lexsem.store import Run, open_run
from lexsem.store.kinds import NOUN_SIMILARITIES, PAIR_FEATURES
from lexsem.store.output import open_output, write_part
from lexsem.store.records import Settings, Step, digest
from lexsem.vectors import Senses, load_senses
from lexsem.vectors.classes import FOLDS, ClassSpace, column_names, fold_of

PAIRS_PER_TASK = 500_000
_NOUNS, _PAIRS = NOUN_SIMILARITIES.name, PAIR_FEATURES.name

Part = tuple[str, Mapping[str, Any]]  # a staged file, and its coverage


def join_features(
    tables: storage.Path,
    senses: str | Path,
    classes: Mapping[str, NounClass] | None,
    pairs: "ListSource | None",
    pairs_content: object,
    launch: session.Launch | None,
) -> dict[str, Step]:
    """Write `noun_similarities` for classes and `pair_features` for pairs, unless current."""
    opened, run = load_senses(senses), open_run(tables)
    steps, work = {}, {}
    if classes:
        packed = {name: np.packbits(each.synsets(opened.wordnet)) for name, each in classes.items()}
        concepts = digest({name: bits.tobytes() for name, bits in packed.items()})
        steps[_NOUNS] = _planned(run, ["features"], senses=opened.fingerprint, classes=concepts)
        work[_NOUNS] = [partial(_join_nouns, packed, fold) for fold in range(FOLDS)]
    if pairs is not None:
        reads = ["features", "collocates"]
        steps[_PAIRS] = _planned(run, reads, senses=opened.fingerprint, pairs=pairs_content)
    stale = [t for t in steps if not (run.is_whole(t) and run.step(t).key == steps[t].key)]
    if not stale:
        return {table: run.step(table) for table in steps}
    with open_output(tables, stale) as output:
        if pairs is not None and _PAIRS in stale:
            staged = enumerate(pair_tables(pairs, PAIRS_PER_TASK))
            files = [write_part(output.staging, n, rows.schema, [rows]) for n, rows in staged]
            work[_PAIRS] = [partial(_join_pairs, file) for file in files]
        context = start_for(output, launch)
        shipped = ship(context, opened.folder, output.staging)
        task = partial(_task, run, shipped, opened.fingerprint, output.staging)

        def make(table: str) -> tuple[Step, Staged]:
            began, step, coverage = time.monotonic(), steps[table], Counter[str]()
            tasks = session.each(context, list(enumerate(work[table])))
            parts = session.collect(tasks.map(task), table)
            for _, counts in parts:
                coverage.update(counts)
            step.coverage = dict(coverage)
            step.timings = {"work": round(time.monotonic() - began, 2)}
            return step, {table: [file for file, _ in parts]}

        publish(output, {table: make(table) for table in stale})
        return {table: output.manifest.steps[table] for table in steps}


def _planned(run: Run, reads: list[str], **options: object) -> Step:
    for table in reads:
        run.files(table)  # Refuses tables that are missing, or of different corpora.
    corpus, made_from = run.step(reads[0]).corpus, run.identities(reads)
    return Step(
        settings=Settings(options=options), corpus=corpus, made_from=made_from, lexsem=__version__
    )


def _task(
    run: Run, senses: Shipment, fingerprint: str, staging: str, numbered: tuple[int, partial[Part]]
) -> Part:
    return numbered[1](run, _senses(senses, fingerprint), staging, numbered[0])


@lru_cache(1)
def _senses(shipment: Shipment, fingerprint: str) -> Senses:
    """A worker keeps them between tasks, with the nearest concepts that it has found."""
    if (senses := load_senses(shipment.unpack())).fingerprint != fingerprint:
        raise LexsemError(f"{senses.folder} was replaced while being read. Run again.")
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
