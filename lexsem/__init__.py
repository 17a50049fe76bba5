"""lexsem turns a corpus into a lexicon of noun classes and word relations.

import lexsem

lexsem.run("texts/", "out")
lexsem.read_lexicon("out", noun_class="HUM", top=20).to_pandas()
"""

import ast
import importlib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

__version__ = "0.2.0"

if TYPE_CHECKING:
    from lexsem.api import *  # noqa: F403
else:

    @cache
    def _origins() -> dict[str, tuple[str, str]]:
        """Each name of `api.py`, with its module and its name there."""
        statements = ast.parse(Path(__file__).with_name("api.py").read_bytes()).body
        imports = [each for each in statements if isinstance(each, ast.ImportFrom)]
        return {n.asname or n.name: (each.module, n.name) for each in imports for n in each.names}

    def __getattr__(name: str) -> object:
        if name == "__all__":
            return sorted(_origins())
        if name not in _origins():
            raise AttributeError(f"module 'lexsem' has no attribute {name!r}")
        module, original = _origins()[name]
        return getattr(importlib.import_module(module), original)

    def __dir__() -> list[str]:
        return [*globals(), *_origins()]
