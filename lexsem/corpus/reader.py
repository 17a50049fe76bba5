"""Splits of any format -> token batches, tagged where they need it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import compress
from typing import TYPE_CHECKING, Any

import numpy as np

from lexsem.batch import MAX_SENTENCE_TOKENS, TokenBatch
from lexsem.corpus import language
from lexsem.corpus.chunks import Split
from lexsem.corpus.cleaning import normalised_lines
from lexsem.corpus.documents import Selection
from lexsem.corpus.files import list_sources
from lexsem.corpus.layout import Layout, Reading
from lexsem.corpus.part import TO_THE_END, Chunk, Document, Part
from lexsem.corpus.receipt import Receipt
from lexsem.corpus.sniff import FORMATS, examine
from lexsem.corpus.stored import PartReader
from lexsem.corpus.streams import InputFile
from lexsem.corpus.tagged import TaggedParser
from lexsem.storage import Path

if TYPE_CHECKING:
    from lexsem.tagging.tagger import Tagger

BATCH_BYTES = 4 << 20

_Content = Document | Chunk | TokenBatch


def read_batches(
    paths: Path | Sequence[Path], reading: Reading | None = None, receipt: Receipt | None = None
) -> Iterator[TokenBatch]:
    """A whole corpus in order, in this process."""
    listing, receipt = list_sources(paths), receipt or Receipt()
    for reason, uri in listing.skipped:
        receipt.note(reason, 1, uri.__str__)
    return CorpusReader(reading or Reading()).read(map(Split, listing.sources.values()), receipt)


class CorpusReader:
    """Keeps its vocabularies from one call of `read` to the next.

    Without `with_ids`, batches may lack paragraphs, documents and fields, and files split more
    finely.
    """

    def __init__(self, reading: Reading, with_ids: bool = True, size: int = BATCH_BYTES) -> None:
        self._reading, self._size = reading, size
        self._selection = Selection(reading.where)
        self._with_ids = with_ids or bool(self._selection)
        self._parser = lru_cache(4)(TaggedParser)
        self._stored = PartReader()

    @cached_property
    def _tagger(self) -> "Tagger":
        from lexsem.tagging import load_tagger

        return load_tagger(self._reading.tagger)

    def read(self, splits: Iterable[Split], receipt: Receipt) -> Iterator[TokenBatch]:
        opened: tuple[str, dict[str, str]] | None = None
        for file, pieces in self._groups(splits, receipt):
            opened = opened or (file.name, file.fields)
            batch = self._batch(pieces, opened, receipt)
            if not batch.open_document:
                batch.open_document, batch.open_fields = opened
            batch.document_fields = batch.document_fields or [{} for _ in batch.document_ids]
            opened = batch.open_document, batch.open_fields
            if batch.document_ids:
                opened = batch.document_ids[-1], batch.document_fields[-1]
            if not isinstance(pieces[0], Document):
                batch = self._selection.keep(batch)
            receipt.tokens += len(batch.types)
            receipt.sentences += len(batch.sentences) - 1
            long = int(np.sum(np.diff(batch.sentences) == MAX_SENTENCE_TOKENS))
            reason = f"sentences cut after {MAX_SENTENCE_TOKENS:,} tokens"
            receipt.note(reason, long, f"in or after {file.uri}".__str__)
            yield batch

    def skim(self, split: Split, receipt: Receipt) -> None:
        """Read only for the receipt's checksum."""
        part = self._part(split.file, receipt, split.start, split.end)
        if part.layout.format in ("parquet", "stored"):
            for _ in self._contents(part):
                pass
        else:
            part.skim()

    def _part(self, file: InputFile, receipt: Receipt, start: int, end: int) -> Part:
        sample, layout = examine(file, self._reading)
        end = end if layout.divisible else TO_THE_END
        return Part(sample, layout, receipt, start, end, self._size, self._with_ids)

    def _contents(self, part: Part) -> Iterator[tuple[InputFile, _Content]]:
        file, layout, receipt = part.file, part.layout, part.receipt
        if part.start and not layout.divisible:
            return
        if not part.start and layout.format != "archive":
            name = layout.describe()
            receipt.layouts[name] = receipt.layouts.get(name, 0) + 1
        if layout.format == "stored":
            batch, content = self._stored.read(file.uri, self._with_ids)
            part.cover(0, len(batch.types), True, content)
            yield file, batch
            return
        file_fields, is_kept = file.fields if self._with_ids else {}, True
        for piece in FORMATS[layout.format].read(part):
            if isinstance(piece, InputFile):
                yield from self._contents(self._part(piece, receipt, 0, TO_THE_END))
                continue
            if isinstance(piece, Document):
                if piece.id is not None:
                    is_kept = layout.format == "text" or self._is_wanted(piece, part)
                    if self._with_ids:
                        piece = Document(piece.id, piece.text, file_fields | piece.fields)
                if not is_kept:
                    continue
            yield file, piece

    def _is_wanted(self, document: Document, part: Part) -> bool:
        if self._reading.any_language or not language.is_foreign(document.text):
            return True
        part.set_aside(language.REASON, "" if document.id == part.file.name else str(document.id))
        return False

    def _groups(
        self, splits: Iterable[Split], receipt: Receipt
    ) -> Iterator[tuple[InputFile, list[Any]]]:
        """Pieces of one kind, and the first one's file. Each batch has a fixed cost."""
        held: list[_Content] = []
        first, kind, size = None, None, 0
        for split in splits:
            part = self._part(split.file, receipt, split.start, split.end)
            for file, piece in self._contents(part):
                own_kind, length = _kind_and_size(piece, self._size)
                if first and (size >= self._size or own_kind != kind):
                    yield first, held
                    first, held, size = None, [], 0
                held.append(piece)
                first, kind, size = first or file, own_kind, size + length
        if first:
            yield first, held

    def _batch(
        self, pieces: list[Any], opened: tuple[str, dict[str, str]], receipt: Receipt
    ) -> TokenBatch:
        first = pieces[0]
        if isinstance(first, Document):
            receipt.tagger = self._tagger.identity
            return self._annotate(self._selected(pieces, opened))
        if isinstance(first, Chunk):
            batch = self._parser(first.layout).parse(pieces, receipt, self._with_ids)
        else:
            batch = first
        if self._reading.retag or (isinstance(first, Chunk) and not first.layout.tagset):
            receipt.tagger = self._tagger.identity
            return self._tagger.retag(batch)
        return batch

    def _selected(
        self, documents: list[Document], opened: tuple[str, dict[str, str]]
    ) -> list[Document]:
        """The documents that `where` leaves out lose their text before it is tagged."""
        if not self._selection:
            return documents
        is_named = [document.id is not None for document in documents]
        ids, _, fields = zip(
            *compress(documents, is_named), (opened[0], "", opened[1]), strict=True
        )
        # A document that is open already comes last, at the index -1.
        chosen = self._selection.mask_of(list(ids), list(fields))[np.cumsum(is_named) - 1]
        return [
            document if is_chosen else document._replace(text="")
            for document, is_chosen in zip(documents, chosen, strict=True)
        ]

    def _annotate(self, documents: list[Document]) -> TokenBatch:
        # JSON and file names can hold half a surrogate pair, which is no character.
        texts = [document.text.encode(errors="ignore") for document in documents]
        data, lines = normalised_lines(b"\n".join([*texts, b""]))
        batch = self._tagger.annotate(data, lines)
        starts = np.r_[batch.paragraphs, len(batch.types)]
        batch.paragraphs = starts[:-1][np.diff(starts) > 0]
        if self._with_ids:
            first_lines = np.cumsum([0, *(text.count(b"\n") + 1 for text in texts[:-1])])
            is_named = [document.id is not None for document in documents]
            batch.documents = starts[first_lines[is_named]]
            batch.document_ids = [str(document.id) for document in compress(documents, is_named)]
            batch.document_fields = [document.fields for document in compress(documents, is_named)]
        return batch


def _kind_and_size(piece: _Content, full: int) -> tuple[Layout | None, int]:
    if isinstance(piece, Document):
        return None, len(piece.text) + 64
    if isinstance(piece, Chunk):
        return piece.layout, len(piece.data)
    return Layout("stored"), full
