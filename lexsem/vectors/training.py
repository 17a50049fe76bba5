"""Train word2vec vectors on the lemmas of a corpus."""

import os
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from tqdm import tqdm

from lexsem.batch import TokenBatch
from lexsem.errors import TooLittleData
from lexsem.vectors.words import WordVectors

MIN_COUNT = 3
MAX_VOCABULARY = 500_000
# Training reads about this many tokens, if that takes between 1 and 15 passes.
_TOKENS_TO_READ = 250_000_000
_SMALL, _LARGE = 2_000_000, 100_000_000


def train_vectors(
    inputs: Sequence[str | Path], *, dimensions: int | None = None, seed: int = 0
) -> WordVectors:
    """CBOW vectors, as in the paper, for any corpus that `lexsem count` reads.

    They have 100 dimensions, or 300 from 100 million tokens on. The lemmas pass through a
    temporary text file, from which gensim trains on every core.
    """
    from gensim.models import Word2Vec
    from gensim.models.callbacks import CallbackAny2Vec

    from lexsem.corpus.reader import read_batches

    with tempfile.TemporaryDirectory(prefix="lexsem-") as scratch:
        text = f"{scratch}/lemmas.txt"
        with open(text, "wb") as file:
            tokens = write_lemmas(read_batches([str(path) for path in inputs]), file)
        model = Word2Vec(
            vector_size=dimensions or (300 if tokens >= _LARGE else 100),
            min_count=MIN_COUNT,
            max_final_vocab=MAX_VOCABULARY,
            sample=1e-4,
            alpha=0.05,
            seed=seed,
            epochs=int(np.clip(_TOKENS_TO_READ // max(tokens, 1), 1, 15)),
            # Only one thread gives the same vectors each time.
            workers=1 if tokens < _SMALL else os.cpu_count(),
        )
        model.build_vocab(corpus_file=text)
        if len(model.wv) < 2:
            raise TooLittleData(
                f"The corpus is too small to train vectors on: {tokens:,} words. Give --vectors."
            )
        with tqdm(desc="word2vec", total=model.epochs, unit=" passes", disable=None) as progress:
            counter = CallbackAny2Vec()
            counter.on_epoch_end = lambda model: progress.update()
            model.train(
                corpus_file=text, total_words=tokens, epochs=model.epochs, callbacks=[counter]
            )
    # Vectors from little text all point one way, which leaves every cosine near 1.
    return WordVectors(model.wv.index_to_key, model.wv.vectors - model.wv.vectors.mean(axis=0))


def write_lemmas(batches: Iterable[TokenBatch], file: BinaryIO) -> int:
    """Write a sentence a line, in lower case and without punctuation. Returns the word count."""
    vocabulary, written = None, 0
    for batch in tqdm(batches, "Reading the corpus", unit=" batches", delay=2, disable=None):
        if batch.vocabulary is not vocabulary:
            vocabulary = batch.vocabulary
            lemmas, is_word = pa.array([], pa.large_string()), np.empty(0, bool)
        new = pc.utf8_lower(vocabulary.since(len(lemmas))["lemma"])
        has_letter = pc.match_substring_regex(new, r"\pL").to_numpy(zero_copy_only=False)
        is_word = np.concatenate([is_word, has_letter])
        lemmas = pa.concat_arrays([lemmas, pc.replace_substring_regex(new, r"[\s\pZ]", "_")])
        kept = is_word[batch.types]
        starts = np.concatenate([[0], np.cumsum(kept)])[batch.sentences]
        sentences = pa.LargeListArray.from_arrays(starts, lemmas.take(batch.types[kept]))
        lines = pc.binary_join(sentences, pa.scalar(" ", pa.large_string())).to_pylist()
        file.write("".join(f"{line}\n" for line in lines).encode())
        written += int(starts[-1])
    return written
