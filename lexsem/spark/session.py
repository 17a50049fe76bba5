"""Starting Spark quietly and safely, or using the session that the caller already has."""

import os
import re
import shlex
import shutil
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from py4j.protocol import Py4JError
from pyspark import RDD, SparkConf, SparkContext
from pyspark.errors import PySparkException
from tqdm import tqdm

from lexsem.errors import LexsemError

DELTA_PACKAGE = "io.delta:delta-spark_4.2_2.13:4.4.1"
HADOOP_S3_PACKAGE = "org.apache.hadoop:hadoop-aws:3.5.0"
_LOG_SETTINGS = Path(__file__).with_name("data") / "log4j2.properties"
# The JVM only schedules and moves sums, so a quick start is worth more than a fast peak.
_JAVA_OPTIONS = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
_DEFAULTS = {"spark.app.name": "lexsem"}
_LOCAL = {
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.driver.host": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.python.daemon.module": "lexsem.spark.daemon",
}
_DELTA = {
    "spark.sql.extensions": "io.delta.sql.DeltaSparkSessionExtension",
    "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
    "spark.databricks.delta.snapshotPartitions": "2",
}
# Arrow reads these variables itself, and Hadoop gets them under its own names.
_S3_SETTINGS = {
    "AWS_ACCESS_KEY_ID": "access.key",
    "AWS_SECRET_ACCESS_KEY": "secret.key",
    "AWS_SESSION_TOKEN": "session.token",
    "AWS_DEFAULT_REGION": "endpoint.region",
    "AWS_REGION": "endpoint.region",
    "AWS_ENDPOINT_URL": "endpoint",
    "AWS_EC2_METADATA_DISABLED": None,
}


@dataclass(frozen=True)
class Launch:
    """What `spark-submit` would be told, for when lexsem starts Spark itself."""

    master: str | None = None
    conf: tuple[str, ...] = ()  # Each is key=value.
    properties_file: str | None = None


def start(launch: Launch | None = None, packages: Sequence[str] = ()) -> SparkContext:
    """The running context, or a new one, which lives until the process ends."""
    context = SparkContext._active_spark_context or _new_context(launch or Launch(), packages)
    for variable, key in _S3_SETTINGS.items():
        if value := os.environ.get(variable):
            context.environment[variable] = value
            if key:
                context._jsc.hadoopConfiguration().set(f"fs.s3a.{key}", value)
    if os.environ.get("AWS_ENDPOINT_URL"):
        context._jsc.hadoopConfiguration().set("fs.s3a.path.style.access", "true")
    return context


def _new_context(launch: Launch, packages: Sequence[str]) -> SparkContext:
    if not SparkContext._gateway and "PYSPARK_GATEWAY_PORT" not in os.environ:
        os.environ["PYSPARK_SUBMIT_ARGS"] = _submit_arguments(launch, packages)
    try:
        SparkContext._ensure_initialized()
    except PySparkException:
        has_java = os.environ.get("JAVA_HOME") or shutil.which("java")
        fetch = f" and that Maven's {' and '.join(packages)} can be fetched" * bool(packages)
        raise LexsemError(
            f"Spark did not start. Check the lines above, that Java is version 17 or later{fetch}."
            if has_java
            else "Spark needs Java 17 or later. Install it, or run `make install`."
        ) from None
    conf = SparkConf()
    if launch.master:
        conf.setMaster(launch.master)
    conf.setAll([_setting(text) for text in launch.conf])
    is_local = conf.get("spark.master", "local").startswith("local")
    for key, value in (
        _DEFAULTS | (_LOCAL if is_local else {}) | (_DELTA if DELTA_PACKAGE in packages else {})
    ).items():
        conf.setIfMissing(key, value)
    conf.set("spark.ui.showConsoleProgress", "false")
    _quieten(SparkContext._jvm)
    context = guarded(lambda: SparkContext(conf=conf))
    # A local worker must be this Python, whatever is first on the path.
    chosen = conf.get("spark.pyspark.python") or (sys.executable if is_local else None)
    context.pythonExec = chosen or context.pythonExec
    return context


def _quieten(jvm: Any) -> None:
    """Starting a context logs a screenful. A user's own log settings stay in force."""
    logging = jvm.org.apache.logging.log4j.LogManager.getContext(False)
    if not (location := logging.getConfiguration().getConfigurationSource().getLocation()) or (
        "log4j2-defaults" in location
    ):
        utilities = getattr(getattr(jvm.org.apache.spark.util, "Utils$"), "MODULE$")
        utilities.initializeLogIfNecessary(False, True)  # Or Spark would restore its defaults.
        logging.setConfigLocation(jvm.java.net.URI(_LOG_SETTINGS.as_uri()))


def _setting(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise LexsemError(f"--conf {text} has no value. Write it as key=value.")
    return key, value


def _submit_arguments(launch: Launch, packages: Sequence[str]) -> str:
    logging = f"-Dlog4j2.configurationFile={_LOG_SETTINGS.as_uri()}"
    os.environ.setdefault("SPARK_SUBMIT_OPTS", f"{_JAVA_OPTIONS} {logging}")
    arguments = ["--master", launch.master] if launch.master else []
    if launch.properties_file:  # It names its own jars.
        arguments += ["--properties-file", launch.properties_file]
    elif packages:
        arguments += ["--conf", f"spark.jars.packages={','.join(packages)}"]
    for text in launch.conf:
        arguments += ["--conf", "=".join(_setting(text))]
    return f"{shlex.join(arguments)} {os.environ.get('PYSPARK_SUBMIT_ARGS', 'pyspark-shell')}"


def cores(context: SparkContext) -> int:
    """Executors may not have registered yet, so the settings count too."""
    setting = context.getConf().get
    asked = int(setting("spark.executor.instances", "0")) * int(
        setting("spark.executor.cores", "1")
    )
    return max(context.defaultParallelism, asked, int(setting("spark.cores.max", "0")))


def each(context: SparkContext, items: Sequence[Any]) -> RDD[Any]:
    """One task for each item."""
    return context.parallelize(items, len(items))


def exchange(
    pieces: RDD[Any], partitions: int, merge: Callable[[int, Iterable[Any]], Any]
) -> RDD[Any]:
    """Send each (partition, piece) to its partition, and `merge` what arrives in each."""
    shuffled = pieces.partitionBy(partitions, int)
    return shuffled.mapPartitionsWithIndex(lambda i, pairs: [merge(i, (p for _, p in pairs))])


def collect(results: RDD[Any], description: str) -> list[Any]:
    """Run a job, with a progress bar, and return its small results."""
    tracker, ended = results.context.statusTracker(), threading.Event()

    def watch() -> None:
        interval = 0.3 if sys.stderr.isatty() else 10
        with tqdm(desc=description, unit="task", delay=2, leave=False) as bar:
            while not ended.wait(interval):
                stages = map(tracker.getStageInfo, tracker.getActiveStageIds())
                if stage := next(filter(None, stages), None):
                    bar.total = stage.numTasks
                    bar.update(stage.numCompletedTasks - bar.n)

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        return guarded(results.collect)
    finally:
        ended.set()
        watcher.join()


def guarded(action: Callable[[], Any]) -> Any:
    """Turn the two stack traces of a Spark failure into the one message that matters."""
    try:
        return action()
    except (Py4JError, PySparkException) as error:
        raise LexsemError(_cause(str(error))) from error


def _cause(report: str) -> str:
    if ours := re.search(r"^lexsem\.[\w.]+(?:Error|Replaced): (.*?)\n\s*\n", report, re.M | re.S):
        return ours[1]
    if re.search(r"No module named '?(lexsem|numba|pyarrow)", report):
        return "The executors lack lexsem. Send it with --archives: see docs/cluster.md."
    python = re.findall(r"^[\w.]+Error\b.*", report, re.MULTILINE)
    java = re.findall(r"^(?:Caused by)?: (?:[\w$]+\.)+(\w+.*)", report, re.MULTILINE)
    cause = (python[-1:] or java[-1:] or report.splitlines() or ["no reason given"])[0]
    return (
        f"Spark failed: {cause[:500]}. Earlier results are unchanged. Remove the cause and run"
        " again; --conf spark.log.level=WARN shows more."
    )
