"""Training a calibrated classifier for each class, and storing it as arrays and JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.special import logit
from tqdm import tqdm

from lexsem import artefacts
from lexsem.errors import LexsemError
from lexsem.nouns.calibration import LEVELS, estimate_share, fit_sigmoid, probabilities
from lexsem.nouns.corpus import Corpus, Evidence
from lexsem.nouns.corrections import read_corrections
from lexsem.nouns.gold import generator
from lexsem.nouns.method import Arrays, Features, Method, Trainer
from lexsem.nouns.paper import PaperMethod
from lexsem.nouns.ridge import RidgeMethod
from lexsem.nouns.study import Settings, Study, Task, make_tasks, splits
from lexsem.vectors import load_vectors

MODEL = artefacts.Kind("noun-model", 1, "lexsem nouns train")
FOLDS = 5
SAMPLE = 3000  # nouns near each level of frequency, from which a class's share is estimated


@dataclass
class Model:
    method: Method
    classifiers: dict[str, Arrays]
    # The training nouns: noun, class, member (null if unlabelled), freq and influence.
    nouns: pa.Table

    def probabilities(self, name: str, evidence: Evidence, features: Features) -> np.ndarray:
        """Training nouns get the score that they would have had without their own label."""
        scores = self.method.scores(self.classifiers[name], features)
        at, known = self.find(name, evidence.nouns)
        same_counts = known["freq"].to_numpy() == evidence.freq[at]
        scores[at] -= known["influence"].to_numpy() * same_counts
        return probabilities(self.classifiers[name]["calibration"], scores, evidence.freq)

    def find(self, name: str, nouns: pa.Array) -> tuple[np.ndarray, pa.Table]:
        """The places of a class's training nouns among `nouns`, and their rows."""
        known = self.nouns.filter(pc.field("class") == name)
        rows = pc.index_in(nouns, known["noun"].combine_chunks()).fill_null(-1).to_numpy()
        return np.flatnonzero(rows >= 0), known.take(rows[rows >= 0])


def train(
    tables: Path | str,
    output: Path | str,
    settings: Settings | None = None,
    *,
    corrections: Sequence[Path | str] = (),
    shares: Mapping[str, float] | None = None,
) -> dict[str, Any]:
    """Write a model to `output`, and return a summary by class.

    `corrections` overrule and add to the labels. `shares` gives the real share of a class among
    the corpus's nouns, where it is known.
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
    tasks = make_tasks(corpus, labels, settings, FOLDS)
    drawn = [task.correct(corpus, fixes) for task in tasks]
    samples = _samples(corpus, settings.seed)
    study = Study(corpus, tasks, settings, np.concatenate(samples))
    method = study.method
    vocabulary = [(method.features(study.evidence(rows)), corpus.freq[rows]) for rows in samples]
    files: dict[str, Any] = {f"features.{key}.npy": a for key, a in method.arrays.items()}
    summary, known = {}, []
    progress = tqdm(tasks, "Training", unit="class", delay=2, leave=False, disable=None)
    for number, task in enumerate(progress):
        evidence = study.evidence(task.all_rows)
        trainer = method.trainer(task.name, method.features(evidence), task.member)
        classifier, influence = trainer(np.arange(len(task.rows)))
        lines = _calibrate(method, trainer, task, evidence, drawn[number], settings.seed)
        scores = [(method.scores(classifier, features), freq) for features, freq in vocabulary]
        lines[:, 3] = shares.get(task.name) or _shares(lines, scores)
        classifier["calibration"] = lines
        files |= {f"class{number}.{key}.npy": array for key, array in classifier.items()}
        summary[task.name] = task.summary() | {"members": int(task.member.sum())}
        summary[task.name] |= {"share": float(lines[-1, 3])}
        columns = {"noun": evidence.nouns, "class": [task.name] * len(influence)}
        columns |= {"member": task.answers(), "freq": evidence.freq, "influence": influence}
        known.append(pa.table(columns))
    files |= {"names.parquet": {"name": method.names}, "nouns.parquet": pa.concat_tables(known)}
    about: dict[str, Any] = {"tables": str(tables), "corrections": list(map(str, corrections))}
    about |= {"settings": settings.describe(), "classes": summary, "method": method.about}
    artefacts.save(output, MODEL, about | {"arrays": [n for n in files if ".npy" in n]}, files)
    return summary


def load_model(folder: Path | str, vectors: Path | str | None = None) -> Model:
    stored = artefacts.load(folder, MODEL)

    def arrays(owner: str) -> Arrays:
        found = (name.split(".") for name in stored.about["arrays"])
        return {key: stored.array(f"{of}.{key}.npy") for of, key, _ in found if of == owner}

    parts = stored.about["method"], arrays("features"), stored.table("names.parquet")["name"]
    about, state, names = *parts[:2], parts[2].combine_chunks()
    method: Method
    if about["method"] == "paper":
        if vectors:
            raise LexsemError("The model was trained with no word vectors. Drop --vectors.")
        method = PaperMethod(about, state, names)
    else:
        method = RidgeMethod(about, state, names, load_vectors(vectors) if vectors else None)
    classifiers = {name: arrays(f"class{at}") for at, name in enumerate(stored.about["classes"])}
    return Model(method, classifiers, stored.table("nouns.parquet"))


def _samples(corpus: Corpus, seed: int) -> list[np.ndarray]:
    """Random nouns near each level of frequency."""
    edges = np.sqrt(np.multiply(LEVELS[:-1], (*LEVELS[1:-1], 3 * LEVELS[-2])))
    nearest, random = np.digitize(corpus.freq, edges), np.random.default_rng(seed)
    return [
        random.permutation(np.flatnonzero((nearest == level) & corpus.is_word))[:SAMPLE]
        for level in range(len(LEVELS))
    ]


def _calibrate(
    method: Method, trainer: Trainer, task: Task, evidence: Evidence, drawn: int, seed: int
) -> np.ndarray:
    """Balanced log-odds at each level. Corrections are no random sample, so they only train."""
    folds, random = task.folds(FOLDS, seed), generator(seed, task.name)
    classifiers = [trainer(rows)[0] for rows, _ in splits(folds)]
    rows, lines = np.arange(drawn), []
    for level in LEVELS:
        repeated = np.tile(rows, 3 if level <= 10 else 1)  # a few tokens make a noisy sample
        thinned = evidence[repeated].thinned(level, random)
        features = method.features(thinned)
        scores = np.choose(folds[repeated], [method.scores(c, features) for c in classifiers])
        line = fit_sigmoid(scores, task.member[repeated], balanced=True)
        lines.append([np.log(thinned.freq).mean(), *line, 0.5])
    return np.array(lines)


def _shares(lines: np.ndarray, samples: list[tuple[np.ndarray, np.ndarray]]) -> list[float]:
    """From the frequent nouns down. Where scores say little, the level above decides."""
    shares: list[float] = []
    for scores, freq in reversed(samples):
        odds = logit(np.clip(probabilities(lines, scores, freq), 1e-9, 1 - 1e-9))
        shares.append(estimate_share(odds, shares[-1], 300) if shares else estimate_share(odds))
    return shares[::-1]
