"""Training a model for a lexicon: a classifier for each class, calibrated for the real corpus."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from scipy.special import expit
from tqdm import tqdm

from lexsem import artefacts
from lexsem.errors import LexsemError
from lexsem.nouns.calibration import FLOORS, LEVELS, fit_sigmoid, level_shares, log_odds
from lexsem.nouns.classes import load_classes, wordnet_verdicts
from lexsem.nouns.corpus import Corpus, Evidence
from lexsem.nouns.corrections import read_corrections
from lexsem.nouns.gold import generator
from lexsem.nouns.method import Arrays, Method
from lexsem.nouns.model import MODEL, Model
from lexsem.nouns.ridge import LEXICON_BACKGROUND_NOUNS
from lexsem.nouns.study import Settings, Study, Task, make_tasks, splits
from lexsem.wordnet import load_wordnet

FOLDS = 5
SAMPLE = 4000  # nouns near each level of frequency, from which a class's share is found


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
    drawn = [task.correct(corpus, fixes) for task in tasks]
    sample, cuts = _sample(corpus, settings.seed)
    study = Study(corpus, tasks, settings, sample)
    vocabulary = study.method.features(study.evidence(sample))
    defined = {} if estimate_shares else load_classes(settings.classes)
    classifiers, summary, known = {}, {}, []
    progress = tqdm(tasks, "Training", unit="class", delay=2, leave=False, disable=None)
    for task, uncorrected in zip(progress, drawn, strict=True):
        name, evidence = task.name, study.evidence(task.all_rows)
        classifiers[name], held_out = _fit(study.method, task, evidence, uncorrected, settings.seed)
        columns = {"noun": evidence.nouns, "class": [name] * len(held_out), "freq": evidence.freq}
        known.append(pa.table(columns | {"member": task.answers(), "held_out": held_out}))
        scores = study.method.scores(classifiers[name], vocabulary)
        _, here, there = np.intersect1d(sample, task.all_rows, return_indices=True)
        scores[here] = held_out[there]
        lines, verdicts = classifiers[name]["calibration"], None
        if name in defined and defined[name].in_wordnet:
            answers = dict(zip(evidence.nouns.to_pylist(), task.member.tolist(), strict=False))
            nouns = corpus.nouns.take(sample).to_pylist()
            verdicts = wordnet_verdicts(defined[name], load_wordnet(), answers, nouns)
        odds = log_odds(lines, scores, corpus.freq[sample])
        by_level = None if verdicts is None else np.split(verdicts, cuts)
        lines[:, 3] = shares.get(name) or level_shares(np.split(odds, cuts), by_level)
        found = np.split(expit(log_odds(lines, scores, corpus.freq[sample])), cuts)
        summary[name] = task.summary() | {
            "members": int(task.member.sum()),
            "share": next(float(level.mean()) for level in reversed(found) if len(level)),
            "share_from": "you" if name in shares else "WordNet" if by_level else "estimate",
        }
    about = {"tables": str(tables), "corrections": list(map(str, corrections)), "classes": summary}
    model = Model(study.method, classifiers, pa.concat_tables(known))
    model.save(output, about | {"settings": settings.describe()})
    return summary


def _sample(corpus: Corpus, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Random nouns near each level of frequency, and where each level but the first starts."""
    nearest, random = np.digitize(corpus.freq, FLOORS) - 1, np.random.default_rng(seed)
    levels = [
        random.permutation(np.flatnonzero((nearest == level) & corpus.is_word))[:SAMPLE]
        for level in range(len(LEVELS))
    ]
    return np.concatenate(levels), np.cumsum([len(rows) for rows in levels])[:-1]


def _fit(
    method: Method, task: Task, evidence: Evidence, uncorrected: int, seed: int
) -> tuple[Arrays, np.ndarray]:
    """A classifier with balanced calibration lines, and each training noun's held-out score."""
    features, random = method.features(evidence), generator(seed, task.name)
    trainer = method.trainer(task.name, features, task.member)
    folds = np.append(task.folds(FOLDS, seed), np.arange(len(task.background)) % FOLDS)
    classifiers = [trainer(rows) for rows, _ in splits(folds)]
    held_out = np.choose(folds, [method.scores(each, features) for each in classifiers])
    # Corrections are no random sample, so they train but do not calibrate.
    rows, lines = np.arange(uncorrected), []
    for level, floor in zip(LEVELS, FLOORS, strict=True):
        # Members tend to be more frequent, and that must count once only, in the level's share.
        frequent = np.flatnonzero(evidence.freq[:uncorrected] >= floor)
        rows = frequent if np.bincount(task.member[frequent], minlength=2).min() >= 15 else rows
        repeated = np.tile(rows, 3 if level <= 10 else 1)  # a few tokens make a noisy sample
        thinned = evidence[repeated].thinned(level, random)
        sparser = method.features(thinned)
        scores = np.choose(folds[repeated], [method.scores(each, sparser) for each in classifiers])
        line = fit_sigmoid(scores, task.member[repeated], balanced=True)
        lines.append([np.log(thinned.freq).mean(), *line, 0.5])
    return trainer(np.arange(len(folds))) | {"calibration": np.array(lines)}, held_out
