"""The command that users run, as a process of its own."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from support import random_sentences, rows, vertical, write

JOB = Path(__file__).parents[2] / "jobs/count_contexts.py"
BIN = Path(sys.executable).parent


def submit(*arguments, options=()):
    """Returns the output, and every address that the job's processes listened on."""
    environment = {k: v for k, v in os.environ.items() if "SPARK" not in k}
    environment["PATH"] = f"{BIN}:{environment['PATH']}"
    command = [BIN / "spark-submit", *options, JOB, *arguments]
    job = psutil.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    addresses = set()
    while job.poll() is None:
        with suppress(psutil.Error):
            for process in (job, *job.children(recursive=True)):
                addresses |= {c.laddr.ip for c in process.net_connections() if c.status == "LISTEN"}
        time.sleep(0.1)
    output = job.stdout.read().decode()
    assert job.returncode == 0, output
    return output, addresses


def test_spark_submit_is_quiet_and_stays_on_loopback(tmp_path):
    sentences = random_sentences(0, 2000)
    path = write(tmp_path / "c.vert", vertical(sentences))
    tiny = ("--conf", "spark.driver.maxResultSize=32k")
    output, addresses = submit("--input", path, "--output", tmp_path / "out", options=tiny)
    wars = sum(token[0] == "war" for sentence in sentences for token in sentence)
    assert ("war", wars) in rows(tmp_path / "out", "nouns")
    assert addresses and addresses <= {"127.0.0.1", "::ffff:127.0.0.1", "::1"}
    assert " INFO " not in output


@pytest.mark.slow
def test_counts_equal_those_of_corpus_workbench(data, tmp_path):
    bench = data / "bench"
    contexts = Path(__file__).parents[2] / "benchmarks/contexts.toml"
    submit("--input", bench / "wikipedia.vert", "--output", tmp_path, "--contexts", contexts)
    lines = (bench / "expected-counts.tsv").read_text().rstrip("\n").split("\n")
    expected = sorted((noun, c, int(n)) for noun, c, n in (line.split("\t") for line in lines))
    assert len(expected) == 156_841
    assert rows(tmp_path, "counts") == expected
