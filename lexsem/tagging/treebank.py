"""Train a tagger on a user's treebank, and score a tagger on one.

train_tagger(read_batches("train.conllu"), "my-tagger")
accuracy(load_tagger("my-tagger"), read_batches("test.conllu"))
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.batch import TokenBatch
from lexsem.errors import LexsemError
from lexsem.tagging.model import MAX_TAGS, Model
from lexsem.tagging.tagger import Tagger
from lexsem.tagging.training import STEP_TOKENS, Examples, Knowledge, train

MAX_TREEBANK_TOKENS = 20_000_000
PASSES = 8
MIN_STEPS = 300  # A small treebank is read more often.


def train_tagger(treebank: Iterable[TokenBatch], output: Path | str) -> dict[str, Any]:
    """Write a model for `load_tagger` to the folder `output`. Returns what it was trained on.

    The tags come from the treebank alone. The packaged model lends what it knows of words.
    """
    Model.check_writable(output)
    examples = _examples(treebank)
    tokens, sentences = len(examples.words), len(examples.sentences) - 1
    packaged = Model.load()
    vectors = packaged.embeddings[:-1].astype(np.float32)
    passes = max(PASSES, MIN_STEPS * STEP_TOKENS // tokens)
    order = [np.arange(sentences)] * passes
    model = train(examples, Knowledge(packaged.keys, vectors / (2 * vectors.std())), order)
    about = {"tokens": tokens, "sentences": sentences}
    model.save(output, about | {"made_by": "lexsem train-tagger"})
    return about | {"tags": model.tags}


def accuracy(tagger: Tagger, treebank: Iterable[TokenBatch]) -> float:
    """The share of the treebank's tokens that get its tag, given its tokens and sentences."""
    right = total = 0
    for batch in treebank:
        gold, guessed = _column(batch, "pos"), _column(tagger.retag(batch), "pos")
        right += pc.equal(gold, guessed).true_count
        total += len(gold)
    if not total:
        raise LexsemError("The treebank to test on has no tokens. Give a tagged file.")
    return right / total


def _column(batch: TokenBatch, name: str) -> pa.Array:
    return batch.vocabulary.since()[name].take(batch.types)


def _examples(treebank: Iterable[TokenBatch]) -> Examples:
    words, tags, lengths, tokens = [], [], [np.zeros(1, np.int64)], 0
    for batch in treebank:
        tokens += len(batch.types)
        if tokens > MAX_TREEBANK_TOKENS:
            raise LexsemError(
                f"The treebank has over {MAX_TREEBANK_TOKENS:,} tokens. Train on a part of it."
            )
        words.append(_column(batch, "word"))
        tags.append(_column(batch, "pos"))
        lengths.append(np.diff(batch.sentences))
    if not tokens:
        raise LexsemError("The treebank has no tokens. Give a tagged file.")
    column = pa.concat_arrays(tags)
    names = sorted(column.unique().to_pylist())
    if len(names) > MAX_TAGS:
        raise LexsemError(f"The treebank has {len(names)} tags. Merge them to {MAX_TAGS} or fewer.")
    indexes = pc.index_in(column, pa.array(names, column.type)).to_numpy()[:, None]
    sentences = np.cumsum(np.concatenate(lengths))
    shares = np.ones(indexes.shape, np.float32)
    return Examples(pa.concat_arrays(words), sentences, names, indexes, shares)
