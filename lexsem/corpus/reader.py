"""Splits of any format -> token batches, tagged where they need it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np

from lexsem.batch import MAX_SENTENCE_TOKENS, TokenBatch
from lexsem.corpus import parquet, raw
from lexsem.corpus.chunks import Chunk, Split, read_chunks
from lexsem.corpus.files import list_sources
from lexsem.corpus.layout import Layout, Reading
from lexsem.corpus.receipt import Receipt
from lexsem.corpus.sniff import sniff
from lexsem.corpus.stored import PartReader
from lexsem.corpus.streams import decode, normalise
from lexsem.corpus.tagged import TaggedParser
from lexsem.errors import LexsemError
from lexsem.storage import Path

BATCH_BYTES = 4 << 20


def read_batches(
    paths: Path | Sequence[Path], reading: Reading | None = None, receipt: Receipt | None = None
) -> Iterator[TokenBatch]:
    """A whole corpus in order, in this process."""
    splits = map(Split, list_sources(paths).sources.values())
    return CorpusReader(reading or Reading()).read(splits, receipt or Receipt())


class CorpusReader:
    """Keeps its vocabularies from one call of `read` to the next.

    Without `with_ids`, batches have no paragraphs or documents, and files split more finely.
    """

    def __init__(self, reading: Reading, with_ids: bool = True, size: int = BATCH_BYTES) -> None:
        self._reading, self._with_ids, self._size = reading, with_ids, size
        self._parser = lru_cache(4)(TaggedParser)
        self._parts = PartReader()

    @cached_property
    def _tagger(self) -> Any:
        from lexsem.tagging import load_tagger

        return load_tagger(self._reading.tagger)

    def read(self, splits: Iterable[Split], receipt: Receipt) -> Iterator[TokenBatch]:
        document = None
        for split, layout, batch in self._batches(splits, receipt):
            if layout.needs_tagger(self._reading):
                receipt.tagger = self._tagger.identity
                if not layout.is_raw:
                    batch = self._retag(batch)
            batch.open_document = batch.open_document or document or split.source.name
            document = (batch.document_ids or [batch.open_document])[-1]
            batch.document_fields = batch.document_fields or [{} for _ in batch.document_ids]
            receipt.tokens += len(batch.types)
            receipt.sentences += len(batch.sentences) - 1
            long = int(np.sum(np.diff(batch.sentences) == MAX_SENTENCE_TOKENS))
            reason = f"sentences cut after {MAX_SENTENCE_TOKENS:,} tokens"
            receipt.note(reason, long, f"in or after {split.source.uri}".__str__)
            yield batch

    def skim(self, split: Split, receipt: Receipt) -> None:
        """Read only for the receipt's checksum."""
        for _ in self._pieces(split, sniff(split.source.uri, self._reading), receipt):
            pass

    def _retag(self, batch: TokenBatch) -> TokenBatch:
        tagged = self._tagger.retag(batch)
        batch.vocabulary, batch.types = tagged.vocabulary, tagged.types
        return batch

    def _batches(
        self, splits: Iterable[Split], receipt: Receipt
    ) -> Iterator[tuple[Split, Layout, TokenBatch]]:
        """Small files are gathered, since each batch has a fixed cost."""
        held: list[tuple[Split, Layout, Any]] = []
        size = 0
        for split in splits:
            layout = sniff(split.source.uri, self._reading)
            if not split.start:
                name = layout.describe()
                receipt.layouts[name] = receipt.layouts.get(name, 0) + 1
            for piece, length in self._pieces(split, layout, receipt):
                if held and (size >= self._size or not layout.joins(held[0][1])):
                    yield self._parse(held, receipt)
                    held, size = [], 0
                held.append((split, layout, piece))
                size += length
        if held:
            yield self._parse(held, receipt)

    def _pieces(self, split: Split, layout: Layout, receipt: Receipt) -> Iterator[tuple[Any, int]]:
        """A stored batch, raw documents or tagged chunks, each with its size."""
        if layout.format == "stored":
            batch, content = self._parts.read(split.source.uri, self._with_ids)
            receipt.cover(split.source.uri, 0, len(batch.types), True, content)
            yield batch, self._size
            return
        if layout.format == "parquet":
            documents = parquet.read_documents(split, self._reading, receipt)
            yield from ((document, sum(map(len, document[1]))) for document in documents)
            return
        for chunk in read_chunks(split, layout, self._size, self._with_ids):
            end = chunk.offset + len(chunk.data)
            receipt.cover(chunk.source.uri, chunk.offset, end, chunk.is_last, chunk.data)
            receipt.note("empty files", not end, partial(str, chunk.source.uri))
            _check_encoding(chunk)
            if layout.is_raw:
                documents = raw.documents_of(chunk, self._reading, receipt)
                yield from ((document, sum(map(len, document[1]))) for document in documents)
            else:
                yield chunk, len(chunk.data)

    def _parse(
        self, held: list[tuple[Split, Layout, Any]], receipt: Receipt
    ) -> tuple[Split, Layout, TokenBatch]:
        (split, layout, first), pieces = held[0], [piece for _, _, piece in held]
        if layout.is_raw:
            return split, layout, self._annotate(pieces)
        if layout.format == "stored":
            return split, layout, first
        return split, layout, self._parser(layout).parse(pieces, receipt, self._with_ids)

    def _annotate(self, documents: list[raw.Document]) -> TokenBatch:
        paragraphs = [normalise(text).encode() for _, texts, _ in documents for text in texts]
        offsets = np.cumsum([0, *map(len, paragraphs)])
        batch = self._tagger.annotate(b"".join(paragraphs), offsets)
        firsts = np.cumsum([0, *(len(texts) for _, texts, _ in documents[:-1])])
        named = [name is not None for name, _, _ in documents]
        batch.documents = np.r_[batch.paragraphs, len(batch.types)][firsts[named]]
        batch.document_ids = [name for name, _, _ in documents if name is not None]
        batch.document_fields = [fields for name, _, fields in documents if name is not None]
        return batch


def _check_encoding(chunk: Chunk) -> None:
    """Only an encoding that the user named can fail."""
    encoding = chunk.layout.encoding
    try:
        if encoding.name and not encoding.is_wide:
            decode(chunk.data, encoding)
    except UnicodeDecodeError as error:
        raise LexsemError(
            f"{chunk.place(error.start)} is not {encoding.name}. Correct or leave out --encoding."
        ) from None
