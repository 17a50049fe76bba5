"""After any fault, readers see the whole old result or the whole new one."""

import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from lexsem import open_run
from lexsem.store.run import Replaced

from processes import BIN, finish, lexsem, start
from support import all_rows

pytestmark = pytest.mark.cluster

DRIVER = Path(__file__).with_name("faulty_driver.py")
EARLY = ["collect:1", "checked_step:1", "collect:2"]
# A job writes its ledger and claims four tables. Its pending manifest is the commit point.
KILLS = {
    "parquet": [*EARLY, "prepare:1", "move:2", "move:7", "commit:1", "write_bytes:6"],
    "delta": ["collect:2", "prepare:3", "commit:1", "write_bytes:7"],
}
COMMITTED = {"parquet": ["_settle:1", "tidy:2"], "delta": ["_settle:1"]}


@pytest.mark.parametrize("table_format", KILLS)
def test_a_driver_killed_at_any_point(corpora, maven, tmp_path, table_format):
    if table_format == "delta":
        maven()
    options = ("--output", tmp_path, "--table-format", table_format, "--partitions", 2)
    finish(lexsem("count", "--input", corpora.old.path, *options))
    for point in [*KILLS[table_format], *COMMITTED[table_format]]:
        job = start(sys.executable, DRIVER, point, "count", "--input", corpora.new.path, *options)
        finish(job, -signal.SIGKILL)
        expected = corpora.new if point in COMMITTED[table_format] else corpora.old
        assert all_rows(tmp_path) == expected.rows, point
    finish(lexsem("count", "--input", corpora.old.path, *options))
    assert all_rows(tmp_path) == corpora.old.rows
    if table_format == "parquet":
        assert len(pq.read_table(tmp_path / "counts")) == len(corpora.old.rows["counts"])


@pytest.mark.parametrize(("master", "code"), [("local[2]", 1), ("local[2,3]", 0)])
def test_a_task_that_fails_after_yielding_rows(corpora, tmp_path, master, code):
    out = shutil.copytree(corpora.old.tables, tmp_path / "out")
    options = ("--output", out, "--master", master, "--split-size", 500_000)
    job = start(sys.executable, DRIVER, "task", "count", "--input", corpora.new.path, *options)
    assert ("fails after it has yielded" in finish(job, code)) == bool(code)
    assert all_rows(out) == (corpora.old if code else corpora.new).rows


def test_a_full_disk(corpora, tmp_path):
    private = ("unshare", "--map-root-user", "--mount")
    if not shutil.which("unshare") or subprocess.run([*private, "true"]).returncode:
        pytest.skip("a small disk needs a mount namespace")
    size = sum(file.stat().st_size + 4096 for file in corpora.old.tables.rglob("*"))
    script = """mkdir disk && mount -t tmpfs -o size=$1 tmpfs disk && cp -r "$2" disk/out
        "$3" count --input "$4" --output disk/out; code=$?; cp -r disk/out after; exit $code"""
    arguments = (size, corpora.old.tables, BIN / "lexsem", corpora.new.path)
    job = start(*private, "sh", "-c", script, "sh", *arguments, cwd=tmp_path)
    assert "No space left on device" in finish(job, 1)
    assert all_rows(tmp_path / "after") == corpora.old.rows


@pytest.mark.parametrize("table_format", KILLS)
def test_two_jobs_write_to_one_folder_while_it_is_read(corpora, maven, tmp_path, table_format):
    if table_format == "delta":
        maven()
    options = ("--output", tmp_path, "--table-format", table_format)
    finish(lexsem("count", "--input", corpora.old.path, *options))
    jobs = [lexsem("count", "--input", corpora.new.path, *options) for _ in range(2)]
    sizes = [[len(rows) for rows in c.rows.values()] for c in (corpora.old, corpora.new)]
    assert sizes[0] != sizes[1]
    while any(job.poll() is None for job in jobs):
        try:
            run = open_run(tmp_path)
            assert [len(run.table(table)) for table in corpora.old.rows] in sizes
        except Replaced:
            pass
    outputs = [finish(job, None) for job in jobs]
    assert sorted(job.returncode for job in jobs) == [0, 1]
    assert "Another job is writing" in "".join(outputs)
    assert all_rows(tmp_path) == corpora.new.rows
