"""YARN and HDFS, on Hadoop's own test cluster. Its containers' Python has no lexsem."""

import os
import sys
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pyspark
import pytest

from lexsem import storage
from lexsem.store import manifest

from processes import BIN, CHECKOUT, environment, finish, server, start, submit, wait_for
from support import all_rows

pytestmark = pytest.mark.cluster

# The test cluster, and what it uses without declaring it.
PACKAGES = (
    "org.apache.hadoop:hadoop-client-minicluster:3.5.0,org.bouncycastle:bcpkix-jdk18on:1.82,"
    "org.junit.jupiter:junit-jupiter-api:5.13.3,org.mockito:mockito-core:4.11.0"
)
JARS = ("*minicluster-3.5.0", "*bouncycastle*1.82", "*junit*.13.3", "*opentest4j*", "*mockito*")
JARS += ("*byte-buddy*", "*objenesis*")
SPARK_JARS = f"{pyspark.__path__[0]}/jars/*"


@pytest.fixture(scope="module")
def yarn(tmp_path_factory, maven, packed):
    folder, fetched = tmp_path_factory.mktemp("yarn"), maven(PACKAGES)
    classpath = [*(str(jar) for name in JARS for jar in fetched.glob(f"{name}.jar")), SPARK_JARS]
    path = f"{packed}/bare/bin:" + os.environ["PATH"].replace(str(BIN), "")
    command = (sys.executable, Path(__file__).with_name("minicluster.py"), folder)
    env = environment(PATH=path, SPARK_LOCAL_IP="127.0.0.1", JAVA_HOME=java_home())
    with server(folder / "log", None, *command, ":".join(classpath), env=env) as process:
        wait_for(lambda: (folder / "conf/core-site.xml").exists() or process.poll() is not None)
        site = ElementTree.parse(folder / "conf/core-site.xml")
        hdfs = site.findtext("property[name='fs.defaultFS']/value").replace(
            "localhost", "127.0.0.1"
        )
        storage.copy_files(str(packed / "dist"), hdfs)  # YARN then unpacks it once for all jobs.
        settings = {
            "yarn.dist.archives": f"{hdfs}/lexsem-env.tar.gz#lexsem-env",
            "yarn.jars": f"local:{SPARK_JARS}",
            **{"executor.instances": 1, "executor.cores": 2, "executor.memory": "512m"},
            **{"executor.memoryOverhead": "1g", "driver.memoryOverhead": "1g"},
            **{"ui.enabled": "false", "driver.host": "127.0.0.1"},
        }
        spark = ["--master", "yarn", "--properties-file", CHECKOUT / "conf/yarn.properties"]
        spark += [word for k, v in settings.items() for word in ("--conf", f"spark.{k}={v}")]
        client = environment(HADOOP_CONF_DIR=str(folder / "conf"), SPARK_LOCAL_IP="127.0.0.1")

        def run(mode, job, *arguments):
            return finish(
                submit(job, *arguments, spark=[*spark, "--deploy-mode", mode], env=client)
            )

        yield SimpleNamespace(run=run, hdfs=hdfs)


def java_home():
    shown = finish(start("java", "-XshowSettings:properties", "-version"))
    return shown.partition("java.home = ")[2].partition("\n")[0]


def test_counting_in_client_mode_and_appending_in_cluster_mode(yarn, corpora, tmp_path):
    storage.make_folder(texts := f"{yarn.hdfs}/a b#1")
    out = f"{yarn.hdfs}/counted"
    for mode, corpus in (("client", corpora.old), ("cluster", corpora.new)):
        storage.write_bytes(f"{texts}/{corpus.path.name}", corpus.path.read_bytes(), "")
        yarn.run(mode, "count_contexts.py", "--input", texts, "--output", out, "--append")
    both = ("--input", corpora.old.path, corpora.new.path, "--output", tmp_path)
    finish(submit("count_contexts.py", *both))
    assert all_rows(out) == all_rows(tmp_path)

    # A kill while run.json is being replaced leaves it empty, beside the pending manifest.
    storage.move(f"{out}/{manifest.NAME}", f"{out}/{manifest.PENDING}")
    storage.write_bytes(f"{out}/{manifest.NAME}", b"", "")
    assert all_rows(out) == all_rows(tmp_path)


def test_a_run_in_cluster_mode_leaves_the_results_of_a_local_run_on_hdfs(yarn, local_run):
    storage.make_folder(texts := f"{yarn.hdfs}/texts")
    storage.copy_files(str(local_run.texts), texts)
    out = f"{yarn.hdfs}/run"
    yarn.run("cluster", "run_pipeline.py", "--input", texts, "--output", out, *local_run.options)
    local_run.assert_same(out)
    assert storage.entry(f"{out}/report.html").size
