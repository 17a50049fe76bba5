"""lexsem turns a corpus into a lexicon of noun classes and word relations.

import lexsem

lexsem.run("texts/", "out")
lexsem.read_lexicon("out", noun_class="HUM", top=20).to_pandas()
"""

import importlib
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from lexsem.api import *  # noqa: F403
else:
    # Module -> its public names. They are imported on first use, so `import lexsem` costs nothing.
    _API = {
        "errors": ["LexsemError"],
        "store": ["open_run", "read_table"],
        "corpus.layout": ["Reading"],
        "explore.kwic": ["kwic"],
        "explore.sketch": ["sketch"],
        "lexicon.explain": ["explain"],
        "lexicon.workbook": ["read_lexicon", "export_lexicon"],
        "api": [
            *("run", "tag", "count", "collocates", "features", "read_frame", "write_report"),
            *("evaluate_nouns", "train_nouns", "predict_nouns", "gold_lists"),
            *("train_vectors", "make_senses", "evaluate_relations", "train_relations"),
            *("load_relations", "related", "demo_corpus", "demo_pairs"),
            *("JobOptions", "Launch", "NounSettings", "RelationMethod"),
        ],
    }
    _MODULES = {name: module for module, names in _API.items() for name in names}
    __all__ = list(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'lexsem' has no attribute {name!r}")
        return getattr(importlib.import_module(f"lexsem.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
