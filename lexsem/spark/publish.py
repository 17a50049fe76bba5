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
from lexsem.store import delta
from lexsem.store.kinds import PLAIN_TABLES
from lexsem.store.output import Output
from lexsem.store.records import Step, Table

Staged = Mapping[str, Sequence[str]]  # Each table's files in `Output.staging`.


def start_for(output: Output, launch: session.Launch | None = None) -> SparkContext:
    """Start Spark, and fail now if it could not write this folder's tables later."""
    if output.table_format != "delta":
        return session.start(launch)
    needed = {"io.delta.tables.DeltaTable": session.DELTA_PACKAGE}
    if output.folder.startswith("s3://"):
        needed["org.apache.hadoop.fs.s3a.S3AFileSystem"] = session.HADOOP_S3_PACKAGE
    context = session.start(launch, list(needed.values()))
    jvm: Any = context._jvm
    for name, package in needed.items():
        try:
            jvm.java.lang.Thread.currentThread().getContextClassLoader().loadClass(name)
        except Py4JError:
            raise LexsemError(
                f"Delta tables need the jars of {package}. Pass --properties-file"
                " conf/delta.properties, or"
                f" --conf spark.jars.packages={','.join(needed.values())}."
            ) from None
    if not storage.is_local(output.folder):  # Hadoop has credentials and rules of its own.
        trial = hadoop_uri(f"{output.staging}/delta-trial")
        session.guarded(lambda: _spark().range(1).write.save(trial, "delta", "overwrite"))
    return context


def publish(output: Output, steps: Mapping[str, tuple[Step, Staged]]) -> None:
    """Commit these steps together."""

    def write(table: str, files: Sequence[str]) -> Table:
        if output.table_format == "delta" and table not in PLAIN_TABLES:
            return session.guarded(lambda: _write_delta(output, table, files))
        return output.move_in(table, files)

    output.commit(
        {
            name: (step, {table: write(table, files) for table, files in staged.items()})
            for name, (step, staged) in steps.items()
        }
    )


def hadoop_uri(uri: str) -> str:
    return f"file://{uri}" if storage.is_local(uri) else uri.replace("s3://", "s3a://", 1)


def literal_uri(uri: str) -> str:
    """For Spark's readers, which take these signs in a path for a pattern."""
    return re.sub(r"[][{}*?\\]", r"\\\g<0>", hadoop_uri(uri))


def _spark() -> Any:
    from pyspark.sql import SparkSession

    return SparkSession.builder.getOrCreate()


def _write_delta(output: Output, table: str, files: Sequence[str]) -> Table:
    from delta.tables import DeltaTable

    output.prepare(table)
    spark, path = _spark(), hadoop_uri(f"{output.folder}/{table}")
    rows = spark.read.parquet(*(literal_uri(f"{output.staging}/{file}") for file in files))
    rows.write.save(path, "delta", "overwrite", overwriteSchema="true", userMetadata=delta.MARK)
    written = DeltaTable.forPath(spark, path)
    # With the files named in run.json, readers need no JVM, and Delta's log only once it has grown.
    names = sorted(unquote(storage.name_of(uri)) for uri in written.toDF().inputFiles())
    return Table(names, delta_version=written.history(1).collect()[0]["version"])
