"""A results folder as the server holds it open. It follows a `run` that replaces the results."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

from lexsem import storage
from lexsem.errors import LexsemError
from lexsem.explore.explorer import Explorer
from lexsem.nouns.entries import MODEL
from lexsem.nouns.live import LiveLexicon
from lexsem.store import Run, artefacts, open_run
from lexsem.store.records import digest
from lexsem.taxonomy import Placer, open_placer
from lexsem.web.forms import Forms
from lexsem.web.page import render_live_page, render_live_scores

T = TypeVar("T")
SEARCHES = 4  # That may run at once. The server's other threads stay free for judging.


class Busy(LexsemError):
    """The call may succeed a little later."""


class _Once(Generic[T]):
    """A value that the first thread to need it makes, while the others wait."""

    def __init__(self, make: Callable[[], T]) -> None:
        self._make, self._lock = make, threading.Lock()
        self._made: list[T] = []

    def __call__(self) -> T:
        with self._lock:
            if not self._made:
                self._made.append(self._make())
            return self._made[0]


class Snapshot:
    """The folder after one commit. Each part is opened when it is first needed."""

    def __init__(self, run: Run, key: str) -> None:
        self.run, self.commit = run, str(run.manifest.run)
        self.explorer = _Once(lambda: Explorer(run.folder))
        self.fields = _Once(lambda: self.explorer().fields())
        self.forms = _Once(lambda: Forms(run))
        self.placer: _Once[Placer] = _Once(lambda: open_placer(run.folder))
        self.page = _Once(lambda: render_live_page(run, key, self.commit))
        self.scores = _Once(lambda: render_live_scores(run))


class Workbench:
    """It is safe to share between threads."""

    def __init__(self, tables: storage.Path, results: storage.Path | None = None) -> None:
        self._tables, self._results = os.fspath(tables), os.fspath(results) if results else None
        run = open_run(tables, results=results)
        run.step("counts")
        # A tab names its folder in each call, in case another is now served at the same port.
        self.key = digest(storage.resolve(results or tables))
        self._snapshot = Snapshot(run, self.key)
        self._live: LiveLexicon | None = None
        self._lexicon_lock, self._searches = threading.Lock(), threading.Semaphore(SEARCHES)

    @property
    def now(self) -> Snapshot:
        return self._snapshot

    def refresh(self) -> None:
        run = open_run(self._tables, results=self._results)
        if run.manifest != self._snapshot.run.manifest:
            self._snapshot = Snapshot(run, self.key)

    def model_problem(self) -> str | None:
        """Why the folder's model, if it has one, does not fit its tables."""
        run = self.now.run
        try:
            if artefacts.exists(run.place(MODEL), MODEL):
                run.result(MODEL)
        except LexsemError as error:
            return str(error)
        return None

    @contextmanager
    def lexicon(self) -> Iterator[LiveLexicon]:
        """The lexicon with every judgement so far, for one thread at a time."""
        with self._lexicon_lock:
            # Until a run has made its model, the earlier lexicon serves, and takes judgements.
            if not self._live or (self._live.is_stale() and not self.model_problem()):
                self._live = LiveLexicon(self._tables, self._results)
            self._live.refresh()
            yield self._live

    @contextmanager
    def searching(self) -> Iterator[Explorer]:
        """For a search that may take until its time is up."""
        if not self._searches.acquire(blocking=False):
            raise Busy(f"{SEARCHES} searches are running. Try again in a few seconds.")
        try:
            yield self.now.explorer()
        finally:
            self._searches.release()
