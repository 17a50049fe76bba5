import pytest
from deltalake import DeltaTable

from lexsem import LexsemError, open_run

from processes import CHECKOUT, finish, lexsem, submit
from support import all_rows, rows

pytestmark = pytest.mark.cluster


def test_both_interfaces_write_delta_with_time_travel(corpora, maven, tmp_path):
    maven()
    out, old, new = tmp_path / "a b[1]", corpora.old, corpora.new
    finish(lexsem("count", "--input", old.path, "--output", out, "--table-format", "delta"))
    jars = ("--properties-file", CHECKOUT / "conf/delta.properties")
    finish(
        submit("count_contexts.py", "--input", new.path, "--output", out, "--append", spark=jars)
    )
    finish(lexsem("count", "--input", old.path, new.path, "--output", tmp_path / "both"))
    assert all_rows(out) == all_rows(tmp_path / "both")
    assert rows(out, "features", run=1) == old.rows["features"]
    copy = out.rename(tmp_path / "moved")
    for version, expected in enumerate((old.rows["counts"], rows(copy, "counts"))):
        table = DeltaTable(copy / "counts", version=version).to_pyarrow_table(engine="datafusion")
        assert sorted(tuple(row.values()) for row in table.to_pylist()) == expected


def test_the_log_defines_a_table_after_upkeep_and_edits(corpora, maven, tmp_path):
    maven()
    job = ("count", "--output", tmp_path, "--table-format", "delta", "--partitions", 3)
    for corpus in (corpora.old, corpora.new):
        finish(lexsem(*job, "--input", corpus.path))
    identity, table = open_run(tmp_path).identity("count"), DeltaTable(tmp_path / "counts")
    assert table.optimize.compact()["numFilesRemoved"] > 1
    table.vacuum(retention_hours=0, enforce_retention_duration=False, dry_run=False)
    assert all_rows(tmp_path) == corpora.new.rows
    assert open_run(tmp_path).identity("count") == identity
    with pytest.raises(LexsemError, match="VACUUM removed"):
        rows(tmp_path, "counts", run=1)
    table.delete("noun = 'war'")
    assert rows(tmp_path, "counts") == [
        row for row in corpora.new.rows["counts"] if row[0] != "war"
    ]
    assert open_run(tmp_path).identity("count") != identity  # So models made from it are stale.


def test_missing_jars_are_reported_before_the_corpus_is_read(corpora, tmp_path):
    paths = ("--input", corpora.old.path, "--output", tmp_path)
    output = finish(submit("count_contexts.py", *paths, "--table-format", "delta"), 1)
    assert "conf/delta.properties" in output and "Reading" not in output
