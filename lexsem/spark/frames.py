"""Users' own DataFrames as a corpus, and lexsem's tables as DataFrames.

A frame has a column `text`, with a document a row, and perhaps an `id` and other fields. Or it has
a token a row: `sentence`, `position`, `word` and `pos`, and perhaps `lemma` and `document`.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeAlias

from lexsem import storage
from lexsem.corpus.files import as_paths
from lexsem.errors import LexsemError
from lexsem.spark import session
from lexsem.spark.job import JobOptions
from lexsem.spark.publish import hadoop_uri, literal_uri
from lexsem.storage import Path
from lexsem.store import manifest, open_run
from lexsem.store.output import open_output

if TYPE_CHECKING:
    import pandas
    import pyarrow
    from pyspark.sql import DataFrame, SparkSession

Corpus: TypeAlias = "Path | Sequence[Path] | DataFrame | pandas.DataFrame | pyarrow.Table"

_TOKEN_COLUMNS = ("sentence", "position", "word", "pos")
_FRAMES = f"{manifest.WORK}/frames"


def read_frame(spark: "SparkSession", tables: Path, name: str) -> "DataFrame":
    """One table of the last finished run, Parquet or Delta, as a Spark DataFrame."""
    files = [literal_uri(uri) for uri in open_run(tables).files(name)]
    return session.guarded(lambda: spark.read.parquet(*files))


@contextmanager
def as_inputs(
    corpus: Corpus, output: Path, spark: "SparkSession | None", options: JobOptions | None
) -> Iterator[list[str]]:
    """Paths to read. A frame is saved in `output` for as long as a table was made from it."""
    with session.using(spark):
        if isinstance(corpus, str | os.PathLike | Sequence):
            yield as_paths(corpus)
            return
        folder, options = storage.resolve(output), options or JobOptions()
        frame = session.guarded(lambda: _as_spark(corpus, folder, options))
        with open_output(folder) as opened:
            yield [session.guarded(lambda: _save(frame, f"{folder}/{_FRAMES}"))]
            steps = opened.manifest.steps.values()
            used = {storage.name_of(path) for step in steps for path in step.inputs}
            for name, found in storage.children(f"{folder}/{_FRAMES}").items():
                storage.remove(None if name.removesuffix(".done") in used else found)


def _as_spark(frame: object, folder: str, options: JobOptions) -> "DataFrame":
    from pyspark.sql import DataFrame, SparkSession

    if not isinstance(frame, DataFrame):
        if not hasattr(frame, "columns"):
            raise LexsemError(f"A corpus is paths or a DataFrame, not {type(frame).__name__}.")
        packages = [session.DELTA_PACKAGE] if options.table_format == "delta" else []
        if folder.startswith("s3://"):
            packages.append(session.HADOOP_S3_PACKAGE)
        context = session.start(options.launch, packages)
        frame = SparkSession(context).createDataFrame(frame)  # type: ignore[call-overload]
    assert isinstance(frame, DataFrame)
    session.refuse_connect(frame.sparkSession)
    return frame


def _save(frame: "DataFrame", root: str) -> str:
    """The folder is named after the content, so the same frame is the same input every time."""
    from pyspark.sql import functions as F
    from pyspark.sql.types import AtomicType

    names = {name.lower() for name in frame.columns}
    is_tagged = names >= set(_TOKEN_COLUMNS)
    if not (is_tagged or "text" in names):
        raise LexsemError(
            f"The DataFrame has the columns {', '.join(frame.columns)}. It needs `text`, or for a"
            f" token a row: {', '.join(_TOKEN_COLUMNS)}."
        )
    needed = _TOKEN_COLUMNS if is_tagged else ("text",)
    scalars = [f.name.lower() for f in frame.schema if isinstance(f.dataType, AtomicType)]
    optional = ("lemma", "document") if is_tagged else scalars  # A text's become its fields.
    kept = [*needed, *(name for name in optional if name in names and name not in needed)]
    frame = frame.toDF(*map(str.lower, frame.columns)).select(*map(_quoted, kept))
    checksum = F.sum(F.xxhash64(*map(_quoted, kept)).cast("decimal(38,0)"))
    summary = frame.select(F.count("*"), checksum, *map(F.count, needed))
    rows, content, *filled = summary.collect()[0]
    if not rows:
        raise LexsemError("The DataFrame has no rows.")
    if min(filled) < rows:
        column = needed[filled.index(min(filled))]
        raise LexsemError(f"`{column}` is null in {rows - min(filled):,} rows. Drop or fill them.")
    folder = f"{root}/frame-{rows}-{int(content) % 2**64:016x}"
    if not storage.entry(f"{folder}.done"):
        storage.remove(storage.entry(folder))
        if is_tagged:
            _vertical(frame).write.text(hadoop_uri(folder))
        else:
            texts = frame.select(*(F.col(_quoted(c)).cast("string").alias(c) for c in kept))
            texts.write.parquet(hadoop_uri(folder))
        for name, found in storage.children(folder).items():
            storage.remove(None if name.startswith("part-") and found and found.size else found)
        storage.write_bytes(f"{folder}.done", b"done", root)
    return folder


def _quoted(column: str) -> str:
    return "`" + column.replace("`", "``") + "`"


def _vertical(frame: "DataFrame") -> "DataFrame":
    """A row of vertical text for each sentence."""
    from pyspark.sql import Column
    from pyspark.sql import functions as F

    def cell(name: str, default: str = "") -> Column:
        value = F.col(name).cast("string") if name in frame.columns else F.lit(None)
        return F.regexp_replace(F.coalesce(value, F.lit(default)), r"[\t\r\n]", " ")

    def escaped(value: Column, signs: str = "&") -> Column:
        for sign in signs:
            value = F.replace(value, F.lit(sign), F.lit({"&": "&amp;", '"': "&quot;"}[sign]))
        return value

    line = F.concat_ws("\t", cell("word"), cell("pos"), cell("lemma", "<unknown>"))
    tokens = F.sort_array(F.collect_list(F.struct("position", escaped(line).alias("line"))))
    grouped = frame.groupBy(escaped(cell("document", "frame"), '&"').alias("id"), "sentence")
    sentences = grouped.agg(F.array_join(tokens["line"], "\n").alias("lines"))
    text = F.format_string('<text id="%s">\n<s>\n%s\n</s>\n</text>', "id", "lines")
    return sentences.orderBy("id", "sentence").select(text)
