from types import SimpleNamespace

import pytest

from lexsem.spark.session import DELTA_PACKAGE

from processes import BIN, finish, lexsem, start
from support import all_rows, random_sentences, vertical, write


@pytest.fixture(scope="session")
def corpora(tmp_path_factory):
    """Two corpora, with the rows that an undisturbed local run gives for each."""
    folder, found = tmp_path_factory.mktemp("corpora"), {}
    for seed, name in enumerate(("old", "new")):
        rare = [[(f"{name}{n}", "NN", f"{name}{n}")] for n in range(3000 + seed)]
        path = write(folder / f"{name}.vert", vertical(random_sentences(seed, 20_000) + rare))
        finish(lexsem("count", "--input", path, "--output", folder / name))
        found[name] = SimpleNamespace(path=path, tables=folder / name, rows=all_rows(folder / name))
    return SimpleNamespace(**found)


@pytest.fixture(scope="session")
def maven(tmp_path_factory):
    """Fetch a package's jars, or skip the test."""
    script = write(tmp_path_factory.mktemp("maven") / "nothing.py", "")

    def fetch(package=DELTA_PACKAGE):
        job = start(BIN / "spark-submit", "--packages", package, script)
        job.communicate()
        if job.returncode:
            pytest.skip(f"Maven does not serve {package} here")

    return fetch
