"""A file's bytes, decompressed, and bytes as text."""

import codecs
import io
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from xopen import xopen

from lexsem import storage
from lexsem.corpus.layout import Encoding
from lexsem.errors import LexsemError

_SKIP_BYTES = 4 << 20


class Stream:
    """Reads bytes in which a line ends in LF, whatever the compression and encoding."""

    def __init__(self, uri: str, file: io.BufferedReader, encoding: Encoding) -> None:
        self.uri, self.file = uri, file
        self._content: Any = xopen(file, "rb", threads=0)
        self.is_compressed = self._content is not file
        self._recode_to = None
        if encoding.is_recoded:
            # Latin-1 passes any byte through.
            source = encoding.name if encoding.is_wide else "latin-1"
            self._recode_to = "utf-8" if encoding.is_wide else "latin-1"
            self._content = io.TextIOWrapper(self._content, source)

    def read(self, size: int) -> bytes:
        """Up to `size` bytes or characters. Fewer means that the file has ended."""
        try:
            data = self._content.read(size)
        except Exception as error:  # Each decompressor has exceptions of its own.
            raise LexsemError(
                f"{self.uri} is cut short or damaged ({error}). Copy or download it again."
            ) from None
        return data.encode(self._recode_to) if self._recode_to else data

    def skip(self, size: int) -> bytes:
        """Pass the first `size` bytes, and return any that were read beyond them."""
        if not self.is_compressed and not self._recode_to:
            self.file.seek(size)
            return b""
        while size > 0 and (data := self.read(min(size, _SKIP_BYTES))):
            if len(data) > size:
                return data[size:]
            size -= len(data)
        return b""


@contextmanager
def open_stream(uri: str, encoding: Encoding) -> Iterator[Stream]:
    with storage.open_input(uri) as file:
        yield Stream(uri, file, encoding)


def find_encoding(head: bytes, given: str | None) -> Encoding:
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return Encoding("utf-32")
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return Encoding("utf-16")
    return Encoding(given, b"\r" in head and b"\n" not in head)


def decode(data: bytes, encoding: Encoding, errors: str = "strict") -> str:
    """Text from a stream's bytes. Lines are decoded one by one, so splits change nothing."""
    if encoding.name and not encoding.is_wide:
        return data.decode(encoding.name, errors)
    try:
        return data.decode()
    except UnicodeDecodeError:
        return "\n".join(map(_decode_line, data.split(b"\n")))


def _decode_line(line: bytes) -> str:
    from bs4 import UnicodeDammit  # Slow to import, and most corpora never need it.

    if line.isascii():
        return line.decode()
    # The space keeps "ÿþ" at the start of a line from being taken for a byte order mark.
    markup = UnicodeDammit(b" " + line, ["utf-8", "windows-1252", "latin-1"]).unicode_markup
    return (markup or "")[1:]


def normalise(text: str) -> str:
    """NFC without byte order marks, which joined files carry in their middle."""
    return text if text.isascii() else unicodedata.normalize("NFC", text.replace("\ufeff", ""))


def read_text(path: storage.Path, limit: int) -> str:
    """A small file that a person wrote, in any encoding that a corpus may have."""
    uri = storage.resolve(path)
    found = storage.entry(uri)
    if not found or found.is_folder:
        raise LexsemError(f"{path}: no such file. Check the path.")
    with open_stream(uri, Encoding()) as stream:
        encoding = find_encoding(stream.read(1024), None)
    with open_stream(uri, encoding) as stream:
        if len(data := stream.read(limit + 1)) > limit:
            raise LexsemError(f"{path} is larger than {limit >> 20} MB. Check the path.")
    return normalise(decode(data, encoding))


def place(uri: str, encoding: Encoding, offset: int) -> str:
    """The file and line of a stream offset, for messages. It reads the file again."""
    line, left = 1, offset
    with open_stream(uri, encoding) as stream:
        while left > 0 and (data := stream.read(min(left, _SKIP_BYTES))):
            line += data.count(b"\n", 0, left)
            left -= len(data)
    return f"{uri}, line {line}"
