"""A file's first bytes -> its format and layout."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Protocol

from lexsem.batch import TokenBatch
from lexsem.corpus.formats import (
    TAGGED_FORMATS,
    archives,
    conllu,
    csv,
    docx,
    gutenberg,
    headed,
    html,
    jsonl,
    mediawiki,
    nexis,
    parquet,
    pdf,
    slash,
    tei_words,
    text,
    token_table,
    unreadable,
    vertical,
    warc,
    xml,
)
from lexsem.corpus.layout import Encoding, Layout, Reading
from lexsem.corpus.part import SAMPLE_BYTES, Chunk, Document, Part, Sample
from lexsem.corpus.streams import InputFile, find_encoding, open_stream

Piece = Document | Chunk | InputFile | TokenBatch


class Format(Protocol):
    """What each module in `corpus.formats` has."""

    def recognise(self, sample: Sample) -> Layout | None: ...

    def read(self, part: Part) -> Iterator[Piece]: ...


# These are known by their first bytes, whatever --format says.
_BINARY: dict[str, Format] = {
    "parquet": parquet,
    "pdf": pdf,
    "docx": docx,
    "archive": archives,
    "warc": warc,
}
# Formats with a signature come first, then those that must be inferred, and plain text last.
_SIGNED: dict[str, Format] = {
    "mediawiki": mediawiki,
    "jsonl": jsonl,
    "tei-words": tei_words,
    "html": html,
    "xml": xml,
    "gutenberg": gutenberg,
    "nexis": nexis,
}
_INFERRED: dict[str, Format] = {
    "conllu": conllu,
    "token-table": token_table,
    "csv": csv,
    "vertical": vertical,
    "slash": slash,
    **dict.fromkeys(headed.NAMES, headed),
    "text": text,
}
FORMATS = _BINARY | _SIGNED | _INFERRED


def sniff(uri: str, reading: Reading) -> Layout:
    """Recognise what `reading` leaves open, or say why the file cannot be read."""
    return examine(InputFile.at(uri), reading)[1]


def examine(file: InputFile, reading: Reading) -> tuple[Sample, Layout]:
    with open_stream(file, Encoding()) as stream:
        head, is_compressed = stream.read(SAMPLE_BYTES), stream.is_compressed
    sample = Sample(file, reading, head, len(head) < SAMPLE_BYTES)
    if not (layout := _first(sample, _BINARY)):
        encoding = find_encoding(head, reading.encoding or xml.declared_encoding(head))
        if encoding.is_recoded:
            with open_stream(file, encoding) as stream:
                head = stream.read(SAMPLE_BYTES)
        sample = replace(sample, head=head, encoding=encoding)
        unreadable.refuse_binary(sample)
        layout = _text_layout(sample)
    is_seekable = layout.seekable and not (is_compressed or sample.encoding.is_recoded)
    return sample, replace(layout, encoding=sample.encoding, seekable=is_seekable)


def _first(sample: Sample, formats: dict[str, Format]) -> Layout | None:
    modules = dict.fromkeys(formats.values())
    return next(filter(None, (module.recognise(sample) for module in modules)), None)


def _text_layout(sample: Sample) -> Layout:
    name = sample.reading.format
    if not sample.text or sample.text.isspace():
        return Layout("text")
    if not name:
        if sample.reading.columns and (layout := vertical.recognise(sample)):
            return layout
        if layout := _first(sample, _SIGNED):
            return layout
        unreadable.refuse_known(sample)
        return _first(sample, _INFERRED) or Layout("text")
    if layout := FORMATS[name].recognise(sample):
        return layout
    what = "tagged tokens" if name in TAGGED_FORMATS else "text"
    raise sample.refusal(f"found no {what} in the format {name}. Correct or leave out --format.")
