"""The token batch: the one structure that readers, the tagger and the matcher share."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

TYPE_SCHEMA = pa.schema([(name, pa.large_string()) for name in ("word", "pos", "lemma")])

# Whoever fills a vocabulary starts a new one at these sizes, which bounds a worker's memory.
MAX_TYPES = 1 << 20
MAX_TYPE_BYTES = 64 << 20

# A longer sentence is cut into pieces of this length.
MAX_SENTENCE_TOKENS = 10_000


class Vocabulary:
    """Token types (word, Penn tag, lemma), numbered as they are added.

    It only grows, and many batches share it. A consumer keeps what it worked out per type, and
    looks only at `since(n)` until it meets a batch with another vocabulary. Types may repeat.
    """

    def __init__(self) -> None:
        self._parts: list[pa.RecordBatch] = []
        self._size = 0

    def __len__(self) -> int:
        return self._size

    def extend(self, word: pa.Array, pos: pa.Array, lemma: pa.Array) -> None:
        """Add types. Text is NFC, and nothing is null."""
        self._parts.append(pa.record_batch([word, pos, lemma], schema=TYPE_SCHEMA))
        self._size += len(word)

    def since(self, first: int = 0) -> pa.RecordBatch:
        """The types with ids from `first` on."""
        parts, start = [], self._size
        while start > first:
            parts.append(self._parts.pop())
            start -= len(parts[-1])
        if not parts:
            return pa.RecordBatch.from_pylist([], TYPE_SCHEMA)
        self._parts.append(pa.concat_batches(parts[::-1]) if len(parts) > 1 else parts[0])
        return self._parts[-1].slice(first - start)


def _no_starts() -> np.ndarray:
    return np.empty(0, np.int64)


@dataclass
class TokenBatch:
    """Whole sentences, as ids into a vocabulary.

    Sentence `s` is `types[sentences[s]:sentences[s + 1]]`, and is never empty.
    """

    vocabulary: Vocabulary
    types: np.ndarray  # int32, one per token
    sentences: np.ndarray  # int64 offsets, from 0 to len(types)
    # Token offsets at which paragraphs and documents start, ascending. Tokens before the first
    # document start belong to `open_document`.
    paragraphs: np.ndarray = field(default_factory=_no_starts)
    documents: np.ndarray = field(default_factory=_no_starts)
    document_ids: list[str] = field(default_factory=list)
    open_document: str = ""
    # Parallel to `document_ids`: each document's attributes, other columns or header data.
    document_fields: list[dict[str, str]] = field(default_factory=list)
    open_fields: dict[str, str] = field(default_factory=dict)

    def documents_at(self, tokens: np.ndarray) -> pa.DictionaryArray:
        """The id of the document that each of these token offsets lies in."""
        ids = pa.array([self.open_document, *self.document_ids], pa.string()).dictionary_encode()
        return ids.take(np.searchsorted(self.documents, tokens, "right"))


def is_full(types: int, size: int) -> bool:
    """Whether a vocabulary of this many types and bytes should give way to a new one."""
    return types > MAX_TYPES * 3 // 4 or size > MAX_TYPE_BYTES


def sentence_offsets(breaks: np.ndarray, tokens: int) -> np.ndarray:
    """`TokenBatch.sentences` from token offsets in any order, with long sentences cut."""
    offsets = np.sort(np.r_[0, breaks, tokens].astype(np.int64))
    offsets = offsets[np.r_[True, np.diff(offsets) > 0]]
    long = np.flatnonzero(np.diff(offsets) > MAX_SENTENCE_TOKENS)
    cuts = [np.arange(offsets[s], offsets[s + 1], MAX_SENTENCE_TOKENS)[1:] for s in long]
    return np.sort(np.concatenate([offsets, *cuts])) if cuts else offsets
