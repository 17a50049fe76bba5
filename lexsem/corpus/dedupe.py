"""Finding repeated paragraphs by a hash of their words, and taking them out of a batch."""

import numpy as np

from lexsem.batch import TokenBatch
from lexsem.corpus.documents import batch_of_tokens
from lexsem.interning import Interner, scramble
from lexsem.kernels import kernel


def paragraph_offsets(batch: TokenBatch) -> np.ndarray:
    """From 0 to the batch's end. In a document without paragraph marks, each sentence is one."""
    sentences = batch.sentences[:-1]
    paragraph, document = (
        np.r_[-1, starts][np.searchsorted(starts, sentences, "right")]
        for starts in (batch.paragraphs, batch.documents)
    )
    is_first = (paragraph == sentences) | (paragraph < np.maximum(document, 0))
    return np.r_[sentences[is_first], len(batch.types)]


def paragraph_hashes(batch: TokenBatch) -> np.ndarray:
    words = Interner()
    ids = words.intern_strings(batch.vocabulary.since()["word"])
    return _chain(words.hashes(ids).take(batch.types), paragraph_offsets(batch))


@kernel
def _chain(hashes: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    chained = np.zeros(len(offsets) - 1, np.uint64)
    for paragraph in range(len(chained)):
        for token in range(offsets[paragraph], offsets[paragraph + 1]):
            chained[paragraph] = scramble(chained[paragraph] + hashes[token])
    return chained


def repeats(hashes: np.ndarray, places: np.ndarray) -> np.ndarray:
    """The places whose hash also stands at an earlier place, ascending."""
    order = np.lexsort((places, hashes))
    return np.sort(places[order[1:][hashes[order[1:]] == hashes[order[:-1]]]])


def without_paragraphs(batch: TokenBatch, dropped: np.ndarray) -> TokenBatch:
    offsets = paragraph_offsets(batch)
    is_kept = np.ones(len(offsets) - 1, bool)
    is_kept[dropped] = False
    return batch_of_tokens(batch, np.repeat(is_kept, np.diff(offsets)))
