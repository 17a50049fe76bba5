"""Reading a folder without Spark. A reader gets a current result, or the command that makes one."""

import pathlib
import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from lexsem import storage
from lexsem.errors import LexsemError
from lexsem.storage import Path
from lexsem.store import artefacts, delta, manifest
from lexsem.store.artefacts import Artefact
from lexsem.store.kinds import COUNT, COUNTING, JOINING, MAKERS, RUN, TAG
from lexsem.store.records import Kind, Manifest, Recipe, Step, digest

if TYPE_CHECKING:
    import pyarrow as pa
    import pyarrow.compute as pc

_ATTEMPTS = 5


class Replaced(LexsemError):
    """A job replaced the tables while they were being read."""


class Run:
    """One state of a folder. It refuses what is stale, and to mix tables of different corpora."""

    def __init__(self, folder: str, content: Manifest, results: Path | None = None) -> None:
        self.folder, self.manifest = folder, content
        self._results = storage.resolve(results or folder)
        self._first_read: str | None = None
        self._snapshots: dict[str, delta.Snapshot] = {}

    # Tables

    def has(self, table: str) -> bool:
        return table in self.manifest.tables

    def step(self, table: str) -> Step:
        """How a table was made."""
        if not self.has(table):
            known = f"It has: {', '.join(self.manifest.tables) or 'none'}."
            remedy = f"Make it with {self.remedy(table)}" if table in MAKERS else known
            raise LexsemError(f"{self.folder} has no table {table!r}. {remedy}")
        return self.manifest.steps[self.manifest.tables[table].step]

    def files(self, table: str) -> list[str]:
        """The URIs of a table's files, which are all there, and current."""
        step, kind = self.step(table), MAKERS.get(table)
        if kind in JOINING and (change := self.change_since(step)):
            raise LexsemError(
                f"{self.folder}/{table} {change}. Make it again with {self.remedy(table)}"
            )
        if kind in COUNTING:
            first = self._first_read = self._first_read or table
            if step.corpus != self.step(first).corpus:
                order = list(self.manifest.steps)
                older = min(first, table, key=lambda each: order.index(MAKERS[each].name))
                raise LexsemError(
                    f"{self.folder}: {first} and {table} were made from different inputs or reading"
                    f" options. Make {older} again with {self.remedy(older)}"
                )
        names = self._snapshot(table).files
        if missing := set(names) - storage.names(f"{self.folder}/{table}"):
            raise self._damage(table, f"{min(missing)} is missing")
        return [f"{self.folder}/{table}/{name}" for name in names]

    def table(
        self, name: str, columns: Sequence[str] | None = None, filter: "pc.Expression | None" = None
    ) -> "pa.Table":
        with self._dataset(name) as dataset:
            return dataset.to_table(columns=columns, filter=filter)

    def batches(
        self, name: str, columns: Sequence[str] | None = None, filter: "pc.Expression | None" = None
    ) -> Iterator["pa.RecordBatch"]:
        """The table piece by piece, in bounded memory."""
        with self._dataset(name) as dataset:
            for file in dataset.get_fragments():
                for group in file.split_by_row_group(filter):
                    yield from group.to_table(columns=columns, filter=filter).to_batches()

    # Models, lexicons and scores

    @property
    def is_local(self) -> bool:
        """Whether the models and the lexicon are on a local disk."""
        return storage.is_local(self._results)

    @property
    def results(self) -> pathlib.Path:
        """The folder of all but the tables, for what needs it on a local disk."""
        if not self.is_local:
            raise LexsemError(
                f"This needs a local folder, not {self._results}. Copy that to your disk first."
            )
        return pathlib.Path(self._results)

    def place(self, kind: Kind) -> pathlib.Path:
        return self.results / kind.folder

    def result(self, kind: Kind, folder: Path | None = None) -> Artefact:
        """The result in `folder`, or else that of `lexsem run`, if it is of these tables."""
        command = None if folder else self._command(RUN)
        found = artefacts.load(folder or f"{self._results}/{kind.folder}", kind, command)
        last = None if folder else artefacts.find(self._results, RUN)
        if change := self.change_since(found.record):
            raise LexsemError(
                f"{found.folder} {change}. Make it again with `{command or kind.command}`."
            )
        if last and last.about["superseded"].get(kind.folder) == found.commit:
            raise LexsemError(
                f"{found.folder} is left from an earlier run; the last one made none. Make it again"
                f" with `{command}` and the options for it, or name that folder to use it as it is."
            )
        found.warn_of_edits()
        return found

    def find(self, kind: Kind) -> Artefact | None:
        """The current result of `lexsem run`, if there is one."""
        try:
            return self.result(kind)
        except LexsemError:
            return None

    def skipped(self) -> dict[str, str]:
        """What the last `lexsem run` had too little data for, and why."""
        last = artefacts.find(self._results, RUN)
        return last.about["skipped"] if last else {}

    # Freshness

    def identity(self, step: str) -> str:
        """Stands for the rows of a step's tables."""
        edits = [self._snapshot(table).edited_at for table in self.tables_of(step)]
        key = self.manifest.steps[step].key
        return digest([key, edits]) if any(edits) else key

    def identities(self, tables: Sequence[str]) -> dict[str, str]:
        """The `made_from` of a result that reads these tables, as far as they exist."""
        steps = {self.manifest.tables[table].step for table in tables if self.has(table)}
        return {step: self.identity(step) for step in sorted(steps)}

    def change_since(self, made: Recipe) -> str | None:
        """What makes a result stale, if anything does."""
        counted = self.manifest.steps.get(COUNT.name)
        if counted and made.corpus and made.corpus != counted.corpus:
            return f"was made from another corpus than {self.folder} now counts"
        # The first release recorded only the corpus, so its results fit only its own counts.
        is_older = bool(counted and counted.lexsem and not made.lexsem and made.corpus) or any(
            step not in self.manifest.steps or self.identity(step) != identity
            for step, identity in made.made_from.items()
        )
        return f"was made from other tables than {self.folder} now has" if is_older else None

    def is_whole(self, step: str) -> bool:
        """Whether a step's tables are all there, with the rows that it wrote."""
        for name in self.tables_of(step):
            table, now = self.manifest.tables[name], self._snapshot(name)
            size = storage.total_size(f"{self.folder}/{name}", now.files)
            if size is None or table.bytes not in (None, size) or now.edited_at:
                return False
        return step in self.manifest.steps

    def tables_of(self, step: str) -> list[str]:
        return [name for name, table in self.manifest.tables.items() if table.step == step]

    def inputs(self, step: Step) -> list[str]:
        """Where the corpus that a step read should be now."""
        home = manifest.read_ledger(self.folder, step.ledger).home
        return [storage.relocate(path, self.folder, home) for path in step.inputs]

    @property
    def counts_own_corpus(self) -> bool:
        """Whether what is counted here is the stored corpus in this folder."""
        counted = self.manifest.steps.get(COUNT.name) or self.last_counted
        return self.has("corpus") and (not counted or counted.inputs == ["."])

    def remedy(self, table: str) -> str:
        """The end of a sentence that names the command which makes a table."""
        kind, last = MAKERS.get(table, COUNT), self.manifest.results.get(RUN.name)
        if kind in JOINING:
            return f"`{kind.command} --tables {shlex.quote(self.folder)}`."
        if last and table in last.about["tables"]:
            return f"`{self._command(RUN)}`, and any other options that you gave before."
        return f"`{self._command(kind)}`."

    def _command(self, kind: Kind) -> str:
        """A whole command line, for the corpus that was read last."""
        step = self.last_counted
        is_own = self.has("corpus") and (not step or step.inputs == ["."])
        if self.has("corpus") and (kind == TAG or (is_own and not self.is_whole(TAG.name))):
            step = self.step("corpus")
            kind = RUN if kind in COUNTING else kind
        inputs = self.inputs(step) if step else [self.folder] if self.has("corpus") else ["CORPUS"]
        words = ["--input", *inputs, "--output", self.folder]
        for name, value in step.settings.reading.items() if step else ():
            flag = "--paragraph-per-line" if value is False else f"--{name.replace('_', '-')}"
            for each in value if isinstance(value, list) else [value]:
                words += [flag] if isinstance(each, bool) else [flag, each]
        return f"{kind.command} {shlex.join(words)}"

    @property
    def last_counted(self) -> Step | None:
        names = {kind.name for kind in COUNTING}
        counted = [step for name, step in self.manifest.steps.items() if name in names]
        return counted[-1] if counted else None

    def _snapshot(self, name: str) -> delta.Snapshot:
        table = self.manifest.tables[name]
        if table.delta_version is None:
            return delta.Snapshot(table.files)
        if name not in self._snapshots:
            self._snapshots[name] = delta.snapshot(f"{self.folder}/{name}", table)
        return self._snapshots[name]

    @contextmanager
    def _dataset(self, name: str) -> Iterator[Any]:
        import pyarrow as pa
        import pyarrow.dataset as ds  # Slow to import, and tasks do not need it.

        paths = [storage.locate(uri)[1] for uri in self.files(name)]
        try:
            yield ds.dataset(paths, format="parquet", filesystem=storage.locate(self.folder)[0])
        except (OSError, pa.ArrowInvalid) as error:
            raise self._damage(name, str(error)) from None

    def _damage(self, table: str, cause: str) -> LexsemError:
        now = manifest.load(self.folder) or Manifest()
        if now.tables.get(table) == self.manifest.tables[table]:
            return LexsemError(
                f"{self.folder}/{table} is damaged ({cause}). Make it again with"
                f" {self.remedy(table)}"
            )
        if now.table_format == "delta":
            return LexsemError(
                f"Run {self.manifest.run} of {self.folder}/{table} is gone: VACUUM removed its"
                f" files. Read the latest run, {now.run}."
            )
        return Replaced(f"{self.folder} was replaced while being read. Try again.")


def open_run(folder: Path, run: int | None = None, results: Path | None = None) -> Run:
    """The latest state of `folder`, or for Delta tables that after an earlier `run` (from 1).

    `results` is where the models and the lexicon are, if not in `folder`.
    """
    uri = storage.resolve(folder)
    content = manifest.load(uri)
    if not (content and content.tables):
        raise LexsemError(
            f"{folder} holds no lexsem tables. Make them with"
            f" `lexsem run --input CORPUS --output {shlex.quote(str(folder))}`."
        )
    if run is not None and run != content.run:
        latest = content.run
        content = manifest.load_earlier(uri, run) if run < latest else None
        if content is None:
            raise LexsemError(
                f"{folder} does not keep run {run}; its latest is {latest}. Only folders written"
                " with --table-format delta keep earlier runs."
            )
    return Run(uri, content, results)


def read_table(
    folder: Path,
    name: str,
    columns: Sequence[str] | None = None,
    filter: "pc.Expression | None" = None,
    run: int | None = None,
) -> "pa.Table":
    """A whole table of one finished run, even while a job is writing the next."""
    for _ in range(_ATTEMPTS - 1):
        try:
            return open_run(folder, run).table(name, columns, filter)
        except Replaced:
            continue
    return open_run(folder, run).table(name, columns, filter)
