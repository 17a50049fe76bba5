"""Staged Parquet files -> the tables of an output folder, as Parquet or as Delta."""

import re
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import unquote

from py4j.protocol import Py4JError
from pyspark import SparkContext

from lexsem import storage
from lexsem.errors import LexsemError
from lexsem.spark import session
from lexsem.store.output import Output


def start_for(output: Output, launch: session.Launch | None = None) -> SparkContext:
    """Start Spark, and fail now if it could not write this folder's tables later."""
    is_delta = output.table_format == "delta"
    needed = {"io.delta.tables.DeltaTable": session.DELTA_PACKAGE} if is_delta else {}
    if is_delta and output.folder.startswith("s3://"):
        needed["org.apache.hadoop.fs.s3a.S3AFileSystem"] = session.HADOOP_S3_PACKAGE
    context = session.start(launch, list(needed.values()))
    for name, package in needed.items():
        try:
            jvm: Any = context._jvm
            jvm.java.lang.Thread.currentThread().getContextClassLoader().loadClass(name)
        except Py4JError:
            raise LexsemError(
                f"Delta tables need the jars of {package}. Pass --properties-file"
                " conf/delta.properties, or"
                f" --conf spark.jars.packages={','.join(needed.values())}."
            ) from None
    return context


def publish(
    output: Output, name: str, step: dict[str, Any], tables: Mapping[str, Sequence[str]]
) -> None:
    """Commit the step `name`. `tables` gives each table's files in `output.staging`."""
    publish_together(output, {name: (step, tables)})


def publish_together(
    output: Output, steps: Mapping[str, tuple[dict[str, Any], Mapping[str, Sequence[str]]]]
) -> None:
    """Every table is written first, since a commit clears the staged files."""
    write = _write_delta if output.table_format == "delta" else Output.move_in
    written = {
        name: {table: write(output, table, files) for table, files in tables.items()}
        for name, (_, tables) in steps.items()
    }
    for name, (step, _) in steps.items():
        storage.make_folder(output.staging)
        output.commit(name, step, written[name])


def hadoop_uri(uri: str) -> str:
    return f"file://{uri}" if storage.is_local(uri) else uri.replace("s3://", "s3a://", 1)


def literal_uri(uri: str) -> str:
    """For Spark's readers, which take these signs in a path for a pattern."""
    return re.sub(r"[][{}*?\\]", r"\\\g<0>", hadoop_uri(uri))


def _write_delta(output: Output, table: str, files: Sequence[str]) -> dict[str, Any]:
    from delta.tables import DeltaTable
    from pyspark.sql import SparkSession

    def write() -> dict[str, Any]:
        spark, path = SparkSession.builder.getOrCreate(), hadoop_uri(f"{output.folder}/{table}")
        rows = spark.read.parquet(*(literal_uri(f"{output.staging}/{file}") for file in files))
        rows.write.save(path, "delta", "overwrite", overwriteSchema="true")
        written = DeltaTable.forPath(spark, path)
        # With the files named in run.json, readers need neither a JVM nor Delta's log.
        return {
            "files": sorted(unquote(storage.name_of(uri)) for uri in written.toDF().inputFiles()),
            "delta_version": written.history(1).collect()[0]["version"],
        }

    output.prepare(table)
    return session.guarded(write)
