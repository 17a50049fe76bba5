import shutil
from types import SimpleNamespace

import fsspec
import numpy as np
import pytest
from pyarrow import fs

from lexsem import storage
from lexsem.errors import LexsemError
from lexsem.store.artefacts import Kind, load, save, writing

TOY = Kind("toy-model", 1, "lexsem toy")


def test_round_trip(tmp_path):
    files = {"w.npy": np.arange(3), "n.json": ["a"], "t.parquet": {"x": [1]}, "t.tsv": {"x": [1]}}
    save(tmp_path / "m", TOY, {"seed": np.int64(4)}, files)
    model = load(tmp_path / "m", TOY)
    assert model.about == {"seed": 4}
    assert model.array("w.npy").tolist() == [0, 1, 2]
    assert model.json("n.json") == ["a"]
    assert model.table("t.parquet").to_pydict() == {"x": [1]}
    assert (tmp_path / "m/t.tsv").read_text() == "x\n1\n"


def test_replacing_removes_only_what_lexsem_wrote(tmp_path):
    save(tmp_path, TOY, {}, {"old.txt": "a", "edited.txt": "b"})
    (tmp_path / "edited.txt").write_text("c")
    (tmp_path / "notes.txt").write_text("mine")
    save(tmp_path, TOY, {}, {"new.txt": "d"})
    names = {path.name for path in tmp_path.iterdir()}
    assert names == {"edited.txt", "notes.txt", "new.txt", "run.json", "_lexsem"}


@pytest.mark.parametrize("name", ["a.txt", "b.txt", "run.json"])
def test_a_users_file_is_never_overwritten(tmp_path, name):
    save(tmp_path, TOY, {}, {"a.txt": "ours"})
    (tmp_path / name).write_text("mine")
    with pytest.raises(LexsemError, match=name):
        save(tmp_path, TOY, {}, {"a.txt": "new", "b.txt": "new"})
    assert (tmp_path / name).read_text() == "mine"


def test_a_failed_run_leaves_the_earlier_files(tmp_path):
    save(tmp_path, TOY, {"run": 1}, {"a.json": 1})
    with pytest.raises(ZeroDivisionError), writing(tmp_path, TOY, {"run": 2}) as draft:
        draft.put("a.json", 2)
        raise ZeroDivisionError
    assert load(tmp_path, TOY).json("a.json") == 1
    assert {path.name for path in tmp_path.rglob("*") if path.is_file()} == {
        "a.json",
        "run.json",
        "lock",
    }


def test_a_run_killed_after_its_commit_is_finished_by_the_next_reader(tmp_path, monkeypatch):
    save(tmp_path, TOY, {"run": 1}, {"a.json": 1, "b.json": 1})
    move = storage.move

    def die_after_one(source, target):
        move(source, target)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(storage, "move", die_after_one)
        save(tmp_path, TOY, {"run": 2}, {"a.json": 2, "b.json": 2})
    model = load(tmp_path, TOY)
    assert (model.about["run"], model.json("a.json"), model.json("b.json")) == (2, 2, 2)


def test_loading_names_the_remedy(tmp_path):
    with pytest.raises(LexsemError, match="holds no toy model.*lexsem toy"):
        load(tmp_path, TOY)
    save(tmp_path, TOY, {}, {"w.npy": np.arange(3)})
    with pytest.raises(LexsemError, match="format version 1"):
        load(tmp_path, TOY._replace(version=0))
    (tmp_path / "w.npy").write_bytes(b"cut")
    with pytest.raises(LexsemError, match="w.npy is missing or damaged"):
        load(tmp_path, TOY)


def test_a_full_disk_is_named_and_leaves_no_draft(tmp_path, monkeypatch):
    save(tmp_path, TOY, {"run": 1}, {"w.npy": np.arange(3)})
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    with pytest.raises(LexsemError, match="No space left"), writing(tmp_path, TOY, {}) as draft:
        draft.put("w.npy", np.arange(4))
        raise OSError("1000 requested and 12 written")  # All that NumPy says.
    assert load(tmp_path, TOY).about == {"run": 1} and len(list(tmp_path.rglob("*.npy"))) == 1


def test_a_store_that_cannot_move_files_still_commits(tmp_path, monkeypatch):
    """Azure's flat blob storage is like that."""

    class Flat(fs.FSSpecHandler):
        def move(self, source, target):
            raise NotImplementedError

    blobs = fs.PyFileSystem(Flat(fsspec.filesystem("file", auto_mkdir=True)))
    monkeypatch.setattr(storage, "_filesystem", lambda root: (blobs, str(tmp_path) * (root != "/")))
    for number in (1, 2):
        save("abfs://container/model", TOY, {}, {"w.npy": np.arange(number)})
    assert load("abfs://container/model", TOY).array("w.npy").tolist() == [0, 1]
    assert np.load(tmp_path / "model/w.npy").tolist() == [0, 1]


def test_a_manifest_cut_short_before_the_commit_counts_for_nothing(tmp_path):
    save(tmp_path, TOY, {"run": 1}, {})
    (tmp_path / "_lexsem/pending.json").write_text('{"made_by": "lex')
    assert load(tmp_path, TOY).about == {"run": 1}
    save(tmp_path, TOY, {"run": 2}, {})
    assert load(tmp_path, TOY).about == {"run": 2}
