"""Shortcuts for processes that lexsem owns: its commands, and local Spark workers."""

import atexit
import gc
import os
import sys

_is_ours = False


def prefer_installed_pyspark() -> None:
    """Spark puts zipped sources first on the path, and Python compiles those at every start."""
    home = os.environ.get("SPARK_HOME", "")
    if os.path.isfile(f"{home}/__init__.py") and os.path.dirname(home) in sys.path:
        sys.path[:] = [entry for entry in sys.path if not entry.startswith(f"{home}/")]


def own_process() -> None:
    """Spare a short process work that it does not need."""
    global _is_ours
    _is_ours = True
    # Imports and the exit would spend 0.25 s looking for garbage.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    if "pandas" not in sys.modules:
        import pyarrow

        # Arrow loads pandas, for 0.3 s, just to see whether a list is a Series. Told once that
        # there is none, it asks again only when it really needs it.
        with _Hidden("pandas"):
            pyarrow.array([0])


def prepare_numba() -> None:
    """Numba loads SciPy's linear algebra, for 0.2 s, just to choose how it would convolve."""
    if _is_ours and "scipy.linalg" not in sys.modules:
        with _Hidden("scipy.linalg"):
            import numba.np.arraymath  # noqa: F401


class _Hidden:
    """Within this block, importing the module fails."""

    def __init__(self, module: str) -> None:
        self._module = module

    def __enter__(self) -> None:
        sys.meta_path.insert(0, self)

    def __exit__(self, *_: object) -> None:
        sys.meta_path.remove(self)

    def find_spec(self, name: str, *_: object) -> None:
        if name == self._module:
            raise ModuleNotFoundError(name)
