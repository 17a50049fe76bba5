"""Training the paper's method for a lexicon: a tree for each class, calibrated for the corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from lexsem.learn.folds import splits
from lexsem.nouns.gold import generator
from lexsem.nouns.labels import ClassLabels
from lexsem.nouns.paper.calibration import (
    FLOORS,
    LEVELS,
    Level,
    ScoredSample,
    allow_for_labels,
    calibrate,
    less_typical,
    level_of,
)
from lexsem.nouns.paper.method import Arrays, PaperMethod
from lexsem.nouns.paper.model import CurveModel
from lexsem.nouns.records import ClassSummary
from lexsem.nouns.tables import NounCounts, NounTables
from lexsem.nouns.tasks import Task
from lexsem.wordnet import load_wordnet

FOLDS = 5
SEEDS = 100  # fewer members than this are taken for a class's best examples
SAMPLE = 4000  # nouns near each level of frequency, from which a class's share is found


class PaperTrainer:
    """What the training of all classes shares: their counts, and a sample of the vocabulary."""

    def __init__(self, tables: NounTables, classes: Sequence[ClassLabels], seed: int) -> None:
        self.tables, self.classes, self.seed = tables, classes, seed
        self.tasks = [Task.of_labels(tables, labels, FOLDS, seed) for labels in classes]
        levels, random = level_of(tables.freq), np.random.default_rng(seed)
        nouns = [np.flatnonzero((levels == at) & tables.is_entry) for at in range(len(LEVELS))]
        self.level_sizes = np.array([len(rows) for rows in nouns])
        self.sample = np.concatenate([random.permutation(rows)[:SAMPLE] for rows in nouns])
        judged = [tables.rows(list(labels.judged)) for labels in classes]
        self.rows = np.unique(np.concatenate([self.sample, *judged, *(t.rows for t in self.tasks)]))
        self.method = PaperMethod.of_tables(tables, seed)
        self.counts = self.method.read(tables, self.rows)
        self.features = self.method.features(self.counts)

    def train(
        self, shares: Mapping[str, float], estimate_shares: bool
    ) -> tuple[CurveModel, dict[str, ClassSummary]]:
        classifiers, summaries, nouns = {}, {}, []
        for task, labels in zip(self.tasks, self.classes, strict=True):
            verdicts = None if estimate_shares else self._verdicts(labels)
            found = self._train(task, labels, verdicts, shares.get(task.name))
            classifiers[task.name], summaries[task.name] = found[:2]
            nouns.append(found[2])
        return CurveModel(self.method, classifiers, pa.concat_tables(nouns)), summaries

    def _train(
        self, first: Task, labels: ClassLabels, verdicts: np.ndarray | None, share: float | None
    ) -> tuple[Arrays, ClassSummary, pa.Table]:
        """A classifier, its summary, and its training nouns with their held-out scores."""
        task, method, random = (
            self._corrected(first, labels),
            self.method,
            generator(self.seed, first.name),
        )
        places, folds = np.searchsorted(self.rows, task.rows), task.folds(FOLDS, self.seed)
        counts, features = self.counts[places], self.features[places]
        trainer = method.trainer(task.name, features, task.member)
        partial = [trainer(rows) for rows, _ in splits(folds)]
        held_out = np.choose(folds, [method.scores(each, features) for each in partial])
        classifier = trainer(np.arange(len(folds)))

        scores, freq = method.scores(classifier, self.features), self.tables.freq[self.sample]
        scores[places] = held_out
        sample = ScoredSample(scores[np.searchsorted(self.rows, self.sample)], freq, verdicts)
        # Corrections are no random sample, so they train but do not calibrate.
        given = ~np.isin(task.rows, task.assumed)
        kinds = np.where(given, task.member, -1)[: len(first.rows)]
        levels = _thinned_levels(method, counts, kinds, partial, folds, random)
        if verdicts is None and np.sum(kinds == 1) < SEEDS:
            levels = less_typical(levels, random)
        curve = calibrate(levels, sample, share)
        labelled = counts.freq[given], task.member[given]
        curve = allow_for_labels(curve, sample, self.level_sizes, *labelled)

        frequent = freq >= min(FLOORS[-1], np.median(freq))
        summary = ClassSummary(
            **task.summary(),
            members=int(task.member.sum()),
            share=float(curve.probability(sample.scores, freq, True)[frequent].mean()),
            share_from="you" if share else "estimate" if verdicts is None else "WordNet",
        )
        nouns = {"noun": counts.nouns, "class": [task.name] * len(folds), "freq": counts.freq}
        answers = {"member": pa.array(task.member, mask=~given), "held_out": held_out}
        return classifier | {"calibration": np.array(curve)}, summary, pa.table(nouns | answers)

    def _corrected(self, task: Task, labels: ClassLabels) -> Task:
        rows = self.tables.rows(list(labels.judged))
        member = dict(zip(task.rows.tolist(), task.member.tolist(), strict=True))
        member |= dict(zip(rows.tolist(), labels.judged.values(), strict=True))
        return replace(
            task,
            rows=np.array(list(member)),
            member=np.array(list(member.values())),
            assumed=np.setdiff1d(task.assumed, rows),
        )

    def _verdicts(self, labels: ClassLabels) -> np.ndarray | None:
        """WordNet's answers for the sample, if the class's labels were drawn from it."""
        if not labels.drawn:
            return None
        nouns = self.tables.nouns.take(self.sample).to_pylist()
        return labels.definition.membership(load_wordnet(), nouns)


def _thinned_levels(
    method: PaperMethod,
    counts: NounCounts,
    kinds: np.ndarray,
    classifiers: Sequence[Arrays],
    folds: np.ndarray,
    random: np.random.Generator,
) -> list[Level]:
    """Each fold's scores for the nouns that it left out, as if they were rarer.

    `kinds` is 1 for a member, 0 for a non-member and -1 for a random noun.
    """
    at, levels = np.arange(len(kinds)), []
    for tokens, floor in zip(LEVELS, FLOORS, strict=True):
        # Members tend to be more frequent, and that must count once only, in the level's share.
        frequent = np.flatnonzero(counts.freq[: len(kinds)] >= floor)
        at = frequent if np.bincount(kinds[frequent] == 1, minlength=2).min() >= 15 else at
        # A few tokens make a noisy sample, so labelled nouns are thinned three times.
        used = np.repeat(at, np.where((kinds[at] >= 0) & (tokens <= 30), 3, 1))
        features = method.features(counts[used].thinned(tokens, random))
        scores = np.choose(folds[used], [method.scores(each, features) for each in classifiers])
        levels.append(Level(tokens, *(scores[kinds[used] == kind] for kind in (1, 0, -1))))
    return levels
