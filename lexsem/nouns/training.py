"""Training a model for a lexicon: a classifier for each class, calibrated for the real corpus."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from tqdm import tqdm

from lexsem.errors import LexsemError
from lexsem.learn.folds import splits
from lexsem.nouns.calibration import (
    FLOORS,
    LEVELS,
    Level,
    Vocabulary,
    allow_for_labels,
    calibrate,
    less_typical,
    level_of,
)
from lexsem.nouns.classes import NounClass, load_classes, wordnet_verdicts
from lexsem.nouns.corpus import Corpus, Evidence
from lexsem.nouns.corrections import read_corrections
from lexsem.nouns.gold import generator
from lexsem.nouns.method import Arrays, Method
from lexsem.nouns.model import MODEL, Model
from lexsem.nouns.ridge import LEXICON_BACKGROUND_NOUNS
from lexsem.nouns.study import Settings, Study, Task, make_tasks, one_thread
from lexsem.store import artefacts
from lexsem.wordnet import load_wordnet

FOLDS = 5
SEEDS = 100  # fewer members than this are taken for a class's best examples
SAMPLE = 4000  # nouns near each level of frequency, from which a class's share is found
FEW_NON_MEMBERS, STAND_INS = 100, 1000  # below the first, the second many random nouns calibrate


@one_thread
def train(
    tables: Path | str,
    output: Path | str,
    settings: Settings | None = None,
    *,
    corrections: Sequence[Path | str] = (),
    shares: Mapping[str, float] | None = None,
    estimate_shares: bool = False,
) -> dict[str, Any]:
    """Write a model to `output`, and return a summary by class.

    `corrections` overrule and add to the labels. A class's real share among the corpus's nouns is
    taken from `shares`; else from WordNet, if the labels follow it; else it is estimated.
    """
    settings, shares = settings or Settings(), shares or {}
    artefacts.check_writable(output, MODEL)
    corpus = Corpus(tables)
    labels = settings.labels(corpus)
    fixes = [label for path in corrections for label in read_corrections(path)]
    names = list(dict.fromkeys(label.noun_class for label in labels))
    if unknown := {*shares, *(label.noun_class for label in fixes)} - set(names):
        raise LexsemError(f"{min(unknown)} is none of the classes in training: {', '.join(names)}.")
    if not all(0 < share < 1 for share in shares.values()):
        raise LexsemError("A share lies between 0 and 1, as in FOOD=0.02.")
    tasks = make_tasks(corpus, labels, settings, FOLDS, LEXICON_BACKGROUND_NOUNS)
    for task in tasks:
        task.correct(corpus, fixes)
    defined = {} if estimate_shares else load_classes(settings.classes)
    school = _School(corpus, tasks, settings)
    classifiers, summary, known = {}, {}, []
    for task in tqdm(tasks, "Training", unit="class", delay=2, leave=False, disable=None):
        found = school.train(task, defined.get(task.name), shares.get(task.name))
        classifiers[task.name], summary[task.name] = found[:2]
        known.append(found[2])
    about = {"tables": str(tables), "corrections": list(map(str, corrections)), "classes": summary}
    model = Model(school.study.method, classifiers, pa.concat_tables(known))
    model.save(output, about | {"settings": settings.describe()})
    return summary


class _School:
    """What the training of all classes shares: their evidence, and a sample of the vocabulary."""

    def __init__(self, corpus: Corpus, tasks: Sequence[Task], settings: Settings) -> None:
        self.corpus, self.seed = corpus, settings.seed
        levels, random = level_of(corpus.freq), np.random.default_rng(settings.seed)
        nouns = [np.flatnonzero((levels == at) & corpus.is_word) for at in range(len(LEVELS))]
        self.level_sizes = np.array([len(rows) for rows in nouns])
        self.sample = np.concatenate([random.permutation(rows)[:SAMPLE] for rows in nouns])
        self.study = Study(corpus, tasks, settings, self.sample)
        self.features = self.study.method.features(self.study.evidence(self.study.rows))

    def train(
        self, task: Task, definition: NounClass | None, share: float | None
    ) -> tuple[Arrays, dict[str, Any], pa.Table]:
        """A classifier, its summary, and its training nouns with their held-out scores."""
        method, random = self.study.method, generator(self.seed, task.name)
        evidence = self.study.evidence(task.all_rows)
        features = self.features[self.study.places(task.all_rows)]
        trainer = method.trainer(task.name, features, task.member)
        folds = np.append(task.folds(FOLDS, self.seed), np.arange(len(task.background)) % FOLDS)
        partial = [trainer(rows) for rows, _ in splits(folds)]
        held_out = np.choose(folds, [method.scores(each, features) for each in partial])
        classifier = trainer(np.arange(len(folds)))

        scores = method.scores(classifier, self.features)
        scores[self.study.places(task.all_rows)] = held_out
        freq, verdicts = self.corpus.freq[self.sample], self._verdicts(task, definition)
        sample = Vocabulary(scores[self.study.places(self.sample)], freq, verdicts)
        levels = _thinned_levels(method, task, evidence, partial, folds, verdicts is None, random)
        if verdicts is None and task.member[: task.uncorrected].sum() < SEEDS:
            levels = less_typical(levels, random)
        curve = calibrate(levels, sample, share)
        given = ~np.isin(task.rows, task.assumed)
        labelled = self.corpus.freq[task.rows[given]], task.member[given]
        curve = allow_for_labels(curve, sample, self.level_sizes, *labelled)

        frequent = freq >= min(FLOORS[-1], np.median(freq))
        summary = task.summary() | {
            "members": int(task.member.sum()),
            "share": float(curve.probability(sample.scores, freq, True)[frequent].mean()),
            "share_from": "you" if share else "estimate" if verdicts is None else "WordNet",
        }
        nouns = {"noun": evidence.nouns, "class": [task.name] * len(folds), "freq": evidence.freq}
        answers = {"member": pa.array(task.answers(), pa.bool_()), "held_out": held_out}
        return classifier | {"calibration": np.array(curve)}, summary, pa.table(nouns | answers)

    def _verdicts(self, task: Task, definition: NounClass | None) -> np.ndarray | None:
        if not (definition and definition.in_wordnet):
            return None
        drawn, sample = (
            self.corpus.nouns.take(rows).to_pylist()
            for rows in (task.rows[: task.uncorrected], self.sample)
        )
        labels = dict(zip(drawn, task.member.tolist(), strict=False))
        return wordnet_verdicts(definition, load_wordnet(), labels, sample)


def _thinned_levels(
    method: Method,
    task: Task,
    evidence: Evidence,
    classifiers: Sequence[Arrays],
    folds: np.ndarray,
    is_own_class: bool,
    random: np.random.Generator,
) -> list[Level]:
    """Each fold's scores for the nouns that it left out, as if they were rarer."""
    # Corrections are no random sample, so they train but do not calibrate.
    rows = np.flatnonzero(~np.isin(task.rows[: task.uncorrected], task.assumed))
    others = np.flatnonzero(np.isin(task.rows, task.assumed))
    if len(others) or (is_own_class and np.sum(~task.member[rows]) < FEW_NON_MEMBERS):
        others = np.append(others, len(task.rows) + np.arange(len(task.background))[:STAND_INS])
    chosen = np.append(rows, others)
    kinds = np.append(task.member[rows], np.full(len(others), -1))
    at, levels = np.arange(len(chosen)), []
    for tokens, floor in zip(LEVELS, FLOORS, strict=True):
        # Members tend to be more frequent, and that must count once only, in the level's share.
        frequent = np.flatnonzero(evidence.freq[chosen] >= floor)
        at = frequent if np.bincount(kinds[frequent] == 1, minlength=2).min() >= 15 else at
        # A few tokens make a noisy sample, so labelled nouns are thinned three times.
        used = np.repeat(at, np.where((kinds[at] >= 0) & (tokens <= 30), 3, 1))
        features = method.features(evidence[chosen[used]].thinned(tokens, random))
        each = [method.scores(classifier, features) for classifier in classifiers]
        scores = np.choose(folds[chosen[used]], each)
        groups = (scores[kinds[used] == kind] for kind in (1, 0, -1))
        levels.append(Level(tokens, *groups))
    return levels
