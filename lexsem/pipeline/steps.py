"""Doing a step only if its inputs have changed, and going on without one that lacks data."""

import logging
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import orjson
import xxhash

from lexsem import __version__, storage
from lexsem.artefacts import Kind
from lexsem.errors import TooLittleData
from lexsem.store.manifest import WORK

log = logging.getLogger("lexsem")


def digest(path: Path | str | None) -> str | None:
    """Stands for the content of a small file, if there is one."""
    if not path or not Path(path).is_file():
        return None
    return xxhash.xxh3_64_hexdigest(Path(path).read_bytes())


def version_of(folder: Path, kind: Kind) -> str | None:
    """A result's manifest holds the checksums of its files, so it stands for all of them."""
    return digest(folder / f"{kind.name}.json")


@contextmanager
def said_once(logger: logging.Logger) -> Iterator[None]:
    """Steps that read the same list would each warn of the same things."""
    said: Counter[str] = Counter()

    def is_new(record: logging.LogRecord) -> bool:
        said[record.getMessage()] += 1
        return said[record.getMessage()] == 1

    logger.addFilter(is_new)
    try:
        yield
    finally:
        logger.removeFilter(is_new)


class Steps:
    """A finished step leaves a mark with its settings and its result's checksum."""

    def __init__(self, folder: Path) -> None:
        self._marks = folder / WORK / "steps"
        self.seconds: dict[str, float] = {}
        self.skipped: dict[str, str] = {}  # Step -> why the corpus was too small for it.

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

    def make(
        self, name: str, result: Path, kind: Kind | None, needs: Any, work: Callable[[], object]
    ) -> bool:
        """Whether `result`, a folder of this `kind` or else a file, is now as `needs` describes."""

        def state() -> object:
            return version_of(result, kind) if kind else digest(result), _has_files(result, kind)

        return self.once(name, result, [needs, kind and kind.version], state, work)

    def once(
        self,
        name: str,
        result: Path,
        needs: Any,
        state: Callable[[], object],
        work: Callable[[], object],
    ) -> bool:
        """`work`, unless `needs` and the result's `state` are as they were after the last time."""
        mark = self._marks / f"{result.name}.json"

        def key() -> bytes:
            described = orjson.dumps([__version__, needs, state()], default=str)
            return xxhash.xxh3_64_hexdigest(described).encode()

        with self.timed(name):
            if mark.is_file() and mark.read_bytes() == key():
                log.info("%s is up to date", result)
            else:
                work()
                self._marks.mkdir(parents=True, exist_ok=True)
                storage.write_bytes(storage.resolve(mark), key(), str(self._marks))
        return name not in self.skipped


def _has_files(result: Path, kind: Kind | None) -> bool:
    if not kind or not (manifest := result / f"{kind.name}.json").is_file():
        return False
    return all((result / name).is_file() for name in orjson.loads(manifest.read_bytes())["files"])
