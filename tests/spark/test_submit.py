"""The command that users run, as a process of its own."""

import time

import pytest

from processes import CHECKOUT, finish, listening, submit
from support import random_sentences, rows, vertical, write


def test_spark_submit_is_quiet_and_stays_on_loopback(tmp_path):
    sentences = random_sentences(0, 2000)
    path = write(tmp_path / "c.vert", vertical(sentences))
    tiny = ("--conf", "spark.driver.maxResultSize=32k")
    job = submit("count_contexts.py", "--input", path, "--output", tmp_path / "out", spark=tiny)
    addresses = set()
    while job.poll() is None:
        addresses |= {address for address, _ in listening(job)}
        time.sleep(0.1)
    assert finish(job).count(" INFO ") <= 3  # Spark names its version before it reads its settings.
    assert addresses and addresses <= {"127.0.0.1", "::ffff:127.0.0.1", "::1"}
    wars = sum(token[0] == "war" for sentence in sentences for token in sentence)
    assert ("war", wars) in rows(tmp_path / "out", "nouns")


@pytest.mark.slow
def test_counts_equal_those_of_corpus_workbench(data, tmp_path):
    paths = ("--input", data / "bench/wikipedia.vert", "--output", tmp_path)
    finish(submit("count_contexts.py", *paths, "--contexts", CHECKOUT / "benchmarks/contexts.toml"))
    lines = (data / "bench/expected-counts.tsv").read_text().rstrip("\n").split("\n")
    expected = sorted((noun, c, int(n)) for noun, c, n in (line.split("\t") for line in lines))
    assert len(expected) == 156_841
    assert rows(tmp_path, "counts") == expected
