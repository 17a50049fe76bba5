"""Reading the tables of an output folder, Parquet or Delta, without Spark."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from lexsem import storage
from lexsem.errors import LexsemError
from lexsem.storage import Path
from lexsem.store import manifest

_COUNT = "lexsem count --input CORPUS --output"
_MAKERS = {
    **dict.fromkeys(("nouns", "counts", "means", "features"), _COUNT),
    "corpus": "lexsem tag --input CORPUS --output",
    "collocates": "lexsem collocates --input CORPUS --output",
    "noun_similarities": "lexsem features --senses DIR --tables",
    "pair_features": "lexsem features --senses DIR --pairs FILE --tables",
}
_ATTEMPTS = 5


class Replaced(LexsemError):
    """A job replaced the tables while they were being read."""


class Run:
    """One state of an output folder. It refuses to mix tables made from different inputs."""

    def __init__(self, folder: str, content: manifest.Manifest) -> None:
        self.folder, self.manifest = folder, content
        self._first_read: str | None = None

    def has(self, name: str) -> bool:
        return name in self.manifest["tables"]

    def step(self, name: str) -> dict[str, Any]:
        """How the table `name` was made: inputs, settings, tokens, sentences, timings."""
        if not self.has(name):
            known = ", ".join(self.manifest["tables"]) or "none"
            remedy = f"Make it with `{_MAKERS[name]} {self.folder}`." if name in _MAKERS else ""
            raise LexsemError(
                f"{self.folder} has no table {name!r}. {remedy or f'It has: {known}.'}"
            )
        return self.manifest["steps"][self.manifest["tables"][name]["step"]]

    def files(self, name: str) -> list[str]:
        """The URIs of a table's Parquet files."""
        corpus = self.step(name)["corpus"]
        self._first_read = self._first_read or name
        if corpus != self.step(self._first_read)["corpus"]:
            raise LexsemError(
                f"{self.folder}: {self._first_read} and {name} were made from different inputs or"
                f" reading options. Make both from the same: `{_MAKERS.get(name)} {self.folder}`."
            )
        table = self.manifest["tables"][name]
        return [f"{self.folder}/{name}/{file}" for file in table["files"]]

    def table(
        self, name: str, columns: Sequence[str] | None = None, filter: pc.Expression | None = None
    ) -> pa.Table:
        with self._dataset(name) as dataset:
            return dataset.to_table(columns=columns, filter=filter)

    def batches(
        self, name: str, columns: Sequence[str] | None = None, filter: pc.Expression | None = None
    ) -> Iterator[pa.RecordBatch]:
        """The table piece by piece, in bounded memory."""
        with self._dataset(name) as dataset:
            for file in dataset.get_fragments():
                for group in file.split_by_row_group(filter):
                    yield from group.to_table(columns=columns, filter=filter).to_batches()

    @contextmanager
    def _dataset(self, name: str) -> Iterator[Any]:
        import pyarrow.dataset as ds  # Slow to import, and tasks do not need it.

        paths = [storage.locate(uri)[1] for uri in self.files(name)]
        try:
            yield ds.dataset(paths, format="parquet", filesystem=storage.locate(self.folder)[0])
        except (OSError, pa.ArrowInvalid) as error:
            if manifest.load_if_ours(self.folder) != self.manifest:
                raise Replaced(f"{self.folder} was replaced while being read. Try again.") from None
            raise LexsemError(
                f"{self.folder}/{name} is damaged ({error}). Make it again with"
                f" `{_MAKERS.get(name, _COUNT)} {self.folder}`."
            ) from None


def open_run(folder: Path, run: int | None = None) -> Run:
    """The latest state of `folder`, or for Delta tables that after an earlier `run` (from 1)."""
    uri = storage.resolve(folder)
    content = manifest.load_if_ours(uri)
    if content is None:
        raise LexsemError(f"{folder} holds no lexsem tables. Make them with `{_COUNT} {folder}`.")
    if run is not None and run != content["run"]:
        latest = content["run"]
        content = manifest.load_if_ours(uri, manifest.history_name(run)) if run < latest else None
        if content is None:
            raise LexsemError(
                f"{folder} does not keep run {run}; its latest is {latest}. Only folders written"
                " with --table-format delta keep earlier runs."
            )
    return Run(uri, content)


def read_table(
    folder: Path,
    name: str,
    columns: Sequence[str] | None = None,
    filter: pc.Expression | None = None,
    run: int | None = None,
) -> pa.Table:
    """A whole table of one finished run, even while a job is writing the next."""
    for _ in range(_ATTEMPTS - 1):
        try:
            return open_run(folder, run).table(name, columns, filter)
        except Replaced:
            continue
    return open_run(folder, run).table(name, columns, filter)
