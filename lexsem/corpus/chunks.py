"""A byte range of a file -> chunks that hold whole sentences or paragraphs.

A split starts at the first cut at or after its start, and ends at the first cut at or after its
end. Neighbours find the same cut, so every byte is read by exactly one of them.
"""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

from lexsem.corpus.files import Source
from lexsem.corpus.part import TO_THE_END, BlockReader, Chunk, Part
from lexsem.corpus.streams import InputFile, Stream, decode, open_stream, place
from lexsem.errors import LexsemError

# A longer stretch without a boundary is cut at a line end, or raw text at a space.
MAX_RECORD_BYTES = 16 << 20
BLANK_LINE = rb"\n[ \t\r]*\n"
_LOOKAHEAD = 1 << 16


class Split(NamedTuple):
    source: Source
    start: int = 0  # Offsets into the decompressed stream.
    end: int = TO_THE_END

    @property
    def file(self) -> InputFile:
        return InputFile.at(self.source.uri, self.source.name, self.source.size)


class Cuts(NamedTuple):
    """Each pattern starts with a line feed, looks at one line, and ends where the cut is."""

    chunk: bytes
    split: bytes
    is_prose: bool = False  # A line that is too long may be cut at a space, or anywhere.
    limit: int | None = None  # In place of MAX_RECORD_BYTES.


class _Window:
    """The unread part of a stream. It keeps the byte before, where a pattern may start."""

    def __init__(self, stream: Stream | BlockReader, start: int = 0, before: bytes = b"\0") -> None:
        self.stream, self.offset, self.ended = stream, start, False
        self.data = bytearray(before)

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


def read_chunks(part: Part, cuts: Cuts) -> Iterator[Chunk]:
    """The part's share of its file, which the receipt records."""
    for chunk in _chunks_of_file(part, cuts):
        part.cover(chunk.offset, chunk.offset + len(chunk.data), chunk.is_last, chunk.data)
        part.set_aside("empty files", count=not (chunk.offset or chunk.data))
        _check_encoding(chunk)
        yield chunk


def _chunks_of_file(part: Part, cuts: Cuts) -> Iterator[Chunk]:
    head = part.sample.head
    is_all = not part.start and part.end == TO_THE_END and not part.layout.encoding.is_recoded
    if (
        is_all
        and part.sample.is_whole
        and len(head) <= min(part.chunk_bytes, MAX_RECORD_BYTES // 2)
    ):
        yield Chunk(part.file, part.layout, 0, head, True)
        return
    with open_stream(part.file, part.layout.encoding) as stream:
        window = _Window(stream, part.start, stream.skip(part.start - 1) if part.start else b"\0")
        if not part.start or _skip_to_cut(window, re.compile(cuts.split), part.end):
            yield from _chunks(window, part, cuts)


def cut_into_chunks(lines: Iterator[bytes], part: Part, cuts: Cuts) -> Iterator[Chunk]:
    """Lines that were made from the whole of a file of another format."""
    for chunk in _chunks(_Window(BlockReader(lines)), part, cuts):
        yield chunk._replace(is_converted=True)


def _chunks(window: _Window, part: Part, cuts: Cuts) -> Iterator[Chunk]:
    while True:
        length, is_final = _next_cut(window, part, cuts)
        offset, data = window.offset, window.take(length)
        is_last = window.ended and not len(window)
        yield Chunk(part.file, part.layout, offset, data, is_last)
        if is_final or is_last:
            return


def _check_encoding(chunk: Chunk) -> None:
    """Only an encoding that was named can fail."""
    encoding = chunk.layout.encoding
    try:
        if encoding.name and not encoding.is_wide:
            decode(chunk.data, encoding)
    except UnicodeDecodeError as error:
        raise LexsemError(
            f"{chunk.place(error.start)} is not {encoding.name}. Correct or leave out --encoding."
        ) from None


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


def _next_cut(window: _Window, part: Part, cuts: Cuts) -> tuple[int, bool]:
    """The length of the next chunk, and whether it ends the split."""
    inner, outer, size = re.compile(cuts.chunk), re.compile(cuts.split), part.chunk_bytes
    # The tagger needs more memory a byte.
    limit = cuts.limit or MAX_RECORD_BYTES // (2 if cuts.is_prose else 1)
    ahead = max(part.end - window.offset, 0)
    reach = min(size, ahead) + _LOOKAHEAD if ahead else size + _LOOKAHEAD
    while True:
        window.fill(reach)
        final, length = window.find(outer, ahead), window.find(inner, size)
        if final is not None and final <= min(length or limit, limit):
            return final, True
        if length is not None and length <= limit:
            return length, False
        if len(window) > limit:
            return _forced_cut(window, limit, part, cuts), False
        if window.ended:
            return len(window), True
        reach *= 2


def _forced_cut(window: _Window, limit: int, part: Part, cuts: Cuts) -> int:
    # Measured from the start of the long record, so that it does not depend on chunk sizes.
    earlier = [found.end() - 1 for found in re.compile(cuts.chunk).finditer(window.data, 0, limit)]
    if earlier and earlier[-1]:
        return earlier[-1]
    for separator in (b"\n", b" ") if cuts.is_prose or part.layout.format == "slash" else (b"\n",):
        if (length := window.data.rfind(separator, 1, limit)) > 0:
            return length
    if cuts.is_prose:
        decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        decoder.decode(bytes(window.data[limit - 3 : limit + 1]))
        return limit - len(decoder.getstate()[0])  # Keep the last character whole.
    where = place(part.file, part.layout.encoding, window.offset)
    raise LexsemError(f"{where} is longer than {limit >> 20} MB. Check --format, or split it.")
