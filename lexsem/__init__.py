"""lexsem turns a corpus into a lexicon of noun classes and word relations."""

__version__ = "0.1.0"
