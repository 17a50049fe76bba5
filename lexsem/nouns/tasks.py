"""A class's labels as rows of a corpus, with non-members, for cross-validation."""

import logging
from dataclasses import dataclass

import numpy as np

from lexsem.errors import TooLittleData
from lexsem.learn.folds import stratified
from lexsem.nouns.gold import generator
from lexsem.nouns.labels import ClassLabels
from lexsem.nouns.records import TaskSummary
from lexsem.nouns.tables import NounTables

log = logging.getLogger(__name__)


@dataclass
class Task:
    name: str
    rows: np.ndarray
    member: np.ndarray
    missing: list[str]  # labelled nouns that the corpus lacks
    assumed: np.ndarray  # those of `rows` that are random nouns, taken for non-members

    @classmethod
    def of_labels(
        cls,
        tables: NounTables,
        labels: ClassLabels,
        folds: int,
        seed: int,
        also: NounTables | None = None,
    ) -> "Task":
        """On the nouns that `tables` has, and `also` too if given."""
        name, nouns = labels.name, list(labels.initial)
        taken, shared = tables.rows(nouns), (also or tables).rows(nouns) >= 0
        missing = [each["term"] for each in labels.missing]
        missing += [noun for noun, there in zip(nouns, shared, strict=True) if not there]
        rows, member = taken[shared], np.array(list(labels.initial.values()), bool)[shared]
        assumed = rows[:0]
        if len(rows) and member.all():
            assumed = tables.peers(rows, len(rows), taken, generator(seed, name))
            if also:
                assumed = assumed[also.rows(tables.nouns.take(assumed).to_pylist()) >= 0]
            log.info("%s has no non-members: %d random nouns stand in.", name, len(assumed))
        rows, member = np.append(rows, assumed), np.append(member, np.zeros(len(assumed), bool))
        if min(member.sum(), (~member).sum()) < folds:
            raise TooLittleData(
                f"{name} has {member.sum()} members and {(~member).sum()} non-members in the "
                f"corpus, too few for {folds} folds. Label at least {folds} of each, or count more"
                " text."
            )
        return cls(name, rows, member, missing, assumed)

    def summary(self) -> TaskSummary:
        return TaskSummary(
            nouns=len(self.rows),
            assumed_non_members=len(self.assumed),
            missing=len(self.missing),
            missing_nouns=self.missing,
        )

    def folds(self, count: int, seed: int) -> np.ndarray:
        return stratified(self.member, count, generator(seed, self.name))
