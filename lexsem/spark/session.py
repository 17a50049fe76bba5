"""Starting Spark quietly and safely, or using the session that the caller already has."""

import os
import re
import shlex
import shutil
import signal
import sys
import threading
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from py4j.protocol import Py4JError
from pyspark import RDD, SparkConf, SparkContext
from pyspark.errors import PySparkException
from tqdm import tqdm

from lexsem.errors import LexsemError

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

DELTA_PACKAGE = "io.delta:delta-spark_4.2_2.13:4.4.1"
HADOOP_S3_PACKAGE = "org.apache.hadoop:hadoop-aws:3.5.0"
# Work is planned for this many cores where the settings do not say how many there will be.
UNKNOWN_CORES = 64
_LOG_SETTINGS = Path(__file__).with_name("data") / "log4j2.properties"
# The JVM only schedules and moves sums, so a quick start is worth more than a fast peak.
_JAVA_OPTIONS = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
_OWN_JAVA = Path(sys.prefix, "jdk/lib/jvm")  # Where `make install` puts one, if it must.
_DEFAULTS = {"spark.app.name": "lexsem"}
_LOCAL = {
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.driver.host": "127.0.0.1",
    "spark.ui.enabled": "false",
}
_DELTA = {
    "spark.sql.extensions": "io.delta.sql.DeltaSparkSessionExtension",
    "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
    "spark.databricks.delta.snapshotPartitions": "2",
}
# Arrow reads these in each task.
_S3_VARIABLES = (
    *("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN", "AWS_PROFILE"),
    *("AWS_DEFAULT_REGION", "AWS_REGION", "AWS_ENDPOINT_URL", "AWS_ENDPOINT_URL_S3"),
    "AWS_EC2_METADATA_DISABLED",
)
# Hadoop's own list lacks the profiles and web identity that Arrow accepts. The last one has them.
_S3_CREDENTIALS = (
    "org.apache.hadoop.fs.s3a.TemporaryAWSCredentialsProvider,"
    "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider,"
    "software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider"
)
_NO_CONNECT = "lexsem's jobs need a classic Spark session, since Spark Connect has no RDDs."


@dataclass(frozen=True)
class Launch:
    """What `spark-submit` would be told, for when lexsem starts Spark itself."""

    master: str | None = None
    conf: tuple[str, ...] = ()  # Each is key=value.
    properties_file: str | None = None


@contextmanager
def using(spark: "SparkSession | None" = None) -> Iterator[None]:
    """Jobs within the block run on the caller's session, if any, and leave it as they found it."""
    refuse_connect(spark)
    context = spark.sparkContext if spark else SparkContext._active_spark_context
    if not context:
        yield
        return
    if context is not SparkContext._active_spark_context:
        raise LexsemError("This SparkSession was stopped. Make a new one.")
    theirs = context.pythonExec, context.environment
    _equip_workers(context)
    try:
        yield
    finally:
        context.pythonExec, context.environment = theirs


def refuse_connect(spark: object) -> None:
    is_default = not (spark or SparkContext._active_spark_context) and "SPARK_REMOTE" in os.environ
    if is_default or type(spark).__module__.startswith("pyspark.sql.connect"):
        raise LexsemError(_NO_CONNECT)


def start(launch: Launch | None = None, packages: Sequence[str] = ()) -> SparkContext:
    """The running context, or a new one, which lives until the process ends."""
    if context := SparkContext._active_spark_context:
        return context
    with _interrupted_afterwards():
        _start_java(launch or Launch(), packages)
        context = _new_context(launch or Launch(), packages)
    _equip_workers(context)
    return context


def _equip_workers(context: SparkContext) -> None:
    """They need the driver's S3 settings. Local ones must be this very Python."""
    variables = {name: os.environ[name] for name in _S3_VARIABLES if os.environ.get(name)}
    context.environment = variables | context.environment
    chosen = context.getConf().get("spark.pyspark.python")
    context.pythonExec = chosen or (sys.executable if is_local(context) else context.pythonExec)


@contextmanager
def _interrupted_afterwards() -> Iterator[None]:
    """A JVM that is still starting would outlive this process, so Ctrl-C waits for it.

    This also puts back the handler that PySpark replaces, which prints tracebacks.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if pressed:
            signal.raise_signal(signal.SIGINT)


def _start_java(launch: Launch, packages: Sequence[str]) -> None:
    if not SparkContext._gateway and "PYSPARK_GATEWAY_PORT" not in os.environ:
        os.environ["PYSPARK_SUBMIT_ARGS"] = _submit_arguments(launch, packages)
        logging = f"-Dlog4j2.configurationFile={_LOG_SETTINGS.as_uri()}"
        os.environ.setdefault("SPARK_LAUNCHER_OPTS", _JAVA_OPTIONS)
        os.environ.setdefault("SPARK_SUBMIT_OPTS", f"{_JAVA_OPTIONS} {logging}")
        if _OWN_JAVA.exists():
            os.environ["JAVA_HOME"] = str(_OWN_JAVA)
    try:
        SparkContext._ensure_initialized()
    except PySparkException:
        has_java = os.environ.get("JAVA_HOME") or shutil.which("java")
        fetch = f" and that Maven's {' and '.join(packages)} can be fetched" if packages else ""
        raise LexsemError(
            f"Spark did not start. Check the lines above, that Java is version 17 or later{fetch}."
            if has_java
            else "Spark needs Java 17 or later. Install it, or run `make install`."
        ) from None


def _new_context(launch: Launch, packages: Sequence[str]) -> SparkContext:
    conf, settings = SparkConf(), _DEFAULTS | _hadoop_s3_settings()
    if launch.master:
        conf.setMaster(launch.master)
    conf.setAll([_setting(text) for text in launch.conf])
    if conf.get("spark.master", "local").startswith("local"):
        settings |= _LOCAL
    if DELTA_PACKAGE in packages:
        settings |= _DELTA
    # Under spark-submit, Spark's default log is a screenful. A user's own settings stay in force.
    jvm: Any = SparkContext._jvm
    log = jvm.org.apache.logging.log4j.LogManager.getContext(False)
    location = log.getConfiguration().getConfigurationSource().getLocation()
    is_default = not location or "log4j2-defaults" in location
    if is_noisy := is_default and not conf.contains("spark.log.level"):
        settings["spark.log.level"] = "FATAL"
    for key, value in settings.items():
        conf.setIfMissing(key, value)
    conf.set("spark.ui.showConsoleProgress", "false")
    context = guarded(lambda: SparkContext(conf=conf))
    if is_noisy:
        log.setConfigLocation(jvm.java.net.URI(_LOG_SETTINGS.as_uri()))
    return context


def _hadoop_s3_settings() -> dict[str, str]:
    """Hadoop writes Delta tables, and must reach S3 as Arrow does."""
    endpoint = os.environ.get("AWS_ENDPOINT_URL_S3") or os.environ.get("AWS_ENDPOINT_URL")
    settings = {
        "aws.credentials.provider": _S3_CREDENTIALS,
        "endpoint": endpoint,
        "endpoint.region": os.environ.get("AWS_REGION") or os.environ.get("AWS_DEFAULT_REGION"),
        "path.style.access": endpoint and "true",
    }
    return {f"spark.hadoop.fs.s3a.{key}": value for key, value in settings.items() if value}


def _setting(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise LexsemError(f"--conf {text} has no value. Write it as key=value.")
    return key, value


def _submit_arguments(launch: Launch, packages: Sequence[str]) -> str:
    arguments = ["--master", launch.master] if launch.master else []
    if launch.properties_file:  # It names its own jars.
        arguments += ["--properties-file", launch.properties_file]
    elif packages:
        arguments += ["--conf", f"spark.jars.packages={','.join(packages)}"]
    for text in launch.conf:
        arguments += ["--conf", "=".join(_setting(text))]
    return f"{shlex.join(arguments)} {os.environ.get('PYSPARK_SUBMIT_ARGS', 'pyspark-shell')}"


def is_local(context: SparkContext) -> bool:
    return bool(re.fullmatch(r"local(\[.*)?", str(context.master)))


def cores(context: SparkContext) -> int:
    """How many cores to plan for. Executors come and go, so only the settings decide."""
    if is_local(context):
        return context.defaultParallelism
    setting = context.getConf().get
    is_dynamic = setting("spark.dynamicAllocation.enabled", "false").lower() == "true"
    executors = "spark.dynamicAllocation.maxExecutors" if is_dynamic else "spark.executor.instances"
    asked = int(setting(executors, "0")) * int(setting("spark.executor.cores", "1"))
    return int(setting("spark.cores.max", "0")) or asked or UNKNOWN_CORES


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
    context, ended, tag = results.context, threading.Event(), f"lexsem-{uuid.uuid4().hex}"
    tracker = context.statusTracker()

    def watch() -> None:
        interval = 0.3 if sys.stderr.isatty() else 10
        with tqdm(desc=description, unit="task", delay=2, leave=False) as bar, suppress(Py4JError):
            while not ended.wait(interval):
                stages = map(tracker.getStageInfo, tracker.getActiveStageIds())
                if stage := next(filter(None, stages), None):
                    bar.total = stage.numTasks
                    bar.update(stage.numCompletedTasks - bar.n)

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        context.addJobTag(tag)
        return guarded(results.collect)
    finally:
        ended.set()
        watcher.join()
        with suppress(Py4JError, OSError):  # Under spark-submit, Ctrl-C has ended the JVM too.
            context.cancelJobsWithTag(tag)
            context.removeJobTag(tag)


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
