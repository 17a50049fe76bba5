"""What the jobs that read a corpus share: planning, appending, and checking before the commit."""

import logging
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import asdict, dataclass
from itertools import chain
from typing import Any

import orjson
from pyspark import SparkContext

from lexsem import storage
from lexsem.corpus.files import Listing, as_paths, list_sources
from lexsem.corpus.layout import Reading
from lexsem.corpus.ledger import Ledger
from lexsem.corpus.plan import Task, plan_tasks, survey
from lexsem.corpus.receipt import Receipt
from lexsem.errors import LexsemError
from lexsem.spark import session
from lexsem.spark.publish import start_for
from lexsem.storage import Path
from lexsem.store.output import Output, open_output

log = logging.getLogger("lexsem")

Step = dict[str, Any]  # How a job's tables were made, as run.json records it.


@dataclass(frozen=True)
class JobOptions:
    reading: Reading = Reading()
    launch: session.Launch = session.Launch()
    table_format: str | None = None  # "parquet" or "delta". None keeps the folder's.
    append: bool = False  # Add new files to the earlier result.
    skip_unchanged: bool = False  # Do nothing if inputs and settings are those of the last run.
    partitions: int | None = None  # Files per table.
    split_size: int | None = None  # Bytes of a plain vertical file per task.


class CorpusJob:
    """`earlier` is the step that this job adds to, if any. With no `sources`, it stands as is."""

    def __init__(
        self,
        table: str,
        inputs: list[str],
        listing: Listing,
        output: Output,
        settings: dict[str, Any],
        options: JobOptions,
    ) -> None:
        self.output, self.options, self._began = output, options, time.monotonic()
        self._inputs, self._listing = inputs, listing
        self._settings = {**settings, "reading": asdict(options.reading)}
        self._ledger, self.sources = Ledger(output.folder), list(listing.sources.values())
        self.earlier: Step = {}
        self.tagger: str | None = None
        self.work, self._ready = 0, self._began
        if output.run.has(table) and (options.append or options.skip_unchanged):
            self._build_on(output.run.step(table))

    def _build_on(self, step: Step) -> None:
        ledger = Ledger(self.output.folder, step["ledger"])
        differences = [
            key for key, value in self._settings.items() if step["settings"][key] != value
        ]
        if step["tagger"] and step["tagger"] != _tagger_identity(self.options.reading):
            differences.append("tagger")
        changes = None if differences else ledger.compare(self.sources, self.options.reading)
        if not self.options.append:
            if changes and not (changes.new or changes.changed or changes.not_given):
                self.earlier, self.sources = step, []
        elif changes and not changes.changed:
            self.earlier, self._ledger, self.sources = step, ledger, changes.new
        else:
            what = changes.changed[0] if changes else f"The {' and '.join(differences)} setting"
            raise LexsemError(
                f"{what} has changed since {self.output.folder} was written, so nothing can be"
                " appended. Run over the whole corpus without --append."
            )

    def start(self, *others: "CorpusJob") -> tuple[SparkContext, list[Task]]:
        """`others` have the same sources, and share the tasks."""
        found = survey(self.sources, self.options.reading)
        for layout in Counter(layout.describe() for layout in found.layouts.values()):
            log.info("Format: %s", layout)
        if any(layout.needs_tagger(found.reading) for layout in found.layouts.values()):
            self.tagger = _tagger_identity(found.reading)  # A bad name fails before Spark starts.
        context = start_for(self.output, self.options.launch)
        self.cores = session.cores(context)
        tasks = plan_tasks(found, self.cores, self.options.split_size)
        for job in (self, *others):
            job.work, job._ready = found.total_work + job.earlier.get("work", 0), time.monotonic()
        size = sum(source.size for source in self.sources) / 1e6
        log.info("Reading %s file(s), %.1f MB, in %s task(s)", len(self.sources), size, len(tasks))
        return context, tasks

    def reports(self, tasks: int) -> list[dict[str, Any]]:
        """What each task left with `leave_report`."""
        uris = (report_uri(self.output.staging, task) for task in range(tasks))
        try:
            return [orjson.loads(storage.read_bytes(uri)) for uri in uris]
        except FileNotFoundError:
            raise LexsemError(
                f"The executors' files are not in {self.output.folder}. On a cluster, the output"
                " must be on storage that every machine shares."
            ) from None

    def checked_step(self, reports: Sequence[dict[str, Any]]) -> Step:
        """Check that the planned files and bytes were read, and describe the run."""
        receipt = Receipt(**{key: deepcopy(self.earlier[key]) for key in _CARRIED if self.earlier})
        for report in reports:
            receipt.add(Receipt(**report["receipt"]))
        for reason, uri in self._listing.skipped if not self.earlier else ():
            receipt.note(reason, 1, uri.__str__)
        self._ledger.record(self.sources, receipt)
        if not receipt.tokens:
            raise LexsemError(
                f"{', '.join(self._inputs)}: no tokens. See what lexsem finds there with"
                " `lexsem inspect`."
            )
        reading = self._settings["reading"] | {"tagger": receipt.tagger}
        return {
            "inputs": list(dict.fromkeys([*self.earlier.get("inputs", ()), *self._inputs])),
            "files": len(self._ledger.files),
            "settings": self._settings,
            **{key: getattr(receipt, key) for key in _CARRIED},
            "work": self.work,
            "corpus": self._ledger.fingerprint(reading),
            "ledger": self.output.attach(self._ledger.encode()),
        }

    def timings(self) -> dict[str, float]:
        now = time.monotonic()
        return {"start": round(self._ready - self._began, 2), "work": round(now - self._ready, 2)}


_CARRIED = ("tokens", "sentences", "tagger", "layouts", "set_aside")


def _tagger_identity(reading: Reading) -> str:
    from lexsem.tagging import load_tagger

    return load_tagger(reading.tagger).identity


@contextmanager
def corpus_jobs(
    settings: Mapping[tuple[str, ...], dict[str, Any]],
    inputs: Path | Sequence[Path],
    folder: Path,
    options: JobOptions,
) -> Iterator[list[CorpusJob]]:
    """A job for each entry of `settings`, whose keys are the tables that the job writes."""
    listing = list_sources(inputs, storage.resolve(folder))
    with open_output(folder, list(chain(*settings)), options.table_format) as output:
        paths, jobs = list(map(storage.resolve, as_paths(inputs))), []
        for (table, *_), chosen in settings.items():
            jobs.append(CorpusJob(table, paths, listing, output, chosen, options))
            if not jobs[-1].sources:
                log.info("%s/%s is up to date", folder, table)
        yield jobs


@contextmanager
def corpus_job(
    tables: Sequence[str],
    inputs: Path | Sequence[Path],
    folder: Path,
    settings: dict[str, Any],
    options: JobOptions,
) -> Iterator[CorpusJob]:
    with corpus_jobs({tuple(tables): settings}, inputs, folder, options) as jobs:
        yield jobs[0]


def report_uri(staging: str, task: int) -> str:
    return f"{staging}/task-{task}.json"


def leave_report(staging: str, task: int, receipt: Receipt, **more: Any) -> None:
    """A file, not a result: it can outgrow `maxResultSize`, and it marks the task as done."""
    storage.make_folder(staging)
    storage.write_bytes(
        report_uri(staging, task), orjson.dumps({"receipt": receipt, **more}), staging
    )
