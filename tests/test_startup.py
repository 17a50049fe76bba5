import sys

from processes import finish, start

SCRIPT = """
import sys
from lexsem import startup
startup.own_process()
import numba, numpy, pyarrow
from lexsem.interning import Interner
ids = Interner().intern_strings(pyarrow.array(["a", "b", "a"]))
print("pandas" in sys.modules, "scipy.linalg" in sys.modules)
print(pyarrow.table({"id": ids}).to_pandas()["id"].tolist())
print(numba.njit(lambda a: a @ a)(numpy.ones(3)))
"""


def test_libraries_kept_from_the_start_still_load_when_needed():
    assert finish(start(sys.executable, "-c", SCRIPT)) == "False False\n[0, 1, 0]\n3.0\n"
