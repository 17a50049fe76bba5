"""Folders that a release wrote. Never make them anew: add a folder for each new format version."""

import shutil
from pathlib import Path

import pytest

import lexsem

from support import rows, words, write

HERE = Path(__file__).parent


@pytest.mark.parametrize("version", ["v1"])
def test_a_released_folder_opens_and_grows(tmp_path, version):
    folder = shutil.copytree(HERE / version, tmp_path / version)
    assert words(folder) == ["The big cats", "A cat café"]
    assert rows(folder, "features") == [("café", 1, -0.25), ("cat", 2, 0.25)]
    assert rows(folder, "collocates") == [("cat", "modifier", "big", 1)]
    more = write(tmp_path / "more.vert", "the\tDT\tthe\ncat\tNN\tcat\n")
    append = lexsem.JobOptions(append=True)
    lexsem.count([folder, more], folder, contexts=HERE / "contexts.toml", options=append)
    assert rows(folder, "counts") == [("cat", "unmarked_definite", 2)]
