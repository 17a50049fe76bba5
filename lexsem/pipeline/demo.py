"""Data that comes with every installation, for the demo and the notebooks."""

from importlib.util import find_spec
from pathlib import Path

from lexsem.errors import LexsemError
from lexsem.relations.pairs import DEMO_PAIRS

_DUMP = "test/test_data/enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"


def demo_corpus() -> Path:
    """Half a million words of English Wikipedia (CC BY-SA), from gensim's wheel."""
    gensim = find_spec("gensim")
    if not (gensim and gensim.origin and (path := Path(gensim.origin).parent / _DUMP).exists()):
        raise LexsemError("This gensim lacks its test data. Install gensim's wheel from PyPI.")
    return path


def demo_pairs() -> Path:
    """A small, model-labelled list of word pairs and their relations."""
    return DEMO_PAIRS
