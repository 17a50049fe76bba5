import os
import shutil
import sys

import pytest

from processes import CHECKOUT, environment, finish, start
from support import write

KERNEL = """from lexsem.kernels import kernel
from lexsem.middle import LIMIT


@kernel
def limit():
    return LIMIT
"""
CALL = "from lexsem.user import limit; print(limit(), sum(limit.stats.cache_hits.values()))"


@pytest.fixture
def package(tmp_path):
    """A kernel whose constant comes from two files away."""
    write(tmp_path / "lexsem/__init__.py", "")
    shutil.copy(CHECKOUT / "lexsem/kernels.py", tmp_path / "lexsem")
    write(tmp_path / "lexsem/user.py", KERNEL)
    write(tmp_path / "lexsem/middle.py", "from lexsem import far\n\nLIMIT = far.SIZE + 1\n")
    write(tmp_path / "lexsem/far.py", "SIZE = 1\n")
    return tmp_path


def call(package, **variables):
    return finish(start(sys.executable, "-Bc", CALL, cwd=package, env=environment(**variables)))


def test_a_cached_kernel_follows_the_constants_of_other_files(package):
    assert [call(package), call(package)] == ["2 0\n", "2 1\n"]
    write(package / "lexsem/far.py", "SIZE = 7\n")
    assert call(package) == "8 0\n"


def test_a_kernel_runs_where_no_cache_can_be_written(package):
    write(package / "lexsem/__pycache__", "")  # Unlike permissions, a file in the way stops root.
    assert call(package, HOME=os.devnull, XDG_CACHE_HOME=os.devnull) == "2 0\n"
