"""Models, lexicons, scores and reports: arrays, tables and JSON in a folder, and no pickle.

    save(folder, Kind("toy-model", 1, "lexsem toy"), {"seed": 0}, {"weights.npy": weights})
    load(folder, Kind("toy-model", 1, "lexsem toy")).array("weights.npy")

The manifest holds checksums, so a file that is the user's, or that was edited, is never lost.
Where the folder is a URI, readers and writers work on a local copy.
"""

import atexit
import logging
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
import numpy as np
import orjson

from lexsem import __version__, storage
from lexsem.errors import LexsemError
from lexsem.store import manifest, output
from lexsem.store.records import Kind, Manifest, Recipe, Result

if TYPE_CHECKING:
    import pyarrow as pa

log = logging.getLogger("lexsem")

_JSON = orjson.OPT_INDENT_2 | orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE
_DATA = (".npy", ".npz", ".parquet", ".arrow", ".json")  # Other files are text, which users edit.
_fetched: dict[str, Path] = {}  # Local copies of remote results, by identity.
_planned: ContextVar[tuple[str, Recipe] | None] = ContextVar("planned", default=None)


@dataclass
class Artefact:
    folder: Path
    record: Result
    commit: int = 0  # How many commits its folder has had.

    @property
    def about(self) -> dict[str, Any]:
        return self.record.about

    @property
    def version(self) -> int:
        """Of the format that it was written in."""
        return self.record.format_version

    def array(self, name: str) -> np.ndarray:
        """A .npy file, mapped into memory and read-only."""
        return np.asarray(np.load(self.folder / name, mmap_mode="r", allow_pickle=False))

    def json(self, name: str) -> Any:
        return orjson.loads((self.folder / name).read_bytes())

    def table(self, name: str, **options: Any) -> "pa.Table":
        """A .parquet file. `options` are `columns` and `filters`."""
        import pyarrow.parquet as pq

        return pq.read_table(self.folder / name, **options)

    def warn_of_edits(self) -> None:
        for name, written in self.record.files.items():
            path = self.folder / name
            if path.suffix == ".tsv" and path.is_file() and not output.is_unchanged(path, written):
                log.warning("Warning: %s Until then the edits count for nothing.", _edited(path))

    def put(self, name: str, content: Any) -> None:
        """Write a file of a draft: bytes or text as they are, anything else as its suffix says."""
        path = self.folder / name
        if isinstance(content, str | bytes):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        elif path.suffix == ".npy":
            np.save(path, content, allow_pickle=False)
        elif path.suffix == ".tsv":
            from lexsem.lists import write_tsv

            write_tsv(path, content)
        elif path.suffix == ".parquet":
            import pyarrow as pa
            import pyarrow.parquet as pq

            pq.write_table(pa.table(content), path, compression="zstd")
        else:
            path.write_bytes(orjson.dumps(content, option=_JSON))


@contextmanager
def following(recipe: Recipe, kind: Kind) -> Iterator[None]:
    """A result of this kind that is written within the block is recorded as made by `recipe`."""
    token = _planned.set((kind.name, recipe))
    try:
        yield
    finally:
        _planned.reset(token)


def save(folder: Path | str, kind: Kind, about: dict[str, Any], files: Mapping[str, Any]) -> None:
    """Write or replace a result. `about` is what its readers need beside the files."""
    with writing(folder, kind, about) as draft:
        for name, content in files.items():
            draft.put(name, content)


@contextmanager
def writing(
    folder: Path | str, kind: Kind, about: dict[str, Any], replaces: Iterable[str] = ()
) -> Iterator[Artefact]:
    """A draft to `put` files in, or stream them to. It replaces the result if all goes well.

    The caller has checked that the files named in `replaces` may be overwritten.
    """
    name, recipe = _planned.get() or ("", Recipe())
    how = msgspec.structs.asdict(recipe if name == kind.name else Recipe())
    record = Result(**how, format_version=kind.version, about=about, files={})
    with output.open_output(folder) as opened:
        is_local = storage.is_local(opened.folder)
        draft = Artefact(Path(opened.staging) if is_local else scratch_folder(), record)
        yield draft
        record.files = {path.name: output.checksum(path) for path in sorted(draft.folder.iterdir())}
        record.about = orjson.loads(orjson.dumps(about, option=_JSON))
        record.lexsem, record.corpus = __version__, record.corpus or about.get("corpus") or ""
        check_writable(folder, kind, set(record.files).difference(replaces))
        if not is_local:
            storage.copy_files(str(draft.folder), opened.staging)
        opened.commit(results={kind.name: record})


def copy(source: Path, target: str) -> None:
    """Commit the results in a local folder to another, such as one on a cluster's storage."""
    results = (manifest.load(str(source)) or Manifest()).results
    with output.open_output(target) as opened:
        for name, record in results.items():
            check_writable(target, Kind(name, record.format_version, ""), record.files)
            storage.copy_files(str(source), opened.staging, record.files)
        opened.commit(results=results)


def check_writable(folder: Path | str, kind: Kind, names: Iterable[str] = ()) -> None:
    """Refuse if writing these files would destroy the user's. Call it before long work."""
    output.check_folder(folder)
    found = _committed(uri := storage.resolve(folder)).results.get(kind.name)
    ours = found.files if found else {}
    for name in names:
        path = f"{uri}/{name}"
        if not (storage.entry(path) or os.path.islink(path)):
            continue
        if name not in ours:
            raise LexsemError(f"{path} is in the way. Move it, or choose another output folder.")
        if not (name.endswith(_DATA) or output.is_unchanged(path, ours[name])):
            raise LexsemError(f"{_edited(path)} Or choose another output folder.")


def _edited(path: Path | str) -> str:
    use = ", and give it to `lexsem run` as --corrections" * (Path(path).parent.name == "lexicon")
    return f"{path} was edited after lexsem wrote it. Move it out of that folder{use}."


def scratch_folder() -> Path:
    """A local folder that lasts as long as this process."""
    folder = tempfile.mkdtemp(prefix="lexsem-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(storage.resolve(folder))


def _committed(uri: str) -> Manifest:
    found = manifest.load(uri) or Manifest()
    with suppress(PermissionError):  # A reader may not be able to finish a writer's commit.
        output.move_into_place(uri, found)
    return found


def find(folder: storage.Path, kind: Kind) -> Artefact | None:
    """The result as the manifest describes it, whether or not it is whole."""
    found = _committed(uri := storage.resolve(folder))
    if not (record := found.results.get(kind.name)):
        return None
    if not storage.is_local(uri) and record.identity not in _fetched:
        _fetched[record.identity] = scratch_folder()
        storage.copy_files(uri, str(_fetched[record.identity]), {manifest.NAME, *record.files})
    return Artefact(
        Path(uri) if storage.is_local(uri) else _fetched[record.identity], record, found.run
    )


def exists(folder: storage.Path, kind: Kind) -> bool:
    return find(folder, kind) is not None


def damaged(found: Artefact, with_texts: bool = False) -> Path | None:
    """A file that is missing, or that lacks its size and is not the user's to edit."""
    for name, written in found.record.files.items():
        path = found.folder / name
        if path.suffix in _DATA and not (path.is_file() and path.stat().st_size == written.bytes):
            return path
        if with_texts and not path.is_file():
            return path
    return None


def load(folder: storage.Path, kind: Kind, command: str | None = None) -> Artefact:
    """A whole result, in this format version or an earlier one."""
    remedy = f"Make it with `{command or kind.command}`."
    if not (found := find(folder, kind)):
        raise LexsemError(f"{folder} holds no {kind.name.replace('-', ' ')}. {remedy}")
    if found.version > kind.version:
        raise LexsemError(
            f"{folder} has format version {found.version}, and this lexsem reads up to version"
            f" {kind.version}. Upgrade lexsem to read it."
        )
    if path := damaged(found):
        raise LexsemError(f"{path} is missing or damaged. {remedy}")
    return found
