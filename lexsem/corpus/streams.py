"""A file's bytes, decompressed, and bytes as text."""

import codecs
import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from xopen import xopen

from lexsem import storage
from lexsem.corpus.layout import Encoding
from lexsem.errors import LexsemError

# Prose packs to a third or a tenth. What grows past both of these limits is taken for a bomb.
MAX_EXPANSION = 500
MAX_EXPANDED_BYTES = 256 << 20

_SKIP_BYTES = 4 << 20
# By content, since downloads are often unpacked under their old name.
_COMPRESSION = re.compile(
    rb"(?P<gz>\x1f\x8b)|(?P<bz2>BZh(?:[1-9]|\Z))|(?P<xz>\xfd7z)|(?P<zst>\x28\xb5\x2f)"
)


@dataclass(frozen=True)
class InputFile:
    """A file on disk or in an archive."""

    uri: str  # What messages call it.
    name: str  # The id of its text, if the file gives none.
    size: int
    open: Callable[[], Any]  # Gives a new binary file object, which can seek.
    is_member: bool = False

    @classmethod
    def at(cls, uri: str, name: str = "", size: int | None = None) -> "InputFile":
        if size is None:
            size = found.size if (found := storage.entry(uri)) else 0
        return cls(uri, name, size, partial(storage.open_input, uri))

    @cached_property
    def fields(self) -> dict[str, str]:
        """The file's name, and its folders below the one that the user gave."""
        *folders, name = self.name.split("/")
        folders = folders[1:] or folders
        levels = {f"folder{n if n > 1 else ''}": folder for n, folder in enumerate(folders, 1)}
        # Spark and Delta keep a partition's column in the name of its folder.
        partitions = [folder.split("=", 1) for folder in folders if "=" in folder[1:]]
        return {**levels, "file": name, **dict(partitions)}


def check_expansion(file: InputFile, unpacked: int) -> None:
    if unpacked > max(MAX_EXPANDED_BYTES, MAX_EXPANSION * file.size):
        raise LexsemError(
            f"{file.uri} unpacks to over {MAX_EXPANSION} times its size, which no real text does."
            " If you trust it, unpack it yourself."
        )


class Stream:
    """Reads bytes in which a line ends in LF, whatever the compression and encoding."""

    def __init__(self, file: InputFile, raw: Any, encoding: Encoding) -> None:
        self.file, self.raw, self._unpacked = file, raw, 0
        magic: Any = _COMPRESSION.match(raw.read(4))
        raw.seek(0)
        self.is_compressed = bool(magic)
        self._content: Any = xopen(raw, "rb", threads=0, format=magic.lastgroup) if magic else raw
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
            raise damaged(self.file.uri, error) from None
        if self.is_compressed and self.file.is_member:
            self._unpacked += len(data)
            check_expansion(self.file, self._unpacked)
        return data.encode(self._recode_to) if self._recode_to else data

    def skip(self, size: int) -> bytes:
        """Pass the first `size` bytes, and return any that were read beyond them."""
        if not self.is_compressed and not self._recode_to:
            self.raw.seek(size)
            return b""
        while size > 0 and (data := self.read(min(size, _SKIP_BYTES))):
            if len(data) > size:
                return data[size:]
            size -= len(data)
        return b""


def damaged(uri: str, cause: object) -> LexsemError:
    return LexsemError(f"{uri} is cut short or damaged ({cause}). Copy or download it again.")


@contextmanager
def open_stream(file: InputFile, encoding: Encoding) -> Iterator[Stream]:
    with file.open() as raw:
        yield Stream(file, raw, encoding)


def find_encoding(head: bytes, given: str | None) -> Encoding:
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return Encoding("utf-32")
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return Encoding("utf-16")
    return Encoding(given, b"\r" in head and b"\n" not in head)


def usable_encoding(declared: str | None) -> str | None:
    """The encoding that a file names for itself, or None if the default reads it or does better.

    Files that claim UTF-8 or Latin-1 are often the other, or cp1252.
    """
    try:
        name = codecs.lookup(declared or "utf-8").name
        is_like_ascii = b"<a>".decode(name) == "<a>"
    except (LookupError, ValueError):
        return None
    return name if is_like_ascii and name not in ("utf-8", "ascii", "iso8859-1", "cp1252") else None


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
    file = InputFile.at(uri, size=found.size)
    with open_stream(file, Encoding()) as stream:
        encoding = find_encoding(stream.read(1024), None)
    with open_stream(file, encoding) as stream:
        if len(data := stream.read(limit + 1)) > limit:
            raise LexsemError(f"{path} is larger than {limit >> 20} MB. Check the path.")
    return normalise(decode(data, encoding))


def place(file: InputFile, encoding: Encoding, offset: int) -> str:
    """The file and line of a stream offset, for messages. It reads the file again."""
    line, left = 1, offset
    with open_stream(file, encoding) as stream:
        while left > 0 and (data := stream.read(min(left, _SKIP_BYTES))):
            line += data.count(b"\n", 0, left)
            left -= len(data)
    return f"{file.uri}, line {line}"
