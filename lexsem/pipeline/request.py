"""What a run was asked for, and how far it has got."""

import logging
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from lexsem import storage
from lexsem.errors import TooLittleData
from lexsem.lists import ListSource
from lexsem.nouns.corrections import Corrections
from lexsem.nouns.settings import NounSettings
from lexsem.pipeline.steps import P, Step
from lexsem.spark.job import JobOptions
from lexsem.store import Run, artefacts, open_run
from lexsem.store.records import Kind

log = logging.getLogger("lexsem")


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    """The options of `lexsem run`."""

    settings: NounSettings = field(default_factory=NounSettings)
    corrections: Corrections = ()
    shares: Mapping[str, float] = field(default_factory=dict)
    contexts: storage.Path | None = None
    min_freq: int = 1
    terms: bool = True
    pairs: "ListSource | None" = None
    protocol: str = "collapsed"
    senses: bool | None = None  # None makes them only if a result needs them.
    wordnet: storage.Path | None = None  # From `import-wordnet`.
    store: bool = True
    dedupe: bool = False
    results: storage.Path | None = None  # Another folder for all but the tables.
    options: JobOptions = field(default_factory=JobOptions)


@dataclass
class Progress:
    """One run under way. Each stage reads what was `asked`, and notes here what it has made."""

    asked: RunOptions
    inputs: list[str]  # Once the corpus is stored, these name it.
    output: storage.Path
    job: JobOptions
    made: dict[str, Kind] = field(default_factory=dict)  # By folder, within `results`.
    seconds: dict[str, float] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)  # What lacked data, and why.

    @property
    def destination(self) -> str:
        """Where all but the tables belong."""
        return storage.resolve(self.asked.results or self.output)

    @cached_property
    def results(self) -> Path:
        """Where they are made: there, or on a local disk first if that is a URI."""
        is_local = storage.is_local(self.destination)
        return Path(self.destination) if is_local else artefacts.scratch_folder()

    def open(self) -> Run:
        return open_run(self.output, results=self.results)

    def place(self, kind: Kind) -> Path:
        return self.results / kind.folder

    def has(self, kind: Kind) -> bool:
        return kind.folder in self.made

    def load(self, kind: Kind) -> artefacts.Artefact | None:
        return artefacts.load(self.place(kind), kind) if self.has(kind) else None

    def make(self, name: str, step: Step[P, Any], /, *args: P.args, **kwargs: P.kwargs) -> bool:
        """Bring a step's result up to date. False if the corpus is too small for it."""
        output = Path(step.arguments(*args, **kwargs)["output"])
        with self.timed(name):
            if not step.update(*args, **kwargs):
                log.info("%s is up to date", output)
                artefacts.load(output, step.kind).warn_of_edits()
            self.made[output.relative_to(self.results).as_posix()] = step.kind
        return name not in self.skipped

    @contextmanager
    def timed(self, name: str) -> Iterator[None]:
        log.info("== %s", name)
        began = time.monotonic()
        try:
            yield
        except TooLittleData as error:
            self.skip(name, str(error))
        self.seconds[name] = round(time.monotonic() - began, 2)

    def skip(self, name: str, reason: str) -> None:
        log.warning("Warning: going on without %s. %s", name, reason)
        self.skipped[name] = reason
