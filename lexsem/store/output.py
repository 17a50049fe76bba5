"""Writing to an output folder: stage new files, move them in, then replace `run.json`."""

import re
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from lexsem import __version__, storage
from lexsem.errors import LexsemError
from lexsem.storage import Path
from lexsem.store import manifest
from lexsem.store.lock import locked
from lexsem.store.manifest import WORK
from lexsem.store.run import Run

# Small enough that a look-up of one noun reads little.
ROW_GROUP_ROWS = 1 << 17
_OUR_FILE = re.compile(r"lexsem-[\d-]+-[0-9a-f]{12}\.parquet")
_HEADLINE = ("inputs", "settings", "tokens", "sentences", "set_aside", "timings")


def part_name(*numbers: int) -> str:
    """A file name that sorts by `numbers`, and that no other attempt or run uses."""
    return f"lexsem-{'-'.join(f'{n:06}' for n in numbers)}-{uuid.uuid4().hex[:12]}.parquet"


def write_part(
    staging: str, number: int, schema: pa.Schema, pieces: Iterator[pa.Table] | Sequence[pa.Table]
) -> str:
    """Write one file of a table, on the driver or in a task. Returns its name."""
    name = part_name(number)
    filesystem, path = storage.locate(f"{staging}/{name}")
    ordered = schema.names[:1]
    with pq.ParquetWriter(path, schema, filesystem, write_statistics=ordered) as writer:
        for piece in pieces:
            writer.write_table(piece.cast(schema), ROW_GROUP_ROWS)
    return name


class Output:
    """A locked output folder. `run` is its last committed state."""

    def __init__(self, folder: str, check_lock: Callable[[], None], table_format: str | None):
        self.folder, self._check_lock = folder, check_lock
        self.run = Run(folder, manifest.load_if_ours(folder) or manifest.empty())
        earlier = self.run.manifest.get("table_format")
        if earlier and table_format not in (None, earlier):
            raise LexsemError(
                f"{folder} holds {earlier} tables. Leave out --table-format, or use a new folder."
            )
        self.table_format = table_format or earlier or "parquet"
        self.staging = f"{folder}/{WORK}/staging/{uuid.uuid4().hex}"

    def claim(self, tables: Sequence[str]) -> None:
        """Refuse to mix a table with files that lexsem did not write."""
        for table in tables:
            found = storage.entry(f"{self.folder}/{table}")
            mark = f"{self.folder}/{WORK}/claimed-{table}"
            if self.run.has(table) or storage.entry(mark):
                continue
            if found and (not found.is_folder or storage.children(found.uri)):
                raise LexsemError(
                    f"{found.uri} exists, and lexsem did not write it. Choose another output."
                )

    def resume(self, key: str) -> None:
        """Stage in a folder that outlives a failure, and that the same `key` finds again."""
        self.staging = f"{self.folder}/{WORK}/resume/{key}"
        for name, found in storage.children(f"{self.folder}/{WORK}/resume").items():
            storage.remove(found if name != key else None)
        storage.make_folder(self.staging)

    def move_in(self, table: str, names: Sequence[str]) -> dict[str, Any]:
        """Put staged files in a table's folder. Readers see them after `commit`."""
        self.prepare(table)
        storage.make_folder(f"{self.folder}/{table}")
        for name in names:
            storage.move(f"{self.staging}/{name}", f"{self.folder}/{table}/{name}")
        return {"files": list(names)}

    def prepare(self, table: str) -> None:
        """Mark the table's folder as ours, in case this job dies before its commit."""
        self._check_lock()
        storage.write_bytes(f"{self.folder}/{WORK}/claimed-{table}", b"claimed", self.staging)

    def attach(self, data: bytes) -> str:
        """Keep a file for as long as a step names it as its `ledger`."""
        name = f"{WORK}/ledgers/{uuid.uuid4().hex}.json"
        storage.make_folder(f"{self.folder}/{WORK}/ledgers")
        storage.write_bytes(f"{self.folder}/{name}", data, self.staging)
        return name

    def commit(self, name: str, step: dict[str, Any], tables: Mapping[str, dict[str, Any]]) -> None:
        """`step` says how the tables were made; its `corpus` is the fingerprint of the input."""
        old = self.run.manifest
        new: manifest.Manifest = old | {"run": old["run"] + 1, "lexsem_version": __version__}
        new |= {key: step[key] for key in _HEADLINE if "tokens" in step}
        if set(tables) != {"corpus"}:
            new["table_format"] = self.table_format
        new["tables"] = old["tables"] | {t: entry | {"step": name} for t, entry in tables.items()}
        new["steps"] = old["steps"] | {name: step}
        self._check_lock()
        if (manifest.load_if_ours(self.folder) or manifest.empty()) != old:
            raise LexsemError(f"Another job wrote to {self.folder} meanwhile. Run this one again.")
        names = [manifest.NAME]
        if self.table_format == "delta":
            storage.make_folder(f"{self.folder}/{WORK}/runs")
            names.insert(0, manifest.history_name(new["run"]))
        for file in names:
            storage.write_bytes(f"{self.folder}/{file}", manifest.encode(new), self.staging)
        self.run = Run(self.folder, manifest.load_if_ours(self.folder) or new)
        storage.remove(storage.entry(self.staging))

    def tidy(self) -> None:
        """Delete those of our files that `run.json` does not name."""
        current = manifest.load_if_ours(self.folder) or manifest.empty()
        work = storage.children(f"{self.folder}/{WORK}")
        for table in (name.removeprefix("claimed-") for name in work if "claimed-" in name):
            kept = set(current["tables"].get(table, {}).get("files", ()))
            for name, found in storage.children(f"{self.folder}/{table}").items():
                storage.remove(found if _OUR_FILE.fullmatch(name) and name not in kept else None)
        ledgers = {step.get("ledger") for step in current["steps"].values()}
        for name, found in storage.children(f"{self.folder}/{WORK}/ledgers").items():
            storage.remove(found if f"{WORK}/ledgers/{name}" not in ledgers else None)
        storage.remove(work.get("staging"))


@contextmanager
def open_output(
    folder: Path, tables: Sequence[str], table_format: str | None = None
) -> Iterator[Output]:
    """Lock `folder` for a job that writes `tables`. If it fails, the last run stays whole."""
    uri = storage.resolve(folder)
    if (found := storage.entry(uri)) and not found.is_folder:
        raise LexsemError(f"{folder} is a file. Give a folder as the output.")
    if storage.entry(f"{uri}/{manifest.NAME}") and not manifest.load_if_ours(uri):
        raise LexsemError(
            f"{uri}/{manifest.NAME} is damaged, or lexsem did not write it. Choose another"
            " output folder."
        )
    storage.make_folder(f"{uri}/{WORK}")
    with locked(uri) as check_lock:
        output = Output(uri, check_lock, table_format)
        output.claim(tables)
        output.tidy()
        storage.make_folder(output.staging)
        try:
            yield output
        finally:
            with suppress(OSError, LexsemError):  # The next job tidies, too.
                check_lock()
                output.tidy()
