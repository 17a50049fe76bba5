"""Writing to a folder: take its lock, stage new files, and commit them.

A commit moves tables' files in, under names that no manifest has yet, and writes the new manifest
as `pending.json`. From then on the commit holds. Whoever comes next finishes it: files with fixed
names replace the old ones, and `run.json` is written. So no step needs an atomic rename.
"""

import hashlib
import os
import re
import shutil
import threading
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

import msgspec
import xxhash

from lexsem import __version__, storage
from lexsem.errors import LexsemError
from lexsem.storage import Path
from lexsem.store import manifest
from lexsem.store.kinds import PLAIN_TABLES
from lexsem.store.lock import locked
from lexsem.store.manifest import WORK
from lexsem.store.records import FORMAT_VERSION, Checksum, Manifest, Result, Step, Table

if TYPE_CHECKING:
    import pyarrow as pa

# Small enough that a look-up of one noun reads little.
ROW_GROUP_ROWS = 1 << 17
PART = re.compile(r"lexsem-[\d-]+-[0-9a-f]{12}\.\w+")
_NEARLY_FULL = 1 << 20


def part_name(*numbers: int, suffix: str = ".parquet") -> str:
    """A file name that sorts by `numbers`, and that no other attempt or run uses."""
    return f"lexsem-{'-'.join(f'{n:06}' for n in numbers)}-{uuid.uuid4().hex[:12]}{suffix}"


def write_part(staging: str, number: int, schema: "pa.Schema", pieces: Iterable["pa.Table"]) -> str:
    """Write one file of a table, on the driver or in a task. Returns its name."""
    import pyarrow.parquet as pq

    name = part_name(number)
    filesystem, path = storage.locate(f"{staging}/{name}")
    ordered = schema.names[:1]
    with pq.ParquetWriter(path, schema, filesystem, write_statistics=ordered) as writer:
        for piece in pieces:
            writer.write_table(piece.cast(schema), ROW_GROUP_ROWS)
    return name


def checksum(uri: Path) -> Checksum:
    with storage.open_input(os.fspath(uri)) as file:
        found = hashlib.file_digest(file, xxhash.xxh3_64)  # type: ignore[arg-type]
        return Checksum(file.tell(), found.hexdigest())


def is_unchanged(path: Path, written: Checksum | None) -> bool:
    found = storage.entry(os.fspath(path))
    return bool(found and not found.is_folder) and checksum(path) == written


def move_into_place(folder: str, committed: Manifest) -> None:
    """Finish a commit's moves. Anyone may, at any time, since no staging folder is used twice."""
    waiting = storage.names(f"{folder}/{committed.staging}") if committed.staging else set()
    for name in waiting & {name for each in committed.results.values() for name in each.files}:
        with suppress(FileNotFoundError):  # Another process was quicker.
            storage.move(f"{folder}/{committed.staging}/{name}", f"{folder}/{name}")


class Output:
    """A locked folder. `manifest` is its last committed state."""

    def __init__(self, folder: str, check_lock: Callable[[], None]) -> None:
        self.folder, self._check_lock = folder, check_lock
        self.manifest = manifest.load(folder) or Manifest()
        self.table_format = self.manifest.table_format or "parquet"
        if storage.entry(f"{folder}/{manifest.PENDING}"):
            self._settle()
        self._stage_afresh()

    def claim(self, tables: Sequence[str], table_format: str | None) -> None:
        """Refuse to mix a table with files that lexsem did not write, or with another format."""
        if (kept := self.manifest.table_format) and table_format not in (None, kept):
            raise LexsemError(
                f"{self.folder} holds {kept} tables. Leave out --table-format, or use a new folder."
            )
        self.table_format = table_format or self.table_format
        for table in tables:
            found = storage.entry(f"{self.folder}/{table}")
            if table in self.manifest.tables or storage.entry(self._mark(table)):
                continue
            if found and (not found.is_folder or storage.names(found.uri)):
                raise LexsemError(
                    f"{found.uri} exists, and lexsem did not write it. Choose another output."
                )

    def resume(self, key: str) -> None:
        """Stage in a folder that outlives a failure, and that the same `key` finds again."""
        self.staging = f"{self.folder}/{WORK}/resume/{key}"
        for name, found in storage.children(f"{self.folder}/{WORK}/resume").items():
            storage.remove(found if name != key else None)
        storage.make_folder(self.staging)

    def move_in(self, table: str, names: Sequence[str], kept: Sequence[str] = ()) -> Table:
        """Put staged files in a table's folder, after the `kept` ones. `commit` shows them."""
        self.prepare(table)
        storage.make_folder(f"{self.folder}/{table}")
        for name in names:
            storage.move(f"{self.staging}/{name}", f"{self.folder}/{table}/{name}")
        files = [*map(storage.name_of, kept), *names]
        return Table(files, bytes=storage.total_size(f"{self.folder}/{table}", files))

    def prepare(self, table: str) -> None:
        """Mark the table's folder as ours, in case this job dies before its commit."""
        self._check_lock()
        storage.write_bytes(self._mark(table), b"claimed", self.staging)

    def attach(self, data: bytes) -> str:
        """Keep a file for as long as a step names it as its `ledger`."""
        name = f"{WORK}/ledgers/{uuid.uuid4().hex}.json"
        storage.make_folder(f"{self.folder}/{WORK}/ledgers")
        storage.write_bytes(f"{self.folder}/{name}", data, self.staging)
        return name

    def commit(
        self,
        steps: Mapping[str, tuple[Step, Mapping[str, Table]] | None] = {},
        results: Mapping[str, Result] = {},
    ) -> None:
        """Replace these steps with their tables (None removes one), and these staged results."""
        old = self.manifest
        new = Manifest(
            lexsem_version=__version__,
            run=old.run + 1,
            table_format=old.table_format,
            tables={name: table for name, table in old.tables.items() if table.step not in steps},
            steps={name: step for name, step in old.steps.items() if name not in steps},
            results={**old.results, **results},
            staging=storage.relative(self.staging, self.folder) if results else "",
        )
        for name, made in steps.items():
            if made:
                new.steps[name] = made[0]
                new.tables |= {t: msgspec.structs.replace(v, step=name) for t, v in made[1].items()}
        if set(new.tables).difference(PLAIN_TABLES):
            new.table_format = self.table_format
        self._check_lock()
        if (manifest.load(self.folder) or Manifest()).run != old.run:
            raise LexsemError(f"Another job wrote to {self.folder} meanwhile. Run this one again.")
        if new.table_format == "delta":
            storage.make_folder(f"{self.folder}/{WORK}/runs")
            self._write(manifest.history_name(new.run), new)
        self._write(manifest.PENDING, new)
        self.manifest = new
        self._settle()
        for name, earlier in old.results.items():
            for file in set(earlier.files).difference(*(r.files for r in new.results.values())):
                if is_unchanged(path := f"{self.folder}/{file}", earlier.files[file]):
                    storage.remove(storage.entry(path))
            if manifest.separate(self.folder, name):
                os.remove(f"{self.folder}/{name}.json")
        storage.remove(storage.entry(self.staging))
        self._stage_afresh()

    def tidy(self) -> None:
        """Delete those of our files that the manifest does not name."""
        if storage.entry(f"{self.folder}/{manifest.PENDING}"):
            return  # Its staged files are committed, and the next job will move them.
        current = manifest.load(self.folder) or Manifest()
        work = storage.children(f"{self.folder}/{WORK}")
        for table in (name.removeprefix("claimed-") for name in work if "claimed-" in name):
            kept = current.tables[table].files if table in current.tables else ()
            for name in storage.names(f"{self.folder}/{table}").difference(kept):
                if PART.fullmatch(name):
                    storage.remove(storage.entry(f"{self.folder}/{table}/{name}"))
        ledgers = {step.ledger for step in current.steps.values()}
        for name, found in storage.children(f"{self.folder}/{WORK}/ledgers").items():
            storage.remove(found if f"{WORK}/ledgers/{name}" not in ledgers else None)
        storage.remove(work.get("staging"))

    def _settle(self) -> None:
        move_into_place(self.folder, self.manifest)
        if self.manifest.run:  # Or else the pending manifest was cut short, and counts for nothing.
            self.manifest.staging, self.manifest.format_version = "", FORMAT_VERSION
            self._write(manifest.NAME, self.manifest)
        storage.remove(storage.entry(f"{self.folder}/{manifest.PENDING}"))

    def _stage_afresh(self) -> None:
        self.tidy()
        self.staging = f"{self.folder}/{WORK}/staging/{uuid.uuid4().hex}"
        storage.make_folder(self.staging)

    def _write(self, name: str, content: Manifest) -> None:
        scratch = f"{self.folder}/{WORK}/staging"
        storage.make_folder(scratch)
        storage.write_bytes(f"{self.folder}/{name}", manifest.as_json(content), scratch)

    def _mark(self, table: str) -> str:
        return f"{self.folder}/{WORK}/claimed-{table}"


_held: dict[tuple[str, int], Output] = {}  # By folder and thread.


@contextmanager
def open_output(
    folder: Path, tables: Sequence[str] = (), table_format: str | None = None
) -> Iterator[Output]:
    """Lock `folder` to write to it. If that fails, the last commit stays whole.

    The steps of a run each open the folder again, and share the run's lock.
    """
    uri = storage.resolve(folder)
    if output := _held.get(holder := (uri, threading.get_ident())):
        output.claim(tables, table_format)
        yield output
        return
    check_folder(folder)
    storage.make_folder(f"{uri}/{WORK}")
    with locked(uri) as check_lock:
        output = Output(uri, check_lock)
        try:
            _held[holder] = output
            output.claim(tables, table_format)
            if not storage.is_local(uri):  # Hours of work must not end in a commit that can't be.
                storage.write_bytes(f"{output.staging}/trial", b"trial", output.staging)
                storage.move(f"{output.staging}/trial", f"{output.staging}/moved")
            yield output
        except OSError as error:
            if storage.is_local(uri) and shutil.disk_usage(uri).free < _NEARLY_FULL:
                raise LexsemError(
                    f"No space left on device while writing to {folder}. Earlier results are"
                    " unchanged. Free some space, or choose another output."
                ) from error
            raise
        finally:
            del _held[holder]
            with suppress(OSError, LexsemError):  # The next job tidies, too.
                check_lock()
                output.tidy()


def check_folder(folder: Path) -> None:
    uri = storage.resolve(folder)
    if (found := storage.entry(uri)) and not found.is_folder:
        raise LexsemError(f"{folder} is a file. Give a folder as the output.")
    if storage.entry(f"{uri}/{manifest.NAME}") and not (manifest.load(uri) or Manifest()).run:
        raise LexsemError(
            f"{uri}/{manifest.NAME} is damaged, or lexsem did not write it. Choose another"
            " output folder."
        )
