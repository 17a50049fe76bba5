"""zip and tar archives, read as folders. Nothing is unpacked under its own name."""

import io
import lzma
import re
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, Any

from lexsem.corpus.files import printable, reason_to_skip
from lexsem.corpus.layout import Layout
from lexsem.corpus.part import BlockReader, Part, Sample
from lexsem.corpus.streams import InputFile, check_expansion, damaged
from lexsem.errors import LexsemError

_HELD_BYTES = 16 << 20  # A larger member is copied to a temporary file.
_OTHER_DOCUMENTS = {
    "xl/workbook.xml": "an Excel workbook. Save the sheet as CSV",
    "ppt/presentation.xml": "a PowerPoint file. Save it as PDF",
    "META-INF/manifest.xml": "an OpenDocument file. Save it as docx, PDF or CSV",
    "META-INF/container.xml": "an EPUB book. Convert it to text, as with `pandoc`",
}
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError)
_TAR = re.compile(rb".{257}ustar[ \0]", re.DOTALL)


def recognise(sample: Sample) -> Layout | None:
    is_zip = sample.head.startswith((b"PK\3\4", b"PK\5\6"))
    if not is_zip and not _TAR.match(sample.head):
        return None
    if is_zip:
        with open_zip(sample.file) as archive:
            for name in _OTHER_DOCUMENTS.keys() & set(archive.namelist()):
                raise sample.refusal(f"it looks like {_OTHER_DOCUMENTS[name]}, or leave it out.")
    if sample.file.is_member:
        raise sample.refusal("it is an archive inside an archive. Unpack the outer one.")
    return Layout("archive", variant="zip" if is_zip else "tar", seekable=is_zip)


def read(part: Part) -> Iterator[InputFile]:
    """A member falls to the part that holds its first byte."""
    members = _zip_members(part) if part.layout.variant == "zip" else _tar_members(part)
    for name, size, content in members:
        name = printable(name).removeprefix("./").lstrip("/")
        if reason := next(filter(None, map(reason_to_skip, name.split("/"))), None):
            part.set_aside(reason, name)
        elif content is None:
            part.set_aside("links and devices in archives", name)
        else:
            yield _copy(content, f"{part.file.uri}/{name}", f"{part.file.name}/{name}", size, part)


@contextmanager
def open_zip(file: InputFile) -> Iterator[zipfile.ZipFile]:
    try:
        with file.open() as raw, zipfile.ZipFile(raw) as archive:
            # zipfile reads no more than a member's stated size.
            check_expansion(file, sum(member.file_size for member in archive.infolist()))
            if any(member.flag_bits & 1 for member in archive.infolist()):
                raise LexsemError(f"{file.uri} needs a password. Unpack it yourself.")
            yield archive
    except NotImplementedError as error:
        raise LexsemError(f"{file.uri}: {error}. Unpack it yourself.") from None
    except _ZIP_FAULTS as error:
        raise damaged(file.uri, error) from None


def _zip_members(part: Part) -> Iterator[tuple[str, int, IO[bytes] | None]]:
    part.skim()
    with open_zip(part.file) as archive:
        for member in sorted(archive.infolist(), key=lambda member: member.header_offset):
            if part.holds(member.header_offset) and not member.filename.endswith("/"):
                is_link = member.external_attr >> 28 == 0xA
                with archive.open(member) as content:
                    yield member.filename, member.file_size, None if is_link else content


def _tar_members(part: Part) -> Iterator[tuple[str, int, IO[bytes] | None]]:
    unpacked = 0
    with part.blocks() as blocks:
        stream: Any = BlockReader(block for _, block in blocks)
        try:
            with tarfile.open(fileobj=stream, mode="r|", bufsize=1 << 16) as archive:
                while (member := archive.next()) and member.offset < part.end:
                    archive.members.clear()  # type: ignore[attr-defined]  # It would keep them all.
                    check_expansion(part.file, unpacked := unpacked + member.size)
                    if part.holds(member.offset) and not member.isdir():
                        content = archive.extractfile(member) if member.isfile() else None
                        yield member.name, member.size, content
                # tarfile takes a missing header for the end. A whole archive ends in zeros.
                if member is None and stream.tell() < archive.offset + tarfile.BLOCKSIZE:
                    raise damaged(part.file.uri, "it has no end")
        except (tarfile.TarError, ValueError) as error:
            raise damaged(part.file.uri, error) from None


def _copy(content: IO[bytes], uri: str, name: str, size: int, part: Part) -> InputFile:
    """A member can be read only once, and a file is read twice: to recognise it, and in full."""
    try:
        if size <= _HELD_BYTES:
            return InputFile(uri, name, size, partial(io.BytesIO, content.read(size)), True)
        copy = tempfile.NamedTemporaryFile(prefix="lexsem-")  # noqa: SIM115 (It goes with the InputFile.)
        shutil.copyfileobj(content, copy)
        copy.flush()
    except (tarfile.TarError, *_ZIP_FAULTS) as error:
        if getattr(error, "errno", None):
            raise LexsemError(f"{uri} could not be unpacked ({error}). Check TMPDIR.") from None
        raise damaged(part.file.uri, error) from None
    return InputFile(uri, name, size, lambda: open(copy.name, "rb"), True)  # noqa: SIM115
