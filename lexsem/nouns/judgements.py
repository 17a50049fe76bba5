"""`judgements.tsv`: the answers and seeds that a user gave in the workbench.

The file only grows. Each action is appended in one write, under a lock, and is on the disk before
it counts. A later row overrules an earlier one, and a row `undo` cancels its class's last action.
"""

import os
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path

from filelock import FileLock

from lexsem.errors import LexsemError
from lexsem.nouns.classes import class_name
from lexsem.nouns.records import Judgement

NAME = "judgements.tsv"
# None is the start of another, so a row that was cut short is never taken for a whole one.
ANSWERS = ("yes", "no", "seed", "withdrawn", "removed", "undo")
YES, NO, SEED, WITHDRAWN, REMOVED, UNDO = ANSWERS
_HEADER = "time\tclass\tnoun\tanswer"


class JudgementFile:
    def __init__(self, results: Path) -> None:
        self.path = results / NAME

    def stamp(self) -> tuple[int, int] | None:
        """Changes whenever the file does."""
        status = self.path.stat() if self.path.exists() else None
        return (status.st_size, status.st_mtime_ns) if status else None

    def standing(self) -> list[Judgement]:
        """The seeds and answers that still count, oldest first."""
        seeds: dict[tuple[str, str], Judgement] = {}
        answers: dict[tuple[str, str], Judgement] = {}
        order = [row for action in self._actions() for row in action]
        for row in order:
            key = row["noun_class"], row["noun"]
            answers.pop(key, None)
            if row["answer"] == REMOVED:
                seeds, answers = (
                    {key: kept for key, kept in rows.items() if key[0] != row["noun_class"]}
                    for rows in (seeds, answers)
                )
            elif row["answer"] == SEED:
                seeds[key] = row
            elif row["answer"] != WITHDRAWN:
                answers[key] = row
        kept = {id(row) for row in (*seeds.values(), *answers.values())}
        return [row for row in order if id(row) in kept]

    def add(self, noun_class: str, nouns: Sequence[str], answer: str) -> None:
        with self._lock():
            self._append(noun_class, nouns, answer)

    def undo(self, noun_class: str | None = None) -> Judgement | None:
        """Cancel the last action, in one class or in any. Returns its first row."""
        with self._lock():
            for first, *_ in reversed(self._actions()):
                if noun_class in (None, first["noun_class"]):
                    self._append(first["noun_class"], [first["noun"]], UNDO)
                    return first
        return None

    def _lock(self) -> FileLock:
        return FileLock(self.path.with_name(f".{NAME}.lock"))

    def _append(self, noun_class: str, nouns: Sequence[str], answer: str) -> None:
        time = datetime.now(UTC).isoformat(timespec="microseconds")
        text = "".join(f"{time}\t{noun_class}\t{noun}\t{answer}\n" for noun in nouns)
        with self.path.open("a+b") as file:
            file.seek(0)
            earlier = file.read()
            last = earlier.rpartition(b"\n")[2]
            if _parse(last):
                text = f"\n{text}"
            elif last:  # A writer was killed here, before its answer counted.
                file.truncate(len(earlier := earlier.removesuffix(last)))
            file.write((text if earlier else f"{_HEADER}\n{text}").encode())
            file.flush()
            os.fsync(file.fileno())

    def _actions(self) -> list[list[Judgement]]:
        """The rows that were not undone, grouped as they were written."""
        actions: list[list[Judgement]] = []
        same = groupby(self._rows(), lambda row: (row["time"], row["noun_class"], row["answer"]))
        for (_, noun_class, answer), rows in same:
            if answer != UNDO:
                actions.append(list(rows))
            elif own := [at for at, a in enumerate(actions) if a[0]["noun_class"] == noun_class]:
                del actions[own[-1]]
        return actions

    def _rows(self) -> list[Judgement]:
        lines = self.path.read_bytes().split(b"\n") if self.path.exists() else []
        rows = []
        for number, line in enumerate(lines, 1):
            if row := _parse(line):
                rows.append(row)
            elif (
                line.strip()
                and not line.rstrip().lower().endswith(_HEADER.encode())
                and number < len(lines)
            ):
                raise LexsemError(
                    f"{self.path}, line {number}: a row is a time, a class, a noun and one of"
                    f" {', '.join(ANSWERS)}, with tabs between, in UTF-8. Mend or remove the line."
                )
        return rows


def _parse(line: bytes) -> Judgement | None:
    try:
        time, name, noun, answer = (cell.strip() for cell in line.decode("utf-8-sig").split("\t"))
        row = Judgement(time=time, noun_class=class_name(name), noun=noun, answer=answer.lower())
    except (ValueError, LexsemError):
        return None
    return row if row["answer"] in ANSWERS else None
