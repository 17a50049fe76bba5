"""A corpus's own word vectors: the general word knowledge, moved towards the corpus's usage."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pyarrow as pa

from lexsem.errors import TooLittleData
from lexsem.store import open_run
from lexsem.vectors.building import check_output, make_senses
from lexsem.vectors.collocates import corpus_vectors
from lexsem.vectors.knowledge import load_knowledge
from lexsem.vectors.senses import Senses
from lexsem.vectors.words import WordVectors, translate, unit
from lexsem.wordnet.graph import lemma_key

# Sense vectors take time and space in proportion to this.
DIMENSIONS = 128
# These vectors are already smooth. More steps of AutoExtend blur a word's senses, and gain nothing.
STEPS = 5
MIN_FREQUENCY, MAX_NOUNS = 3, 100_000
# The weight of a noun's usage rises with its frequency, and is half its greatest at HALF_TRUST.
USAGE_WEIGHT, HALF_TRUST = 0.7, 100
_COLLOCATE_DIMENSIONS = 64


def make_corpus_senses(
    tables: str | Path,
    output: str | Path,
    *,
    wordnet_file: str | Path | None = None,
    steps: int = STEPS,
    seed: int = 0,
) -> Senses:
    """Sense vectors for a counted corpus. The time depends on its vocabulary alone."""
    check_output(output)
    run = open_run(tables)
    vectors = adapted_vectors(run.table("nouns"), run.batches("collocates"), seed)
    return make_senses(vectors, output, wordnet_file=wordnet_file, steps=steps)


def adapted_vectors(
    nouns: pa.Table, collocates: Iterable[pa.RecordBatch], seed: int = 0
) -> WordVectors:
    """Vectors for the general vocabulary and for a corpus's nouns and terms, from those tables."""
    knowledge = load_knowledge()
    general = knowledge.table(DIMENSIONS)
    nouns = nouns.sort_by([("freq", "descending"), ("noun", "ascending")])[:MAX_NOUNS]
    nouns = nouns[: np.count_nonzero(nouns["freq"].to_numpy() >= MIN_FREQUENCY)]
    names, freq = nouns["noun"].combine_chunks(), nouns["freq"].to_numpy()
    try:
        usage = corpus_vectors(collocates, names, freq, _COLLOCATE_DIMENSIONS, seed)
    except TooLittleData:  # The corpus has nothing to add.
        return general
    vectors, known = knowledge.lookup(usage.words)
    vectors = unit(vectors[:, :DIMENSIONS]) * np.linalg.norm(vectors, axis=1, keepdims=True)
    trust = (freq / (freq + HALF_TRUST)).astype(np.float32)
    # What the general vector would be, for a word that is used as this one is here.
    as_used = unit(translate(usage.matrix, vectors, trust * known))
    # A guessed vector is short, so the usage of an unlisted word counts for more.
    weights = USAGE_WEIGHT * np.where(known, trust, trust**0.5)[:, None]
    vectors = unit((1 - weights) * vectors + weights * as_used)
    own = {lemma_key(word): at for at, word in enumerate(usage.words) if vectors[at].any()}
    others = [at for at, word in enumerate(general.words) if word not in own]
    return WordVectors(
        [*own, *(general.words[at] for at in others)],
        np.vstack([vectors[list(own.values())], general.matrix[others]]),
    )
