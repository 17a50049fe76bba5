"""What the jobs that read a corpus share: planning, appending, and checking before the commit."""

import json
import logging
import os
import re
import shlex
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import msgspec
from pyspark import SparkContext

from lexsem import __version__, storage
from lexsem.corpus.files import Listing, as_paths, list_sources
from lexsem.corpus.layout import Reading
from lexsem.corpus.ledger import Files, Ledger, chosen_options, drop_copies
from lexsem.corpus.plan import Task, plan_tasks, survey
from lexsem.corpus.receipt import Receipt
from lexsem.errors import LexsemError
from lexsem.spark import session
from lexsem.spark.publish import start_for
from lexsem.spark.shipping import Shipment, ship
from lexsem.storage import Path
from lexsem.store import Run
from lexsem.store.kinds import COLLOCATES, COUNT, RUN, TAG
from lexsem.store.output import Output, open_output
from lexsem.store.records import Kind, Settings, Step, encode

log = logging.getLogger("lexsem")

_CARRIED = ("tokens", "sentences", "tagger", "layouts", "set_aside")  # From receipts to steps.
_SUMMED = (COUNT, COLLOCATES)  # New files can be added to these in any order.


@dataclass(frozen=True)
class JobOptions:
    reading: Reading = Reading()
    launch: session.Launch = session.Launch()
    table_format: str | None = None  # "parquet" or "delta". None keeps the folder's.
    append: bool = False  # Add new files to the earlier result.
    skip_unchanged: bool = False  # Keep as much of the earlier result as is still right.
    partitions: int | None = None  # Files per table.
    split_size: int | None = None  # Bytes of a plain vertical file per task.


@dataclass
class TaskReport:
    """What a task leaves in a file. A result could outgrow `maxResultSize`."""

    receipt: Receipt
    hits: int = 0
    parts: list[Any] = field(default_factory=list)  # The files that it wrote.

    def leave(self, staging: str, task: int) -> None:
        storage.make_folder(staging)
        storage.write_bytes(f"{staging}/{report_name(task)}", encode(self), staging)

    @classmethod
    def collect(cls, staging: str, task: int) -> "TaskReport":
        return msgspec.convert(
            json.loads(storage.read_bytes(f"{staging}/{report_name(task)}")), cls
        )


def report_name(task: int) -> str:
    return f"task-{task}.json"


@dataclass(frozen=True)
class TaskReading:
    """A `Reading` on its way to a task, with the user's own tagger if it names one."""

    reading: Reading
    tagger: Shipment | None = None

    def unpack(self) -> Reading:
        return replace(self.reading, tagger=self.tagger.unpack()) if self.tagger else self.reading


class GivenCorpus(NamedTuple):
    inputs: list[str]
    listing: Listing
    origins: Files


class CorpusJob:
    """`earlier` is the step that this job adds to, if any. With no `sources`, it stands as is."""

    def __init__(
        self,
        kind: Kind,
        settings: Settings,
        given: GivenCorpus,
        output: Output,
        options: JobOptions,
    ) -> None:
        self.kind, self.output, self.options = kind, output, options
        self.run = Run(output.folder, output.manifest)  # The folder before this job.
        self.settings = msgspec.structs.replace(settings, reading=chosen_options(options.reading))
        self.sources = list(given.listing.sources.values())
        self.earlier: Step | None = None
        self.tagger: str | None = None
        self.work, self.reading = 0, TaskReading(options.reading)
        self._given, self._ledger = given, Ledger(origins=given.origins)
        self._earlier_inputs: list[str] = []
        self._began = self._ready = time.monotonic()
        own = output.manifest.steps.get(kind.name)
        base, counted = own, output.manifest.steps.get(COUNT.name)
        # In a run, each table must take in all that the folder has counted, and nothing else.
        if options.skip_unchanged and counted and kind != TAG:
            base = own if own and own.corpus == counted.corpus else counted
        if options.append and base:
            self._append_to(base, base is own)
        elif options.skip_unchanged and own and self.run.is_whole(kind.name):
            self._update(own)

    def _update(self, step: Step) -> None:
        if self._differences(step):
            return
        ledger = Ledger.load(self.output.folder, step.ledger)
        # A stored corpus keeps its files' names and order.
        if self.kind == TAG and [s.name for s in ledger.sources] != [s.name for s in self.sources]:
            return
        changes = ledger.compare(self.sources, self.options.reading)
        if not (changes.changed or changes.not_given) and (self.kind in _SUMMED or not changes.new):
            self._adopt(step, ledger, changes.new, changes.moved)

    def _append_to(self, step: Step, is_own: bool) -> None:
        self._earlier_inputs = self.run.inputs(step)
        ledger, differences = Ledger.load(self.output.folder, step.ledger), self._differences(step)
        shared = ("reading", "tagger")
        if blocking := [
            name for name in differences if name != "terms" and (is_own or name in shared)
        ]:
            raise self._refusal(f"The {' and '.join(blocking)} setting has changed", ledger)
        changes = ledger.compare_to_append(self.sources, self.options.reading)
        if changes.changed:
            raise self._refusal(f"{changes.changed[0]} has changed", ledger)
        can_add = self.kind in (TAG, *_SUMMED) or not changes.new
        if is_own and can_add and not differences and self.run.is_whole(self.kind.name):
            self._adopt(step, ledger, changes.new, changes.moved)
            return
        sources, lost = ledger.present(self.options.reading)  # All must be read again.
        if lost:
            raise self._refusal(f"{lost[0]} is needed again, and has changed or gone", ledger)
        self.sources = sources + changes.new
        self._ledger.origins = ledger.origins | self._given.origins

    def _adopt(self, step: Step, ledger: Ledger, new: list[Any], has_moved: bool) -> None:
        ledger.origins |= self._given.origins if new else {}
        self.earlier, self._ledger, self.sources = step, ledger, new
        if has_moved and not new:  # Searches need to know where the files are now.
            self.earlier = msgspec.structs.replace(step, **self._whereabouts())
            tables = {t: self.run.manifest.tables[t] for t in self.run.tables_of(self.kind.name)}
            self.output.commit({self.kind.name: (self.earlier, tables)})

    def _differences(self, step: Step) -> list[str]:
        now, then = self.settings.decisive(), step.settings.decisive()
        names = [name for name in now if now[name] != then[name]]
        if step.tagger and step.tagger != tagger_identity(self.options.reading):
            names.append("tagger")
        return names

    def _refusal(self, cause: str, ledger: Ledger) -> LexsemError:
        is_run = self.options.skip_unchanged or (self.kind == TAG and self.run.has("counts"))
        command = RUN.command if is_run else self.kind.command
        earlier = [uri for uri in self._earlier_inputs if storage.entry(uri)]
        inputs = list(dict.fromkeys([*_holding(earlier, ledger), *self._given.inputs]))
        if inputs[1:] and self.output.folder in inputs and self.run.has("corpus"):
            inputs.remove(self.output.folder)  # Name the files behind it, which may be given too.
            inputs = list(dict.fromkeys([*self.run.inputs(self.run.step("corpus")), *inputs]))
        words = shlex.join(["--input", *inputs, "--output", self.output.folder])
        return LexsemError(
            f"{cause} since {self.output.folder} was written, so nothing can be appended. Run over"
            f" the whole corpus without --append: `{command} {words}`, and your other options."
        )

    def start(
        self, *others: "CorpusJob", cores: int | None = None
    ) -> tuple[SparkContext, list[Task]]:
        """`others` have the same sources, and share the tasks."""
        found = survey(self.sources, self.options.reading)
        for layout in dict.fromkeys(layout.describe() for layout in found.layouts.values()):
            log.info("Format: %s", layout)
        if any(layout.needs_tagger(found.reading) for layout in found.layouts.values()):
            self.tagger = tagger_identity(found.reading)  # A bad name fails before Spark starts.
        context = start_for(self.output, self.options.launch)
        if found.reading.tagger not in ("default", "nltk") and os.path.isdir(found.reading.tagger):
            shipped = ship(context, found.reading.tagger, self.output.staging)
            self.reading = TaskReading(found.reading, shipped)
        self.cores = cores or session.cores(context)
        tasks = plan_tasks(found, self.cores, self.options.split_size)
        for job in (self, *others):
            job.work = found.total_work + (job.earlier.work if job.earlier else 0)
            job._ready = time.monotonic()
        size = sum(source.size for source in self.sources) / 1e6
        log.info("Reading %s file(s), %.1f MB, in %s task(s)", len(self.sources), size, len(tasks))
        return context, tasks

    def reports(self, tasks: int) -> list[TaskReport]:
        try:
            return [TaskReport.collect(self.output.staging, task) for task in range(tasks)]
        except FileNotFoundError:
            raise LexsemError(
                f"The executors' files are not in {self.output.folder}. On a cluster, the output"
                " must be on storage that every machine shares."
            ) from None

    def checked_step(self, reports: Sequence[TaskReport]) -> Step:
        """Check that the planned files and bytes were read, and describe the job."""
        earlier = msgspec.to_builtins(self.earlier) if self.earlier else {}
        receipt = Receipt(**{key: earlier[key] for key in _CARRIED if earlier})
        for report in reports:
            receipt.add(report.receipt)
        for reason, uri in self._given.listing.skipped if not earlier else ():
            receipt.note(reason, 1, uri.__str__)
        self._ledger.record(self.sources, receipt)
        if not receipt.tokens and (where := self.options.reading.where):
            raise LexsemError(
                f"No document has {' and '.join(where)}. `lexsem inspect` lists the fields and"
                " their values."
            )
        receipt.require_tokens(", ".join(self._given.inputs))
        return Step(
            settings=self.settings,
            corpus=self._ledger.fingerprint(self.settings.reading | {"tagger": receipt.tagger}),
            lexsem=__version__,
            files=len(self._ledger.files),
            work=self.work,
            **self._whereabouts(),
            **{key: getattr(receipt, key) for key in _CARRIED},
        )

    def _whereabouts(self) -> dict[str, Any]:
        folder = self.output.folder
        inputs = dict.fromkeys([*_holding(self._earlier_inputs, self._ledger), *self._given.inputs])
        return {
            "inputs": [storage.relative(uri, folder) for uri in inputs],
            "ledger": self.output.attach(self._ledger.encode(folder)),
        }

    def timings(self) -> dict[str, float]:
        now = time.monotonic()
        return {"start": round(self._ready - self._began, 2), "work": round(now - self._ready, 2)}


def _holding(inputs: list[str], ledger: Ledger) -> list[str]:
    """Those of the paths and patterns that the ledger's files still lie under."""
    starts = {uri: re.split(r"[*?[]", f"{uri}/")[0] for uri in inputs}
    return [
        uri for uri in inputs if any(f"{file}/".startswith(starts[uri]) for file in ledger.files)
    ]


def tagger_identity(reading: Reading) -> str:
    from lexsem.tagging import load_tagger

    return load_tagger(reading.tagger).identity


@contextmanager
def corpus_jobs(
    settings: Mapping[Kind, Settings],
    inputs: Path | Sequence[Path],
    folder: Path,
    options: JobOptions,
) -> Iterator[list[CorpusJob]]:
    """Lock the folder, and plan a job of each kind."""
    listing = list_sources(inputs, storage.resolve(folder))
    paths = list(map(storage.resolve, as_paths(inputs)))
    given = GivenCorpus(paths, listing, drop_copies(listing, options.reading))
    tables = [table for kind in settings for table in kind.tables]
    with open_output(folder, tables, options.table_format) as output:
        jobs = [
            CorpusJob(kind, chosen, given, output, options) for kind, chosen in settings.items()
        ]
        for job in jobs:
            if not job.sources:
                log.info("%s/%s is up to date", folder, job.kind.tables[0])
        yield jobs
