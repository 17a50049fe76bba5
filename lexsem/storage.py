"""Local paths and URIs (S3, HDFS and the like) behind the same few functions."""

import io
import os
import posixpath
import uuid
from collections.abc import Container, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import pyarrow as pa
from pyarrow import fs

from lexsem.errors import LexsemError

Path = str | os.PathLike[str]


class Entry(NamedTuple):
    uri: str
    is_folder: bool
    size: int
    stamp: str  # Changes whenever the content does.


def is_local(uri: str) -> bool:
    return "://" not in uri


def resolve(path: Path) -> str:
    """The one spelling of a place: a real local path, or a URI."""
    uri = os.fspath(path)
    if uri.startswith("file://"):
        uri = fs.FileSystem.from_uri(uri)[1]
    if is_local(uri):
        return os.path.realpath(os.path.expanduser(uri))
    return uri.replace("s3a://", "s3://", 1).rstrip("/")


def name_of(uri: str) -> str:
    return uri.rpartition("/")[2]


def relative(uri: str, folder: str) -> str:
    """`uri` as seen from `folder`, if the two are on one disk or in one bucket."""
    (root, path), (own_root, own_path) = _rooted(uri), _rooted(folder)
    return posixpath.relpath(path, own_path) if root == own_root else uri


def relocate(path: str, folder: str, home: str) -> str:
    """Undo `relative`. The folder was at `home` then, and may have moved with `path` or alone."""
    if path.startswith("/") or not is_local(path):
        return path
    here, there = (
        root + posixpath.normpath(f"{base}/{path}") for root, base in map(_rooted, (folder, home))
    )
    return here if here == there or not path.startswith("..") or entry(here) else there


def _rooted(uri: str) -> tuple[str, str]:
    scheme, remote, rest = uri.partition("://")
    host, _, path = rest.partition("/")
    return (f"{scheme}://{host}", f"/{path}") if remote else ("", uri)


def locate(uri: str) -> tuple[fs.FileSystem, str]:
    """Arrow's file system for a resolved URI, and the path within it."""
    root, path = _rooted(uri)
    filesystem, base = _filesystem(root or "/")
    return filesystem, (base.rstrip("/") + path).rstrip("/") if root else uri


@cache
def _filesystem(root: str) -> tuple[fs.FileSystem, str]:
    try:
        if root.startswith(("hdfs://", "viewfs://")):
            from lexsem.hdfs import Hdfs

            return fs.PyFileSystem(Hdfs(root)), ""
        return fs.FileSystem.from_uri(root)
    except (pa.ArrowException, OSError, RuntimeError) as error:
        raise LexsemError(f"{root}: {error}. Check the address and your credentials.") from None


def entry(uri: str) -> Entry | None:
    """What is at `uri`, if anything."""
    if not is_local(uri):
        filesystem, path = locate(uri)
        info = filesystem.get_file_info(path)
        return None if info.type == fs.FileType.NotFound else _remote_entry(uri, info)
    try:
        stat = os.stat(uri)
    except (FileNotFoundError, NotADirectoryError):
        return None
    # Unlike the modification time, the change time cannot be set back.
    return Entry(uri, os.path.isdir(uri), stat.st_size, f"{stat.st_mtime_ns}:{stat.st_ctime_ns}")


def _remote_entry(uri: str, info: fs.FileInfo) -> Entry:
    seconds = (info.mtime_ns or 0) // 10**9  # Listings are more precise than single requests.
    return Entry(uri, info.type == fs.FileType.Directory, info.size or 0, str(seconds))


def children(uri: str) -> dict[str, Entry | None]:
    """A folder's entries by name, sorted. A broken link is None; a missing folder is empty."""
    if is_local(uri):
        names = os.listdir(uri) if os.path.isdir(uri) else []
        return {name: entry(f"{uri.rstrip('/')}/{name}") for name in sorted(names)}
    filesystem, path = locate(uri)
    infos = filesystem.get_file_info(fs.FileSelector(path, allow_not_found=True))
    return {
        info.base_name: _remote_entry(f"{uri}/{info.base_name}", info)
        for info in sorted(infos, key=lambda info: info.base_name)
    }


def names(uri: str) -> set[str]:
    """The names of `children`, which a local folder gives far sooner."""
    return set(os.listdir(uri) if is_local(uri) and os.path.isdir(uri) else children(uri))


def total_size(uri: str, files: Sequence[str]) -> int | None:
    """The bytes in these files of a folder, or None if one is missing."""
    sizes = {name: found.size for name, found in children(uri).items() if found}
    return sum(sizes[name] for name in files) if sizes.keys() >= set(files) else None


def open_input(uri: str) -> io.BufferedReader:
    if is_local(uri):
        return open(uri, "rb")
    filesystem, path = locate(uri)
    return io.BufferedReader(filesystem.open_input_file(path), 1 << 20)


def read_bytes(uri: str) -> bytes:
    with open_input(uri) as stream:
        return stream.read()


def write_bytes(uri: str, data: bytes, scratch: str) -> None:
    """Replace `uri` in one step. A local file is first written in the folder `scratch`."""
    filesystem, path = locate(uri)
    if not is_local(uri):
        with filesystem.open_output_stream(path, compression=None) as stream:
            stream.write(data)
        return
    draft = f"{scratch}/{uuid.uuid4().hex}.draft"
    with open(draft, "wb") as file:
        file.write(data)
    os.replace(draft, path)


def make_folder(uri: str) -> None:
    # Object stores need no folders, and Arrow would try to create the bucket.
    if not uri.startswith(("s3://", "gs://")):
        filesystem, path = locate(uri)
        filesystem.create_dir(path)


def move(source: str, target: str) -> None:
    filesystem, path = locate(source)
    try:
        filesystem.move(path, locate(target)[1])
    except NotImplementedError:  # Azure's flat blob storage has no move.
        filesystem.copy_file(path, locate(target)[1])
        filesystem.delete_file(path)


def copy_files(source: str, target: str, only: Container[str] | None = None) -> None:
    """Copy a folder's files, but not its folders, from any file system to any other."""
    for name, found in children(source).items():
        if found and not found.is_folder and (only is None or name in only):
            (reader, old), (writer, new) = locate(found.uri), locate(f"{target}/{name}")
            fs.copy_files(old, new, reader, writer)


def remove(found: Entry | None) -> None:
    """Delete a file, or a folder with all that it holds."""
    if found:
        filesystem, path = locate(found.uri)
        with suppress(FileNotFoundError):  # An object store drops a folder with its last file.
            (filesystem.delete_dir if found.is_folder else filesystem.delete_file)(path)
