"""A standalone master with two workers, whose Python has no lexsem."""

import os
import sys
import venv
from contextlib import ExitStack
from types import SimpleNamespace

import numpy as np
import pytest

import lexsem

import processes
from processes import BIN, CHECKOUT, family, finish, free_port, server, start, submit, wait_for
from support import all_rows, rows, write

pytestmark = pytest.mark.cluster

NOUNS = ["cat", "dog", "animal", "bus", "wheel", "vehicle", "war", "teacher", "city", "letter"]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("cluster"), free_port()
    venv.create(folder / "bare", symlinks=True)
    assert (
        "No module" in start(folder / "bare/bin/python3", "-Ic", "import lexsem").communicate()[0]
    )
    packer = CHECKOUT / "tools/pack_environment.py"
    finish(start(sys.executable, packer, folder / "dist/lexsem-env.tar.gz"))
    import pyspark

    env = processes.environment(
        PATH=f"{folder}/bare/bin:" + os.environ["PATH"].replace(str(BIN), ""),
        SPARK_HOME=pyspark.__path__[0],
        SPARK_LOCAL_IP="127.0.0.1",
        SPARK_MASTER_OPTS="-Dspark.master.rest.enabled=false",
    )
    url = f"spark://127.0.0.1:{port}"

    def daemon(name, kind, port, *more):
        java = (f"{env['SPARK_HOME']}/bin/spark-class", f"org.apache.spark.deploy.{kind}")
        place = ("--host", "127.0.0.1", "--port", port, "--webui-port", 0)
        return server(folder / f"{name}.log", port, *java, *place, *more, env=env)

    def run(job, *arguments, packed=True):
        spark = ["--master", url, "--executor-cores", 1, "--executor-memory", "512m"]
        spark += ["--conf", "spark.ui.enabled=false", "--conf", "spark.driver.host=127.0.0.1"]
        spark += ["--properties-file", CHECKOUT / "conf/cluster.properties"] * packed
        local = processes.environment(SPARK_LOCAL_IP="127.0.0.1")
        return submit(job, *arguments, spark=spark, env=local, cwd=folder)

    with ExitStack() as stack:
        stack.enter_context(daemon("master", "master.Master", port))
        workers = [
            stack.enter_context(
                daemon(name, "worker.Worker", free_port(), "-c", 1, "-d", folder / name, url)
            )
            for name in ("first", "second")
        ]
        yield SimpleNamespace(run=run, workers=workers)


def test_every_job_gives_the_rows_of_local_mode(cluster, tmp_path):
    draw = np.random.default_rng(0)
    for file in range(4):
        lines = (
            "The {} saw a big {}, such as a {} of the {}.\n".format(*draw.choice(NOUNS, 4))
            for _ in range(500)
        )
        write(tmp_path / f"texts/{file}.txt", "".join(lines))
    vectors = "".join(f"{noun} {' '.join(map(str, draw.normal(size=8)))}\n" for noun in NOUNS)
    senses, pairs = tmp_path / "senses", write(tmp_path / "pairs.tsv", "cat\tanimal\nbus\twheel\n")
    finish(
        processes.lexsem("senses", "--vectors", write(tmp_path / "v", vectors), "--output", senses)
    )
    for run, out in ((submit, tmp_path / "local"), (cluster.run, tmp_path / "cluster")):
        split = ("--output", out, "--split-size", 200_000)
        finish(run("tag_corpus.py", "--input", tmp_path / "texts", "--dedupe", *split))
        finish(run("count_contexts.py", "--input", out, *split))
        finish(run("count_collocates.py", "--input", out, *split))
        finish(run("join_features.py", "--tables", out, "--senses", senses, "--pairs", pairs))
    tables = lexsem.open_run(tmp_path / "local").manifest.tables
    assert {"corpus", "counts", "collocates", "noun_similarities", "pair_features"} <= set(tables)
    for table in tables:
        local, remote = (
            sorted(map(repr, lexsem.read_table(tmp_path / out, table).to_pylist()))
            for out in ("local", "cluster")
        )
        assert local and local == remote, table
    assert len(rows(tmp_path / "cluster", "nouns")) >= len(NOUNS)


def test_executors_without_lexsem_get_a_remedy(cluster, corpora, tmp_path):
    job = cluster.run(
        "count_contexts.py", "--input", corpora.new.path, "--output", tmp_path, packed=False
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
