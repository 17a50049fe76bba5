"""lexsem turns a corpus into a lexicon of noun classes and word relations."""

import importlib

__version__ = "0.1.0"

# Name -> module. Imported on first use, so that `import lexsem` costs nothing.
_API = {
    "LexsemError": "errors",
    "open_run": "tables",
    "read_table": "tables",
}
__all__ = list(_API)


def __getattr__(name: str) -> object:
    if name not in _API:
        raise AttributeError(f"module 'lexsem' has no attribute {name!r}")
    return getattr(importlib.import_module(f"lexsem.{_API[name]}"), name)
