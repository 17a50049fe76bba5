"""`lexsem serve` through HTTP, and the report's writing and its page in Chromium.

python benchmarks/serve.py DIR [--terms 30]

DIR is the output of `lexsem run`. A copy is served, so that DIR gets no judgements. Each row has
the wall time, and the CPU time of the server, which tells more on a busy machine.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import numpy as np
import psutil
from measure import row, table

from lexsem import open_run
from lexsem.pipeline.report import write_report

RUNAWAY = '[]{1,30} @[] []{1,30} [word=".*e.*"] []{1,30}'


class Served:
    def __init__(self, folder):
        began = time.monotonic()
        command = [sys.executable, "-m", "lexsem", "serve", "--tables", folder, "--port", "0"]
        self.process = psutil.Popen(command, stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().split()[-1]
        urlopen(self.address).read()
        self.classes = self.ask("classes")["names"]
        self.ask("candidates", name=self.classes[0], show="questions", count=10)
        self.ready = time.monotonic() - began, self.cpu()

    def cpu(self):
        return sum(self.process.cpu_times()[:2])

    def ask(self, call, **values):
        headers = {"Content-Type": "application/json"}
        request = Request(f"{self.address}api/{call}", json.dumps(values).encode(), headers)
        return json.load(urlopen(request))

    def time(self, title, action, items):
        walls, cpus = [], []
        for item in items:
            began, cpu = time.monotonic(), self.cpu()
            action(item)
            walls.append(time.monotonic() - began), cpus.append(self.cpu() - cpu)
        row(title, *(f"{value:.3f}" for value in (median(walls), max(walls), median(cpus))))


def sample_of_terms(folder, count):
    """Evenly spread over the logarithm of the frequency rank, from the commonest noun down."""
    nouns = open_run(folder).table("nouns").sort_by([("freq", "descending")])
    ranks = np.geomspace(1, min(len(nouns), 30_000), count).astype(int) - 1
    return nouns["noun"].take(np.unique(ranks)).to_pylist()


def server(folder, count):
    served = Served(folder)
    ask, name = served.ask, served.classes[0]

    def entry(term):
        ask("entry", term=term)
        ask("evidence", name=name, term=term)

    def judge(member):
        ask("judge", name=name, term=questions[0]["noun"], member=member)
        questions[:] = ask("candidates", name=name, show="questions", count=10)["rows"]

    try:
        table("From the server", "Median seconds", "Slowest", "Median CPU seconds")
        row("Start, to the first questions", served.ready[0], "", served.ready[1])
        terms = [term for term in sample_of_terms(folder, count) if ask("entry", term=term)["noun"]]
        served.time("An entry with its evidence", entry, terms)
        served.time("A sketch", lambda term: ask("sketch", word=term), terms)
        served.time("A page of lines", lambda term: ask("lines", what=term), terms)
        questions = ask("candidates", name=name, show="questions", count=10)["rows"]
        served.time("A judgement, to the new questions", judge, [True, False] * (count // 2))
        with ThreadPoolExecutor(1) as pool:
            began, runaway = time.monotonic(), pool.submit(ask, "lines", what=RUNAWAY)
            served.time("The same, beside a runaway query", judge, [True, False] * 3)
            if isinstance(runaway.exception(), HTTPError):
                row("That query, until it is stopped", time.monotonic() - began, "", "")
        print(f"\nThe server holds {served.process.memory_info().rss / 1e9:.1f} GB.")
    finally:
        served.process.kill()


def report(folder):
    began, cpu = time.monotonic(), time.process_time()
    path = write_report(folder, folder / "timed.html")
    seconds = f"{time.monotonic() - began:.1f} s ({time.process_time() - cpu:.1f} CPU s)"
    print(f"\nThe report has {path.stat().st_size / 1e6:.1f} MB, and is written in {seconds}.")
    if not (chromium := shutil.which("chromium")):
        return print("Chromium is not on the path, so the page is not timed.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = ("gpu", "quic", "background-networking", "component-update", "sync")
        page = playwright.chromium.launch(
            executable_path=chromium,
            args=[f"--disable-{flag}" for flag in flags],
            chromium_sandbox=os.geteuid() != 0,
        ).new_page(offline=True)
        views = {
            "Load": ("", ".trust"),
            "Search": ("entries?find=*ist", ".entries"),
            "Open an entry": ("entry?term=war", ".verdict"),
            "Sort by term": ("entries?sort=noun", ".entries"),
        }
        table("In the report", "Seconds")
        for title, (view, shown) in views.items():
            began = time.monotonic()
            page.goto(f"{path.as_uri()}#{view}")
            page.wait_for_selector(shown)
            row(title, time.monotonic() - began)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--terms", type=int, default=30, help="How many terms are timed.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        copy = shutil.copytree(arguments.folder, Path(work, "out"))
        server(copy, arguments.terms)
        report(copy)
