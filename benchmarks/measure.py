"""Whole processes, timed, with the peak memory of all their children together."""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

CHECKOUT = Path(__file__).resolve().parents[1]
CONTEXTS = CHECKOUT / "benchmarks/contexts.toml"
BIN = Path(sys.executable).parent
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()


class Measured(NamedTuple):
    seconds: float
    gigabytes: float
    output: str


def data_folder():
    if not os.environ.get("LEXSEM_DATA"):
        sys.exit("Set LEXSEM_DATA to the folder of data sets: see docs/credits.md.")
    return Path(os.environ["LEXSEM_DATA"])


def files_in(folder):
    return sorted(path for path in folder.rglob("*") if path.is_file())


def measure(*command, repeats=1, keep_output=True):
    """The fastest of `repeats` runs."""
    return min(_once(list(map(str, command)), keep_output) for _ in range(repeats))


def _once(command, keep_output):
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as log:
        began, peak = time.monotonic(), 0
        process = psutil.Popen(
            command, stdout=out if keep_output else subprocess.DEVNULL, stderr=log
        )
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            with suppress(psutil.TimeoutExpired):
                process.wait(0.2)
        seconds = time.monotonic() - began
        out.seek(0), log.seek(0)
        if process.returncode:
            sys.exit(f"{' '.join(command)[:300]} failed:\n{log.read()}")
        return Measured(seconds, peak / 1e9, out.read())


def own_peak():
    """This process's peak memory in GB, on Linux. getrusage would include its parent's."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1e6


def submit(job, *arguments, spark=(), repeats=1):
    return measure(
        BIN / "spark-submit", *spark, CHECKOUT / "jobs" / job, *arguments, repeats=repeats
    )


def copies(file, count, folder):
    """Hard links: distinct files that take no room."""
    folder.mkdir(parents=True)
    for number in range(count):
        os.link(file, folder / f"{number}-{file.name}")
    return folder


def table(*header):
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)


def row(*cells):
    print(
        f"| {' | '.join(f'{c:,.2f}' if isinstance(c, float) else str(c) for c in cells)} |",
        flush=True,
    )
