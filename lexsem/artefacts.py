"""Folders of models and results: arrays, tables and JSON under a versioned manifest, no pickle.

    save(folder, Kind("toy-model", 1, "lexsem toy"), {"seed": 0}, {"weights.npy": weights})
    load(folder, Kind("toy-model", 1, "lexsem toy")).array("weights.npy")

New files are written to a hidden folder. Renaming it is the commit point, and whoever next opens
the artefact moves them into place, so a killed run leaves either the old files or the new ones.
The manifest holds checksums: a file that lexsem did not write, or that was edited, is never lost.
"""

import hashlib
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import orjson
import pyarrow as pa
import xxhash

from lexsem import __version__
from lexsem.errors import LexsemError
from lexsem.lists import write_tsv

_JSON = orjson.OPT_INDENT_2 | orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE


class Kind(NamedTuple):
    name: str  # the manifest is NAME.json, so that kinds can share a folder
    version: int
    command: str  # what makes one, for error messages


@dataclass
class Artefact:
    folder: Path
    about: dict[str, Any]

    def array(self, name: str) -> np.ndarray:
        """A .npy file, mapped into memory and read-only."""
        return np.asarray(np.load(self.folder / name, mmap_mode="r", allow_pickle=False))

    def json(self, name: str) -> Any:
        return orjson.loads((self.folder / name).read_bytes())

    def table(self, name: str, **options: Any) -> pa.Table:
        """A .parquet file. `options` are `columns` and `filters`."""
        import pyarrow.parquet as pq

        return pq.read_table(self.folder / name, **options)

    def put(self, name: str, content: Any) -> None:
        """Write a file of a draft: bytes or text as they are, anything else as its suffix says."""
        path = self.folder / name
        if isinstance(content, str | bytes):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        elif path.suffix == ".npy":
            np.save(path, content, allow_pickle=False)
        elif path.suffix == ".tsv":
            write_tsv(path, content)
        elif path.suffix == ".parquet":
            import pyarrow.parquet as pq

            pq.write_table(pa.table(content), path, compression="zstd")
        else:
            path.write_bytes(orjson.dumps(content, option=_JSON))


def save(folder: Path | str, kind: Kind, about: dict[str, Any], files: Mapping[str, Any]) -> None:
    """Write or replace an artefact. `about` records how it was made."""
    with writing(folder, kind, about) as draft:
        for name, content in files.items():
            draft.put(name, content)


@contextmanager
def writing(folder: Path | str, kind: Kind, about: dict[str, Any]) -> Iterator[Artefact]:
    """A draft to `put` files in, or stream them to. It replaces the artefact if all goes well."""
    folder = Path(folder)
    check_writable(folder, kind)
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{kind.name}-draft-", dir=folder) as scratch:
        draft = Artefact(Path(scratch, "files"), about)
        draft.folder.mkdir()
        yield draft
        files = {path.name: _fingerprint(path) for path in sorted(draft.folder.iterdir())}
        check_writable(folder, kind, files)
        manifest = {"lexsem": __version__, "kind": kind.name, "format_version": kind.version}
        draft.put(f"{kind.name}.json", manifest | {"about": draft.about, "files": files})
        draft.folder.rename(folder / f".{kind.name}-new")
    _settle(folder, kind)


def check_writable(folder: Path | str, kind: Kind, names: Iterable[str] = ()) -> None:
    """Refuse if writing these files would destroy the user's. Call it before long work."""
    folder = Path(folder)
    if folder.exists() and not folder.is_dir():
        raise LexsemError(f"{folder} is a file. Give a folder as the output.")
    _settle(folder, kind)
    ours = _manifest(folder, kind).get("files", {})
    for name in names:
        path = folder / name
        if os.path.lexists(path) and not _is_unchanged(path, ours.get(name)):
            cause = "was edited after lexsem wrote it" if name in ours else "is in the way"
            raise LexsemError(f"{path} {cause}. Move it, or choose another output folder.")


def load(folder: Path | str, kind: Kind) -> Artefact:
    folder = Path(folder)
    _settle(folder, kind)
    manifest = _manifest(folder, kind)
    remedy = f"Make it with `{kind.command}`."
    if not manifest:
        raise LexsemError(f"{folder} holds no {kind.name.replace('-', ' ')}. {remedy}")
    if manifest["format_version"] != kind.version:
        raise LexsemError(
            f"{folder} has format version {manifest['format_version']}, and this lexsem reads "
            f"version {kind.version}. {remedy}"
        )
    for name, written in manifest["files"].items():
        path = folder / name
        is_data = path.suffix in (".npy", ".parquet", ".json")  # text is the user's to edit
        if is_data and not (path.is_file() and path.stat().st_size == written["bytes"]):
            raise LexsemError(f"{path} is missing or damaged. Remove it. {remedy}")
    return Artefact(folder, manifest["about"])


def exists(folder: Path | str, kind: Kind) -> bool:
    _settle(Path(folder), kind)
    return bool(_manifest(Path(folder), kind))


def _manifest(folder: Path, kind: Kind) -> dict[str, Any]:
    path = folder / f"{kind.name}.json"
    if not path.exists():
        return {}
    with suppress(orjson.JSONDecodeError):
        manifest = orjson.loads(path.read_bytes())
        keys = {"lexsem", "format_version", "about", "files"}
        if isinstance(manifest, dict) and keys <= manifest.keys():
            return manifest
    raise LexsemError(f"{path} is damaged, or lexsem did not write it. Move it away.")


def _settle(folder: Path, kind: Kind) -> None:
    """Move committed files into place, the manifest last."""
    new = folder / f".{kind.name}-new"
    if not new.is_dir():
        return
    with suppress(FileNotFoundError):  # another process is doing the same
        if current := _manifest(new, kind):
            earlier = _manifest(folder, kind).get("files", {})
            for path in list(folder.iterdir()):
                if path.name not in current["files"] and _is_unchanged(
                    path, earlier.get(path.name)
                ):
                    path.unlink()
            for path in sorted(new.iterdir(), key=lambda path: path.name == f"{kind.name}.json"):
                path.replace(folder / path.name)
        new.rmdir()


def _is_unchanged(path: Path, written: dict[str, Any] | None) -> bool:
    return written is not None and path.is_file() and _fingerprint(path) == written


def _fingerprint(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, xxhash.xxh3_64)  # type: ignore[arg-type]
    return {"bytes": path.stat().st_size, "xxh3": digest.hexdigest()}
