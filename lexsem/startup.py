"""Shortcuts for processes that lexsem owns: its commands, and local Spark workers."""

import os
import sys


def prefer_installed_pyspark() -> None:
    """Spark puts zipped sources first on the path, and Python compiles those at every start."""
    home = os.environ.get("SPARK_HOME", "")
    if os.path.isfile(f"{home}/__init__.py") and os.path.dirname(home) in sys.path:
        sys.path[:] = [entry for entry in sys.path if not entry.startswith(f"{home}/")]


def keep_pandas_unloaded() -> None:
    """Arrow loads pandas, for 0.3 s, just to see whether a list is a Series.

    It asks once. Told that there is no pandas, it asks again only when it really needs it.
    """
    if "pandas" not in sys.modules:
        import pyarrow

        sys.meta_path.insert(0, _NoPandas())
        pyarrow.array([0])
        del sys.meta_path[0]


class _NoPandas:
    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)
