"""Models, lexicons, scores and reports: arrays, tables and JSON in a local folder, and no pickle.

    save(folder, Kind("toy-model", 1, "lexsem toy"), {"seed": 0}, {"weights.npy": weights})
    load(folder, Kind("toy-model", 1, "lexsem toy")).array("weights.npy")

The manifest holds checksums, so a file that is the user's, or that was edited, is never lost.
"""

import logging
import os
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
from lexsem.store.records import Kind, Recipe, Result

if TYPE_CHECKING:
    import pyarrow as pa

log = logging.getLogger("lexsem")

_JSON = orjson.OPT_INDENT_2 | orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE
_DATA = (".npy", ".npz", ".parquet", ".arrow", ".json")  # Other files are text, which users edit.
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
    with output.open_output(local_folder(folder)) as opened:
        draft = Artefact(Path(opened.staging), record)
        yield draft
        record.files = {path.name: output.checksum(path) for path in sorted(draft.folder.iterdir())}
        record.about = orjson.loads(orjson.dumps(about, option=_JSON))
        record.lexsem, record.corpus = __version__, record.corpus or about.get("corpus") or ""
        check_writable(folder, kind, set(record.files).difference(replaces))
        opened.commit(results={kind.name: record})


def check_writable(folder: Path | str, kind: Kind, names: Iterable[str] = ()) -> None:
    """Refuse if writing these files would destroy the user's. Call it before long work."""
    output.check_folder(local_folder(folder))
    ours = found.record.files if (found := find(folder, kind)) else {}
    for name in names:
        path = Path(folder, name)
        is_data = name in ours and path.suffix in _DATA
        if os.path.lexists(path) and not (is_data or output.is_unchanged(path, ours.get(name))):
            if name in ours:
                raise LexsemError(f"{_edited(path)} Or choose another output folder.")
            raise LexsemError(f"{path} is in the way. Move it, or choose another output folder.")


def _edited(path: Path) -> str:
    use = ", and give it to `lexsem run` as --corrections" * (path.parent.name == "lexicon")
    return f"{path} was edited after lexsem wrote it. Move it out of that folder{use}."


def local_folder(folder: storage.Path) -> Path:
    if not storage.is_local(uri := storage.resolve(folder)):
        raise LexsemError(
            f"Models and reports stay on a local disk, not {uri}. Name their folder: --results"
            " for `run` and `report`, otherwise --lexicon, or --model and --senses."
        )
    return Path(uri)


def find(folder: Path | str, kind: Kind) -> Artefact | None:
    """The result as the manifest describes it, whether or not it is whole."""
    place = local_folder(folder)
    if not (found := manifest.load(str(place))) or kind.name not in found.results:
        return None
    with suppress(PermissionError):  # A reader may not be able to finish a writer's commit.
        output.move_into_place(str(place), found)
    return Artefact(place, found.results[kind.name], found.run)


def exists(folder: Path | str, kind: Kind) -> bool:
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


def load(folder: Path | str, kind: Kind, command: str | None = None) -> Artefact:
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
