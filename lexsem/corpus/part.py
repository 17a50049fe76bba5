"""What a format's module is given, and what it gives back."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from lexsem.corpus.layout import Encoding, Layout, Reading
from lexsem.corpus.receipt import Receipt
from lexsem.corpus.streams import InputFile, decode, open_stream, place
from lexsem.errors import LexsemError

TO_THE_END = sys.maxsize
SAMPLE_BYTES = 1 << 17
SAMPLE_LINES = 3000
BLOCK_BYTES = 1 << 18
MAX_DOCUMENT_BYTES = 64 << 20  # For what must be held whole: a record, a row or a web page.

_SLASHED_NOUN = re.compile(r"\w[/_|](?:NN|nn)[SPsp12]*\s")

Blocks = Iterator[tuple[int, bytes]]  # Each with its offset in the decompressed file.


@dataclass
class Sample:
    """The start of a file, from which its format is recognised."""

    file: InputFile
    reading: Reading
    head: bytes
    is_whole: bool
    encoding: Encoding = Encoding()

    @cached_property
    def text(self) -> str:
        return decode(self.head, self.encoding, "replace").replace("\ufeff", "")

    @cached_property
    def lines(self) -> list[str]:
        """Whole lines only, unless the first is longer than the sample."""
        lines = self.text.replace("\r", "").split("\n", SAMPLE_LINES)
        if len(lines) > SAMPLE_LINES or (not self.is_whole and len(lines) > 1):
            lines.pop()
        return lines

    @cached_property
    def has_tagged_lines(self) -> bool:
        """Whether what lies between the markup is tokens, as in a vertical file named .xml."""
        lines = [line for line in map(str.strip, self.lines[:300]) if line and line[0] != "<"]
        tokens = sum(("\t" in line or " " not in line) and "</" not in line for line in lines)
        has_slashes = len(_SLASHED_NOUN.findall(self.text[:4000])) > 1
        return has_slashes or tokens > max(0.8 * len(lines), 0.3 * min(len(self.lines), 300))

    def refusal(self, cause: str) -> LexsemError:
        return LexsemError(f"{self.file.uri}: {cause}")


class Document(NamedTuple):
    """Raw text, a paragraph a line. Without an id, it continues the document before it."""

    id: str | None
    text: str
    fields: dict[str, str]


class Chunk(NamedTuple):
    """Whole sentences or paragraphs of a file."""

    file: InputFile
    layout: Layout
    offset: int
    data: bytes
    is_last: bool
    is_converted: bool = False  # Its lines were made from another format, and are not the file's.

    def place(self, at: int) -> str:
        if self.is_converted:
            return self.file.uri
        return place(self.file, self.layout.encoding, self.offset + at)


@dataclass
class Part:
    """The stretch of one file that a task reads."""

    sample: Sample
    layout: Layout
    receipt: Receipt
    start: int  # Offsets into the decompressed file.
    end: int
    chunk_bytes: int
    with_ids: bool

    @property
    def file(self) -> InputFile:
        return self.sample.file

    @property
    def reading(self) -> Reading:
        return self.sample.reading

    def holds(self, offset: int) -> bool:
        return self.start <= offset < self.end

    def set_aside(self, reason: str, what: str = "", count: int = 1) -> None:
        self.receipt.note(reason, count, lambda: self.file.uri + (what and f": {what}"))

    def cover(self, start: int, end: int, is_last: bool, content: bytes) -> None:
        """Record that these bytes were read. An archive answers for its members."""
        if not self.file.is_member:
            self.receipt.cover(self.file.uri, start, end, is_last, content)

    @contextmanager
    def blocks(self) -> Iterator[Blocks]:
        """The file from its first byte, in blocks that are the same for every part."""
        with open_stream(self.file, self.layout.encoding) as stream:
            blocks = self._covered(0, iter(lambda: stream.read(BLOCK_BYTES), b""))
            yield blocks
            self._finish(blocks)

    def skim(self) -> None:
        """Read the part's bytes only for the receipt."""
        if self.file.is_member:
            return
        with open_stream(self.file, self.layout.encoding) as stream:
            first = min(self.start, self.file.size) if self.layout.seekable else 0
            stream.skip(first)
            self._finish(self._covered(first, iter(lambda: stream.read(BLOCK_BYTES), b"")))

    def _finish(self, blocks: Blocks) -> None:
        for offset, block in blocks:
            if offset + len(block) >= self.end:
                break

    def _covered(self, offset: int, blocks: Iterator[bytes]) -> Blocks:
        for block in blocks:
            start, end = max(offset, self.start), min(offset + len(block), self.end)
            if start < end:
                self.cover(start, end, False, block[start - offset : end - offset])
            yield offset, block
            offset += len(block)
        if self.holds(offset):
            self.cover(offset, offset, True, b"")

    def ending_in(self, mark: bytes, blocks: Blocks) -> Blocks:
        """The same bytes, cut after `mark`. Each piece has the offset of its last block."""
        held, offset = bytearray(), 0
        for offset, block in blocks:
            held += block
            if (cut := held.rfind(mark, max(0, len(held) - len(block) - len(mark)))) >= 0:
                yield offset, bytes(held[: cut + len(mark)])
                del held[: cut + len(mark)]
            elif len(held) > MAX_DOCUMENT_BYTES:
                raise self.too_long(f"a stretch without {mark.decode()!r}")
        if held:
            yield offset, bytes(held)

    def decoded(self, data: bytes) -> str:
        """Only an encoding that was named can fail."""
        try:
            return decode(data, self.layout.encoding).removeprefix("\ufeff")
        except UnicodeDecodeError as error:
            raise self.sample.refusal(
                f"{data[max(0, error.start - 20) : error.end]!r} is not"
                f" {self.layout.encoding.name}. Name the right encoding with --encoding."
            ) from None

    def whole(self) -> bytes:
        data = bytearray()
        with self.blocks() as blocks:
            for _, block in blocks:
                data += block
                if len(data) > MAX_DOCUMENT_BYTES:
                    raise self.too_long("it")
        return bytes(data)

    def too_long(self, what: str) -> LexsemError:
        limit = MAX_DOCUMENT_BYTES >> 20
        return self.sample.refusal(f"{what} is longer than {limit} MB. Split it, or leave it out.")


class BlockReader:
    """Blocks as a file object, for libraries that read one."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks, self._held, self._offset = blocks, bytearray(), 0

    def read(self, size: int) -> bytes:
        while len(self._held) < size and (block := next(self._blocks, None)) is not None:
            self._held += block
        taken = bytes(memoryview(self._held)[:size])
        del self._held[:size]
        self._offset += len(taken)
        return taken

    def tell(self) -> int:
        return self._offset
