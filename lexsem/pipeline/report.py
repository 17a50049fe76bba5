"""The step that writes the report."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lexsem import storage
from lexsem.errors import LexsemError
from lexsem.pipeline.steps import Step
from lexsem.store import Run, artefacts, open_run
from lexsem.store.kinds import MAKERS
from lexsem.store.records import Kind
from lexsem.web.page import render_report

if TYPE_CHECKING:
    from lexsem.pipeline.request import Progress

REPORT = Kind("report", 1, "lexsem report", ".")
FILE = "report.html"
_MARK = b'<meta name="generator" content="lexsem'


def write_report(
    tables: storage.Path,
    output: storage.Path | None = None,
    *,
    results: storage.Path | None = None,
    lexicon: storage.Path | None = None,
    scores: Sequence[storage.Path] | None = None,
    inputs: storage.Path | Sequence[storage.Path] = (),
) -> Path:
    """Write the report, by default as report.html beside the results, and return its path.

    `scores` are outputs of either `evaluate`; later noun scores serve as baselines of the first.
    They and the `lexicon` default to what `lexsem run` left in `results`, or else in `tables`.
    """
    run = open_run(tables, results=results)
    check_report_path(target := Path(output) if output else run.results / FILE)
    page = render_report(run, lexicon, scores, inputs)
    if not output:
        _commit(run.results, page)
        return target
    target.parent.mkdir(parents=True, exist_ok=True)
    storage.write_bytes(storage.resolve(target), page.encode(), str(target.resolve().parent))
    return target


def report_on(progress: "Progress") -> None:
    shown = [progress.results / folder for folder in progress.made]
    progress.make("report", _report, progress.open(), progress.results, shown, progress.skipped)


def check_report_path(target: Path) -> None:
    if target.is_dir():
        raise LexsemError(f"{target} is a folder. Name a file, such as {target / FILE}.")
    if target.exists():
        with target.open("rb") as file:
            if _MARK not in file.read(1000):
                raise LexsemError(
                    f"{target} is not a lexsem report. Move it, or name another file."
                )


def _render(tables: Run, output: Path, *shown: object) -> None:
    _commit(output, render_report(tables, None, None, ()))


def _commit(folder: Path, page: str) -> None:
    with artefacts.writing(folder, REPORT, {}, replaces=[FILE]) as draft:
        draft.put(FILE, page)


_report = Step(REPORT, _render, reads=list(MAKERS))
