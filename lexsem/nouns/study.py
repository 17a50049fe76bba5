"""Labels, tables and a method, brought together for evaluation or training."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from threadpoolctl import threadpool_limits

from lexsem.errors import LexsemError, TooLittleData
from lexsem.learn.folds import stratified
from lexsem.lists import Label
from lexsem.nouns.classes import load_classes
from lexsem.nouns.corpus import Corpus, Evidence
from lexsem.nouns.gold import draw_gold, generator, read_labels
from lexsem.nouns.method import Method
from lexsem.nouns.paper import PaperMethod
from lexsem.nouns.ridge import RidgeMethod
from lexsem.vectors import load_vectors

log = logging.getLogger(__name__)

# NumPy and SciPy each bring a BLAS, whose idle threads fight for the cores between small solves.
one_thread = threadpool_limits.wrap(1, "blas")


@dataclass(frozen=True)
class Settings:
    gold: Path | str | None = None  # without it, lists are drawn for `classes`
    classes: Sequence[Path | str] = ()  # as for `load_classes`
    first_sense: bool = False
    method: str = "default"  # or "paper"
    vectors: Path | str | None = None
    similarities: bool = False  # use the noun_similarities table
    seed: int = 0

    def __post_init__(self) -> None:
        if self.method not in ("default", "paper"):
            raise LexsemError(f"The method is default or paper, not {self.method!r}.")
        if self.method == "paper" and (self.vectors or self.similarities):
            raise LexsemError("The paper's method takes neither --vectors nor --similarities.")
        if self.gold and (self.classes or self.first_sense):
            raise LexsemError(
                "--class and --first-sense are for drawing lists. Drop them or --gold."
            )

    def labels(self, corpus: Corpus) -> list[Label]:
        if self.gold:
            return read_labels(self.gold)
        classes = load_classes(self.classes)
        return draw_gold(classes, corpus, first_sense=self.first_sense, seed=self.seed)

    def prepare(self, corpus: Corpus, rows: np.ndarray) -> tuple[Method, Evidence]:
        if self.method == "paper":
            return PaperMethod.prepare(corpus, rows, self.seed)
        vectors = load_vectors(self.vectors) if self.vectors else None
        return RidgeMethod.prepare(corpus, rows, self.seed, vectors, self.similarities)

    def describe(self) -> dict[str, Any]:
        paths = {key: str(value) for key, value in vars(self).items() if isinstance(value, Path)}
        return vars(self) | paths | {"classes": list(map(str, self.classes))}


@dataclass
class Task:
    """One class's labelled nouns, as rows of a corpus."""

    name: str
    rows: np.ndarray
    member: np.ndarray
    background: np.ndarray  # unlabelled nouns
    missing: list[str]  # labelled nouns that the corpus lacks
    assumed: np.ndarray  # those of `rows` that are random nouns, taken for non-members
    uncorrected: int  # the rows after these were added by corrections

    @property
    def all_rows(self) -> np.ndarray:
        return np.append(self.rows, self.background)

    def summary(self) -> dict[str, Any]:
        return {
            "nouns": len(self.rows),
            "assumed_non_members": len(self.assumed),
            "missing": len(self.missing),
            "missing_nouns": self.missing,
        }

    def answers(self) -> list[bool | None]:
        """The label of each of `all_rows`, where somebody gave one."""
        given = self.member.astype(object)
        given[np.isin(self.rows, self.assumed)] = None
        return given.tolist() + [None] * len(self.background)

    def correct(self, corpus: Corpus, corrections: Sequence[Label]) -> None:
        """Overrule labels and append new ones."""
        fixes = [label for label in corrections if label.noun_class == self.name]
        rows = corpus.rows([label.noun for label in fixes])
        labels = dict(zip(self.rows.tolist(), self.member.tolist(), strict=True))
        for row, label in zip(rows.tolist(), fixes, strict=True):
            if row < 0:
                log.warning("Warning: the corpus lacks the corrected noun %s.", label.noun)
                self.missing.append(label.noun)
            else:
                labels[row] = label.member
        self.rows, self.member = np.array(list(labels)), np.array(list(labels.values()))
        self.assumed = np.setdiff1d(self.assumed, rows)
        self.background = np.setdiff1d(self.background, rows)
        _require_enough(self.name, self.member[: self.uncorrected], 2)

    def folds(self, count: int, seed: int) -> np.ndarray:
        """Each labelled row's fold, with members spread evenly."""
        return stratified(self.member, count, generator(seed, self.name))


def make_tasks(
    corpus: Corpus,
    labels: Sequence[Label],
    settings: Settings,
    folds: int,
    unlabelled: int,
    also: Corpus | None = None,
) -> list[Task]:
    """A task for each class, on the nouns that `corpus` has, and `also` too if given."""
    tasks = []
    for name in dict.fromkeys(label.noun_class for label in labels):
        nouns = [label.noun for label in labels if label.noun_class == name]
        member = np.array([label.member for label in labels if label.noun_class == name])
        rows = corpus.rows(nouns)
        found = (rows >= 0) & ((also or corpus).rows(nouns) >= 0)
        missing = [noun for noun, there in zip(nouns, found, strict=True) if not there]
        if missing:
            some = ", ".join(missing[:5]) + ", ..." * (len(missing) > 5)
            lacks = f"{len(missing)} of the {len(nouns)} nouns of {name}"
            log.warning("Warning: the corpus lacks %s, which are left out: %s", lacks, some)
        taken, rows, members_only, member = rows, rows[found], member.all(), member[found]
        random = generator(settings.seed, name)
        assumed = rows[:0]
        if members_only and len(rows):
            assumed = corpus.peers(rows, len(rows), taken, random)
            if also:
                assumed = assumed[also.rows(corpus.nouns.take(assumed).to_pylist()) >= 0]
            log.info("%s has no non-members: %d random nouns stand in.", name, len(assumed))
        rows, member = np.append(rows, assumed), np.append(member, np.zeros(len(assumed), bool))
        _require_enough(name, member, folds)
        wanted = unlabelled if settings.method == "default" else 0
        background = corpus.peers(rows, wanted, np.append(taken, assumed), random)
        tasks.append(Task(name, rows, member, background, missing, assumed, len(rows)))
    return tasks


def _require_enough(name: str, member: np.ndarray, folds: int) -> None:
    if min(member.sum(), (~member).sum()) < folds:
        raise TooLittleData(
            f"{name} has {member.sum()} members and {(~member).sum()} non-members in the "
            f"corpus, too few for {folds} folds. Label at least {folds} of each, as lemmas "
            "in the singular, or count more text."
        )


class Study:
    """The evidence on every noun of some tasks, read once."""

    def __init__(
        self, corpus: Corpus, tasks: Sequence[Task], settings: Settings, more: ArrayLike = ()
    ) -> None:
        wanted = [np.array(more, np.int64), *(task.all_rows for task in tasks)]
        self.rows = np.unique(np.concatenate(wanted))
        self.method, self._evidence = settings.prepare(corpus, self.rows)

    def places(self, rows: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.rows, rows)

    def evidence(self, rows: np.ndarray) -> Evidence:
        return self._evidence[self.places(rows)]
