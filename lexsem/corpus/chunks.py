"""A byte range of a file -> chunks that hold whole sentences or paragraphs.

A split starts at the first cut at or after its start, and ends at the first cut at or after its
end. Neighbours find the same cut, so every byte is read by exactly one of them.
"""

import codecs
import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from lexsem.corpus import markup
from lexsem.corpus.files import Source
from lexsem.corpus.layout import Layout
from lexsem.corpus.streams import Stream, open_stream, place
from lexsem.errors import LexsemError

# A longer stretch without a boundary is cut at a line end, or raw text at a space.
MAX_RECORD_BYTES = 16 << 20
MAX_JSON_LINE_BYTES = 64 << 20
TO_THE_END = sys.maxsize
_LOOKAHEAD = 1 << 16
_PROSE = ("text", "wikiextractor", "ukwac-text")

# Each pattern starts with a line feed, looks at one line, and ends where the cut is.
_BLANK_LINE = rb"\n[ \t\r]*\n"
_RAW_CUTS = {
    "wikiextractor": rb"\n(?=<doc )",
    "ukwac-text": rb"\n(?=CURRENT URL )",
    "mediawiki": rb"\n(?=[ \t]*<page>)",
    "jsonl": rb"\n",
}


class Split(NamedTuple):
    source: Source
    start: int = 0  # Offsets into the decompressed stream.
    end: int = TO_THE_END


class Chunk(NamedTuple):
    source: Source
    layout: Layout
    offset: int
    data: bytes
    is_last: bool

    def place(self, at: int) -> str:
        return place(self.source.uri, self.layout.encoding, self.offset + at)


def cut_patterns(layout: Layout, whole_documents: bool) -> tuple[bytes, bytes]:
    """Where a chunk may end, and where a split may."""
    if layout.is_raw:
        between = _BLANK_LINE if layout.wrapped else rb"\n"
        return (_RAW_CUTS.get(layout.format, between),) * 2
    if layout.format == "conllu":
        sentence, paragraph, document = _BLANK_LINE, rb"\n(?=# new(par|doc))", rb"\n(?=# newdoc)"
    else:
        sentence = _sentence_cut(layout)
        paragraph = rb"\n(?=%b)" % markup.opening(markup.PARAGRAPH_NAMES + markup.DOCUMENT_NAMES)
        document = rb"\n(?=%b)" % markup.opening(markup.DOCUMENT_NAMES)
    if not whole_documents:
        return sentence, sentence
    inner = paragraph if "paragraph" in layout.markup else sentence
    return inner, document if "document" in layout.markup else inner


def _sentence_cut(layout: Layout) -> bytes:
    if layout.sentences == "markup":
        return rb"\n(?=%b)" % markup.opening(markup.SENTENCE_NAMES)
    if layout.format == "slash":
        return rb"\n" if layout.sentences == "blank lines" else rb"\n[^\n]* [.!?][/_]\S+ *\r?\n"
    if layout.sentences == "blank lines":
        return _BLANK_LINE
    skipped = rb"[^\t\n ]*[\t ]+" * layout.columns.index("word")
    return rb"\n%b[.!?](?:[\t ][^\n]*)?\r?\n" % skipped


class _Window:
    """The unread part of a stream. It keeps the byte before, where a pattern may start."""

    def __init__(self, stream: Stream, start: int) -> None:
        self.stream, self.offset, self.ended = stream, start, False
        self.data = bytearray(stream.skip(start - 1) if start else b"\0")

    def fill(self, size: int) -> None:
        while not self.ended and len(self.data) <= size:
            more = self.stream.read(max(size + 1 - len(self.data), _LOOKAHEAD))
            self.data += more
            self.ended = not more

    def find(self, cut: re.Pattern[bytes], first: int) -> int | None:
        """The length up to the first cut whose line starts `first` or more bytes ahead."""
        found = cut.search(self.data, first) if first < len(self.data) else None
        return found.end() - 1 if found else None

    def take(self, size: int) -> bytes:
        taken = bytes(memoryview(self.data)[1 : size + 1])
        del self.data[:size]
        self.offset += size
        return taken

    def __len__(self) -> int:
        return max(len(self.data) - 1, 0)


def read_chunks(
    split: Split, layout: Layout, size: int, whole_documents: bool = False
) -> Iterator[Chunk]:
    """Chunks of about `size` bytes. With `whole_documents`, no document lies in two splits."""
    inner, outer = map(re.compile, cut_patterns(layout, whole_documents))
    with open_stream(split.source.uri, layout.encoding) as stream:
        window = _Window(stream, split.start)
        if split.start and not _skip_to_cut(window, outer, split.end):
            return
        while True:
            length, is_final = _next_cut(window, inner, outer, size, split.end, layout)
            offset, data = window.offset, window.take(length)
            is_last = window.ended and not len(window)
            yield Chunk(split.source, layout, offset, data, is_last)
            if is_final or is_last:
                return


def _skip_to_cut(window: _Window, cut: re.Pattern[bytes], end: int) -> bool:
    """Move to the split's first cut. False if that belongs to a later split."""
    while window.offset < end:
        window.fill(len(window) + _LOOKAHEAD)
        if found := cut.search(window.data):
            is_ours = window.offset + found.start() < end
            window.take(found.end() - 1)
            return is_ours
        if window.ended:
            break
        # A match may yet start at the last line feed.
        last = window.data.rfind(b"\n")
        window.take(last if last >= 0 and len(window) < MAX_RECORD_BYTES else len(window))
    return False


def _next_cut(
    window: _Window,
    inner: re.Pattern[bytes],
    outer: re.Pattern[bytes],
    size: int,
    end: int,
    layout: Layout,
) -> tuple[int, bool]:
    """The length of the next chunk, and whether it ends the split."""
    limit = MAX_JSON_LINE_BYTES if layout.format == "jsonl" else MAX_RECORD_BYTES
    limit //= 2 if layout.format in _PROSE else 1  # The tagger needs more memory a byte.
    ahead = max(end - window.offset, 0)
    reach = min(size, ahead) + _LOOKAHEAD if ahead else size + _LOOKAHEAD
    while True:
        window.fill(reach)
        final, length = window.find(outer, ahead), window.find(inner, size)
        if final is not None and final <= min(length or limit, limit):
            return final, True
        if length is not None and length <= limit:
            return length, False
        if len(window) > limit:
            return _forced_cut(window, inner, limit, layout), False
        if window.ended:
            return len(window), True
        reach *= 2


def _forced_cut(window: _Window, cut: re.Pattern[bytes], limit: int, layout: Layout) -> int:
    # Measured from the start of the long record, so that it does not depend on chunk sizes.
    earlier = [found.end() - 1 for found in cut.finditer(window.data, 0, limit)]
    if earlier and earlier[-1]:
        return earlier[-1]
    for separator in (b"\n", b" ") if layout.format in (*_PROSE, "slash") else (b"\n",):
        if (length := window.data.rfind(separator, 1, limit)) > 0:
            return length
    if layout.format in _PROSE:
        decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        decoder.decode(bytes(window.data[limit - 3 : limit + 1]))
        return limit - len(decoder.getstate()[0])  # Keep the last character whole.
    where = place(window.stream.uri, layout.encoding, window.offset)
    raise LexsemError(f"{where} is longer than {limit >> 20} MB. Check --format, or split it.")
