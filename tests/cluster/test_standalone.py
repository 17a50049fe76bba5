"""A standalone master with two workers, whose Python has no lexsem."""

import os
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

import processes
from processes import BIN, CHECKOUT, family, finish, free_port, server, submit, wait_for
from support import all_rows, rows, write

pytestmark = pytest.mark.cluster


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, packed):
    folder, port = tmp_path_factory.mktemp("cluster"), free_port()
    import pyspark

    env = processes.environment(
        PATH=f"{packed}/bare/bin:" + os.environ["PATH"].replace(str(BIN), ""),
        SPARK_HOME=pyspark.__path__[0],
        SPARK_LOCAL_IP="127.0.0.1",
        SPARK_MASTER_OPTS="-Dspark.master.rest.enabled=false",
    )
    url = f"spark://127.0.0.1:{port}"

    def daemon(name, kind, port, *more):
        java = (f"{env['SPARK_HOME']}/bin/spark-class", f"org.apache.spark.deploy.{kind}")
        place = ("--host", "127.0.0.1", "--port", port, "--webui-port", 0)
        return server(folder / f"{name}.log", port, *java, *place, *more, env=env)

    def run(job, *arguments, sends=True, more=()):
        spark = ["--master", url, "--executor-cores", 1, "--executor-memory", "512m"]
        spark += ["--conf", "spark.ui.enabled=false", "--conf", "spark.driver.host=127.0.0.1"]
        spark += ["--properties-file", CHECKOUT / "conf/cluster.properties"] * sends
        local = processes.environment(SPARK_LOCAL_IP="127.0.0.1")
        return submit(job, *arguments, spark=[*spark, *more], env=local, cwd=packed)

    with ExitStack() as stack:
        stack.enter_context(daemon("master", "master.Master", port))
        workers = [
            stack.enter_context(
                daemon(name, "worker.Worker", free_port(), "-c", 1, "-d", folder / name, url)
            )
            for name in ("first", "second")
        ]
        yield SimpleNamespace(run=run, workers=workers)


def test_a_run_on_two_workers_gives_the_results_of_a_local_run(cluster, local_run, tmp_path):
    finish(
        cluster.run(
            "run_pipeline.py", *local_run.options, "--input", local_run.texts, "--output", tmp_path
        )
    )
    local_run.assert_same(tmp_path)


def test_the_plan_is_the_same_whenever_executors_come(cluster, corpora, tmp_path):
    """With dynamic allocation there is no executor until the first task waits for one."""
    settings = (
        "enabled=true",
        "shuffleTracking.enabled=true",
        "initialExecutors=0",
        "maxExecutors=12",
    )
    late = [word for each in settings for word in ("--conf", f"spark.dynamicAllocation.{each}")]
    big = write(tmp_path / "big.txt", "The cats sleep on a mat.\n" * 800_000)
    job = cluster.run("count_contexts.py", "--input", big, "--output", tmp_path / "out", more=late)
    assert "in 12 task(s)" in finish(job)
    assert rows(tmp_path / "out", "nouns") == [("cat", 800_000), ("mat", 800_000)]


def test_executors_without_lexsem_get_a_remedy(cluster, corpora, tmp_path):
    job = cluster.run(
        "count_contexts.py", "--input", corpora.new.path, "--output", tmp_path, sends=False
    )
    assert "The executors lack lexsem" in finish(job, 1)


def test_an_executor_killed_mid_stage_changes_no_count(cluster, corpora, tmp_path):
    paths = ("--input", corpora.new.path, "--output", tmp_path)
    job = cluster.run("count_contexts.py", *paths, "--split-size", 20_000)
    wait_for(lambda: job.poll() is not None or len(list(tmp_path.rglob("task-*.json"))) > 10)
    assert job.poll() is None, finish(job)
    executor = family(cluster.workers[0])[1:]
    assert any("ExecutorBackend" in " ".join(process.cmdline()) for process in executor)
    assert not (tmp_path / "run.json").exists()
    for process in executor:
        process.kill()
    assert "Lost executor" in finish(job)
    assert all_rows(tmp_path) == corpora.new.rows
