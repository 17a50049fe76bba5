"""Files -> token batches: formats, splits and tagsets."""

from typing import Any


def __getattr__(name: str) -> Any:
    # Lazy, because the tagger imports `batch` and the reader imports the tagger.
    if name == "read_batches":
        from lexsem.corpus.reader import read_batches

        return read_batches
    raise AttributeError(name)
