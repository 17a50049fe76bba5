"""One writer for each output folder."""

import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import filelock

from lexsem import storage
from lexsem.errors import LexsemError
from lexsem.store.manifest import WORK

LEASE_SECONDS = 60


def _busy(folder: str, advice: str = "") -> LexsemError:
    return LexsemError(f"Another job is writing to {folder}. Wait for it to end{advice}.")


@contextmanager
def locked(folder: str) -> Iterator[Callable[[], None]]:
    """Yields a check to make before committing, which fails if the lock was lost."""
    if not storage.is_local(folder):
        with _leased(folder) as check:
            yield check
        return
    try:
        held = filelock.FileLock(f"{folder}/{WORK}/lock").acquire(blocking=False)
    except filelock.Timeout:
        raise _busy(folder) from None
    with held:
        yield lambda: None


@contextmanager
def _leased(folder: str) -> Iterator[Callable[[], None]]:
    """Object stores have no locks. Each writer keeps a file fresh, and looks for the others'."""
    leases = f"{folder}/{WORK}/leases"
    mine, ended = f"{leases}/{uuid.uuid4().hex}", threading.Event()
    writing = threading.Lock()  # HDFS lets a file have one writer at a time.

    def touch() -> None:
        with writing:
            storage.write_bytes(mine, b"lease", leases)

    def check() -> None:
        touch()
        times = {e: int(e.stamp) for e in storage.children(leases).values() if e}
        now = max(times.values())  # The store's clock, not ours.
        for lease, time in times.items():
            if lease.uri != mine and now - time < LEASE_SECONDS:
                raise _busy(folder, f", or {LEASE_SECONDS} seconds if it was killed")
            if lease.uri != mine:
                storage.remove(lease)

    def renew() -> None:
        while not ended.wait(LEASE_SECONDS / 4):
            with suppress(OSError):  # `check` decides.
                touch()

    storage.make_folder(leases)
    renewal = threading.Thread(target=renew, daemon=True)
    renewal.start()
    try:
        check()
        yield check
    finally:
        ended.set()
        renewal.join()
        storage.remove(storage.entry(mine))
