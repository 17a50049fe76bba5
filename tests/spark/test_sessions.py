"""A caller's session is left as it was, and a session of our own ends with the command."""

import os
import signal
import sys

import psutil
import pytest

import lexsem
from lexsem.spark import session

from processes import CHECKOUT, family, finish, listening, start, wait_for
from processes import lexsem as command
from support import rows, write


def test_a_callers_session_keeps_its_settings(tmp_path, monkeypatch):
    context = session.start()
    hadoop = context._jsc.hadoopConfiguration()
    hadoop.set("fs.s3a.access.key", "theirs")
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "dummy")
    monkeypatch.setattr(context, "pythonExec", "their-python")
    before = dict(context.environment), context.getConf().getAll(), context.getJobTags()
    lexsem.count(write(tmp_path / "a.vert", "cats\tNNS\tcat\n"), tmp_path / "out")
    assert rows(tmp_path / "out", "nouns") == [("cat", 1)]
    assert (context.environment, context.getConf().getAll(), context.getJobTags()) == before
    assert (hadoop.get("fs.s3a.access.key"), context.pythonExec) == ("theirs", "their-python")


def test_spark_connect_is_refused_in_one_sentence(tmp_path):
    remote = type("SparkSession", (), {"__module__": "pyspark.sql.connect.session"})()
    with pytest.raises(lexsem.LexsemError, match="Spark Connect has no RDDs"):
        lexsem.count("texts", tmp_path, spark=remote)


@pytest.mark.slow
@pytest.mark.parametrize("running", ["SparkSubmit", "pyspark.daemon"])
def test_ctrl_c_leaves_no_traceback_and_no_process(tmp_path, running):
    """The first is the JVM as it starts, and the second a task."""
    text = write(tmp_path / "a.txt", "The cats sleep on a mat.\n" * 2_000_000)
    arguments = ("tag", "--input", text, "--output", tmp_path / "out")
    job = command(*arguments, start_new_session=True, preexec_fn=hear_interrupts)

    def has_begun():
        return any(running in " ".join(p.info["cmdline"] or ()) for p in described(family(job)))

    wait_for(has_begun)
    children = family(job)[1:]
    os.killpg(job.pid, signal.SIGINT)
    assert finish(job, 1).endswith("Aborted!\n")
    wait_for(lambda: all(p.info["status"] == "zombie" for p in described(children)), 30)
    assert not (tmp_path / "out/run.json").exists()


def hear_interrupts():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # A shell's background job ignores them.


def described(processes):
    pids = {process.pid for process in processes}
    return [p for p in psutil.process_iter(["cmdline", "status"]) if p.pid in pids]


@pytest.mark.slow
def test_the_manuals_session_listens_on_loopback_only(tmp_path):
    manual = (CHECKOUT / "docs/python.md").read_text()
    code = next(part for part in manual.split("```") if "SparkSession.builder" in part)
    job = start(sys.executable, "-c", code.removeprefix("python"), cwd=tmp_path)
    addresses = set()
    wait_for(lambda: addresses.update(a for a, _ in listening(job)) or job.poll() is not None)
    assert "cat" in finish(job)
    assert addresses and addresses <= {"127.0.0.1", "::ffff:127.0.0.1", "::1"}
