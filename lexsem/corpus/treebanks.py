"""Training a tagger on the tagged files that a user names."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from lexsem import storage
from lexsem.batch import TokenBatch
from lexsem.corpus.files import list_sources
from lexsem.corpus.layout import Reading
from lexsem.corpus.reader import read_batches
from lexsem.corpus.receipt import Receipt
from lexsem.errors import LexsemError
from lexsem.tagging import load_tagger, treebank

Paths = storage.Path | Sequence[storage.Path]


def train_tagger(
    inputs: Paths, output: storage.Path, test: Paths = (), reading: Reading | None = None
) -> dict[str, Any]:
    """Write a model for `--tagger` to the folder `output`, and say what it was trained on.

    With `test`, the result also has its `accuracy` and the `packaged_accuracy` on those files.
    """
    held_out = list(_tagged_batches(test, reading)) if test else []
    packaged = treebank.accuracy(load_tagger(), held_out) if test else None
    summary = treebank.train_tagger(_tagged_batches(inputs, reading), Path(output))
    if test:
        accuracy = treebank.accuracy(load_tagger(Path(output)), held_out)
        summary |= {"accuracy": accuracy, "packaged_accuracy": packaged}
    return summary


def _tagged_batches(paths: Paths, reading: Reading | None) -> Iterator[TokenBatch]:
    """Refuses untagged files, which the reader tags with the packaged model."""
    for uri in list_sources(paths).sources:
        receipt = Receipt()
        for batch in read_batches(uri, reading, receipt):
            if receipt.tagger and len(batch.types):
                raise LexsemError(
                    f"{uri} has no tags. Give CoNLL-U, a vertical file or word/TAG text."
                )
            yield batch
