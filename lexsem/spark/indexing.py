"""The stage that gives a stored corpus its index and its table of documents."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain, pairwise
from typing import NamedTuple

import pyarrow as pa
from pyspark import SparkContext

from lexsem import storage
from lexsem.corpus.documents import SCHEMA
from lexsem.corpus.index import building
from lexsem.corpus.index.arrays import SUFFIX
from lexsem.corpus.index.segment import Segment
from lexsem.corpus.parquet import open_parquet
from lexsem.errors import LexsemError
from lexsem.explore.pairs import write_pairs
from lexsem.spark import session
from lexsem.spark.job import log
from lexsem.storage import Path
from lexsem.store import Run, manifest, open_run
from lexsem.store.kinds import COLLOCATES, TAG
from lexsem.store.output import Output, open_output, part_name, write_part
from lexsem.store.records import Step, Table


class _Indexed(NamedTuple):
    """A segment and its file of documents."""

    segment: str
    documents: str
    fields: list[str]
    continues: bool = False  # Its first document began in an earlier segment.


def index_parts(
    output: Output, context: SparkContext, parts: list[str], kept: int
) -> dict[str, Table]:
    """The tables index and documents, moved in. The first `kept` parts have theirs already."""
    old, first = _reusable(Run(output.folder, output.manifest), parts[:kept])
    sizes, every = _sizes(parts[first:]), list(old)
    if starts := [first + at for at in building.group_parts(sizes, building.SEGMENT_TOKENS)]:
        bounds = pairwise([*starts, len(parts)])
        work = [(at, parts[at:end], parts[at - 1] if at else None) for at, end in bounds]
        tasks = session.each(context, work).map(partial(_index, output.staging))
        every += chain.from_iterable(session.collect(tasks, "Indexing"))
    # All files of a table need the same columns, and a document's row all of its tokens.
    fields = sorted({name for each in every for name in each.fields})
    segments, documents = [each.segment for each in every], [each.documents for each in every]
    continued = [each.continues for each in every[1:]] + [False]
    redone = {
        at: segments[at:] for at, each in enumerate(every) if each.fields != fields or continued[at]
    }
    if redone:
        tasks = session.each(context, list(redone.values()))
        written = tasks.map(partial(_write_documents, output.staging, fields))
        for at, uri in zip(redone, session.collect(written, "Listing documents"), strict=True):
            documents[at] = uri
    return {
        "index": _move_in(output, "index", segments),
        "documents": _move_in(output, "documents", documents),
    }


def _reusable(run: Run, parts: list[str]) -> tuple[list[_Indexed], int]:
    """The earlier segments that stay, and how many parts they hold.

    A small last one is built again with the new parts, or many appends would slow every search.
    """
    if not (parts and run.has("index") and run.is_whole(TAG.name)):
        return [], 0
    segments, documents = run.files("index"), run.files("documents")
    with open_parquet(documents[0]) as file:
        fields = file.schema_arrow.names[len(SCHEMA) :]
    firsts = list(map(_first_part, segments))
    is_small = 2 * sum(_sizes(parts[firsts[-1] :])) < building.SEGMENT_TOKENS
    end = firsts[-1] if is_small else len(parts)
    both = zip(segments, documents, firsts, strict=True)
    return [_Indexed(segment, rows, fields) for segment, rows, first in both if first < end], end


def _first_part(segment: str) -> int:
    """A segment's name starts with the number of the first part that its task read."""
    return int(storage.name_of(segment).split("-")[1])


def _sizes(parts: Sequence[str]) -> list[int]:
    def tokens(uri: str) -> int:
        with open_parquet(uri) as file:
            return file.metadata.num_rows

    with ThreadPoolExecutor(8) as pool:
        return list(pool.map(tokens, parts))


def _index(staging: str, work: tuple[int, list[str], str | None]) -> list[_Indexed]:
    (first, parts, before), made = work, list[_Indexed]()
    for record in building.build_segments(parts, before):
        uri = f"{staging}/{part_name(first, len(made), suffix=SUFFIX)}"
        building.write_segment(uri, record)
        segment = Segment(uri)
        fields = sorted(segment.documents.column_names[len(SCHEMA) :])
        made.append(
            _Indexed(uri, _write_documents(staging, fields, [uri]), fields, segment.continues)
        )
    return made


def _write_documents(staging: str, fields: list[str], segments: list[str]) -> str:
    schema = pa.schema([*SCHEMA, *((name, pa.string()) for name in fields)])
    rows = building.documents_from(segments, schema)
    return f"{staging}/{write_part(staging, _first_part(segments[0]), schema, [rows])}"


def _move_in(output: Output, table: str, uris: list[str]) -> Table:
    names = list(map(storage.name_of, uris))
    staged = [name for name, uri in zip(names, uris, strict=True) if uri.startswith(output.staging)]
    moved = output.move_in(table, staged, [name for name in names if name not in staged])
    return Table(names, bytes=moved.bytes)


def index_folder(folder: Path, launch: session.Launch | None = None) -> list[str]:
    """Add what a folder lacks for quick searches and sketches. Returns the tables that it made."""
    content = manifest.load(storage.resolve(folder))
    if not (content and {"corpus", "collocates"} & content.tables.keys()):
        raise LexsemError(
            f"{folder} holds no stored corpus. `lexsem tag --input {folder} --output DIR` stores"
            " files and indexes them."
        )
    with open_output(folder, [*TAG.tables, "sketches"]) as output:
        run, steps = open_run(folder), dict[str, tuple[Step, dict[str, Table]]]()
        made: dict[str, dict[str, Table]] = {}
        if run.has("corpus") and not (run.has("index") and run.is_whole(TAG.name)):
            made[TAG.name] = index_parts(output, session.start(launch), run.files("corpus"), 0)
        if run.has("collocates") and not (run.has("sketches") and run.is_whole(COLLOCATES.name)):
            name = part_name(0, suffix=SUFFIX)
            write = partial(write_pairs, run.files("collocates"), run.step("collocates").hits)
            task = session.each(session.start(launch), [f"{output.staging}/{name}"])
            session.collect(task.map(write), "Arranging collocates")
            made[COLLOCATES.name] = {"sketches": output.move_in("sketches", [name])}
        # Every step is committed again, since their order says which was the latest.
        for name, step in run.manifest.steps.items():
            tables = {table: run.manifest.tables[table] for table in run.tables_of(name)}
            steps[name] = step, tables | made.get(name, {})
        if made:
            output.commit(steps)
        if not run.has("corpus"):
            log.info(
                "%s has no stored corpus to index. `lexsem run` and `lexsem tag` make one.", folder
            )
        return [table for tables in made.values() for table in tables]
