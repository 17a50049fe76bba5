from itertools import pairwise

import numpy as np
import pytest

from lexsem.tagging import load_tagger


@pytest.fixture(scope="session")
def tagger():
    return load_tagger()


@pytest.fixture(scope="session")
def annotate(tagger):
    """Strings, one a paragraph -> a batch."""

    def run(*paragraphs, tagger=tagger):
        encoded = [paragraph.encode() for paragraph in paragraphs]
        return tagger.annotate(b"".join(encoded), np.cumsum([0, *map(len, encoded)]))

    return run


@pytest.fixture(scope="session")
def spell():
    """A batch -> its sentences, each a string of the given columns."""

    def run(batch, columns="word pos lemma"):
        table = batch.vocabulary.since().take(batch.types).select(columns.split())
        tokens = ["/".join(row.values()) for row in table.to_pylist()]
        return [" ".join(tokens[start:end]) for start, end in pairwise(batch.sentences)]

    return run
