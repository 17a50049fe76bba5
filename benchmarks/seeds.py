"""Lexicons that are grown from seeds, and the default classes. Needs LEXSEM_DATA.

Sections:
  tuning     the classes that settings were chosen on: WordNet's, and the model-labelled data/*.tsv
  judged     the lists in lexicons/, beside the corpus alone and the nearest word vectors
  questions  a simulated user answers lexsem's questions, or random ones
  defaults   the five default classes, on nouns that are hidden from training and from WordNet
  speed      twenty classes through `nouns train` and `nouns predict`, and one judgement
"""

import argparse
import csv
import logging
import os
import shutil
import tempfile
import time
import tomllib
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa
from measure import BIN, data_folder, measure, row, table

import lexsem
from lexsem.nouns.classes import MAIN_SENSES, NounClass, load_classes
from lexsem.nouns.classifier import probabilities
from lexsem.nouns.entries import FEATURES
from lexsem.nouns.features.kept import EntryFeatures
from lexsem.nouns.fitting import ClassTrainer
from lexsem.nouns.gold import draw_gold
from lexsem.nouns.labels import ClassLabels
from lexsem.nouns.live import LiveLexicon
from lexsem.nouns.questions import ClassState
from lexsem.nouns.settings import FeatureOptions, NounSettings
from lexsem.nouns.tables import NounTables
from lexsem.store import open_run
from lexsem.terms.spelling import term_keys
from lexsem.vectors import load_vectors
from lexsem.vectors.words import unit
from lexsem.wordnet import load_wordnet

CORPORA = {"general": "corpus", "medical": "domain/medical"}
WORDNET_CLASSES = {
    "general": """noun.food noun.plant noun.feeling noun.time noun.person noun.location
    noun.possession weapon.n.01 bird.n.01 sport.n.01 container.n.01 science.n.01 worker.n.01
    writing.n.02 organization.n.01 chemical_element.n.01 beverage.n.01 crime.n.01""",
    "medical": """noun.body noun.substance noun.state noun.act noun.person noun.animal
    noun.artifact drug.n.01 protein.n.01 cell.n.02 symptom.n.01 infectious_disease.n.01
    blood_vessel.n.01 medical_procedure.n.01 microorganism.n.01 organic_process.n.01
    disorder.n.01 device.n.01""",
}
WITHOUT_WORDNET = ("corpus", "spelling", "knowledge")


@dataclass
class Task:
    name: str
    seeds: list[str]
    answers: dict[str, bool]  # by entry, without the seeds
    members: int  # with those that the lexicon lacks

    def score(self, features, odds, without=()):
        """Average precision, and the F1 of yes."""
        answers = {noun: member for noun, member in self.answers.items() if noun not in without}
        rows, member = features.rows(list(answers)), np.array(list(answers.values()))
        members = self.members - sum(self.answers[noun] for noun in without)
        found = probabilities(odds[rows], features.freq[rows], features.known[rows])
        ranked, said = member[np.lexsort((member, -found))], found >= 0.5
        precision = np.cumsum(ranked) / np.arange(1, len(ranked) + 1)
        return precision[ranked].sum() / members, 2 * member[said].sum() / (said.sum() + members)

    def trainer(self, features):
        return ClassTrainer(features, ClassLabels(self.name, seeds=dict.fromkeys(self.seeds, True)))


class Bench:
    def __init__(self, options):
        self.options, self.data = options, data_folder()

    def folder(self, corpus):
        if given := getattr(self.options, corpus):
            return given
        folder = Path(self.options.output, corpus)
        settings = NounSettings(classes=[self.data / "lexicons" / corpus / "classes.toml"])
        lexsem.run(self.data / CORPORA[corpus], folder, settings=settings)
        return folder

    @cache  # noqa: B019
    def tables(self, corpus):
        return NounTables(self.folder(corpus))

    def features(self, corpus, tasks, **options):
        """Only of the reference entries and the judged ones, which is all that scores need."""
        tables = self.tables(corpus)
        nouns = {noun for task in tasks for noun in (*task.seeds, *task.answers)}
        return EntryFeatures.of_tables(tables, FeatureOptions(**options), tables.rows(list(nouns)))

    def entries(self, corpus, terms):
        """As the first of a term's spellings in the lexicon, or None."""
        tables = self.tables(corpus)
        nouns = tables.nouns.take(tables.entries)[::-1]
        first = dict(zip(term_keys(nouns).to_pylist(), nouns.to_pylist(), strict=True))
        return [first.get(key) for key in term_keys(pa.array(terms)).to_pylist()]

    def judged(self, corpus):
        folder, tasks = self.data / "lexicons" / corpus, []
        rows = read(folder / "gold.tsv")
        entries = self.entries(corpus, [each["term"] for each in rows])
        for name, found in tomllib.loads((folder / "classes.toml").read_text()).items():
            seeds = [noun for noun in self.entries(corpus, found["members"]) if noun]
            judged = [
                (noun, name in each["classes"].split())
                for noun, each in zip(entries, rows, strict=True)
                if noun not in seeds and name not in each["unjudged"].split()
            ]
            answers = {noun: member for noun, member in judged if noun}
            lacking = sum(member for noun, member in judged if not noun)
            tasks.append(Task(name, seeds, answers, sum(answers.values()) + lacking))
        return tasks[: self.options.size]

    def model_labelled(self, corpus):
        rows = read(Path(__file__).with_name("data") / f"{corpus}-classes.tsv")
        entries = self.entries(corpus, [each["term"] for each in rows])
        classes = {n: each["classes"].split() for n, each in zip(entries, rows, strict=True) if n}
        names = sorted({name for found in classes.values() for name in found})
        found = ((name, {noun: name in of for noun, of in classes.items()}) for name in names)
        return [task for each in found if (task := seeded(*each))][: self.options.size]

    def of_wordnet(self, corpus):
        tables, tasks = self.tables(corpus), []
        rows = tables.entries[tables.freq[tables.entries] >= (20 if corpus == "general" else 5)]
        nouns = tables.nouns.take(rows).to_pylist()
        for name in WORDNET_CLASSES[corpus].split():
            shares = definition(name).shares(load_wordnet(), nouns)
            clear = np.flatnonzero((shares == 0) | (shares >= MAIN_SENSES))
            tasks.append(seeded(name, {nouns[at]: bool(shares[at]) for at in clear}))
        return list(filter(None, tasks))[: self.options.size]


def read(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def definition(name):
    return NounClass(roots=[name]) if ".n." in name else NounClass([name])


def seeded(name, answers):
    """Ten random members become the seeds, or five in a small class."""
    members = [noun for noun, member in answers.items() if member]
    if len(members) < 13:
        return None
    shuffled = np.random.default_rng(zlib.crc32(name.encode())).permutation(members).tolist()
    seeds = shuffled[: 10 if len(members) >= 20 else 5]
    rest = {noun: member for noun, member in answers.items() if noun not in seeds}
    return Task(name, seeds, rest, len(members) - len(seeds))


def mean_scores(features, tasks):
    found = [task.score(features, task.trainer(features).initial.log_odds) for task in tasks]
    return [f"{value:.3f}" for value in np.mean(found, 0)]


def tuning(bench):
    table("Corpus", "Classes", "How many", "Average precision", "F1 of yes")
    for corpus in bench.options.corpora:
        tasks = bench.model_labelled(corpus)
        row(
            corpus, "model-labelled", len(tasks), *mean_scores(bench.features(corpus, tasks), tasks)
        )
        tasks = bench.of_wordnet(corpus)
        features = bench.features(corpus, tasks, sources=WITHOUT_WORDNET)
        row(corpus, "WordNet's, without its features", len(tasks), *mean_scores(features, tasks))


def vector_peer(features, tasks, vectors):
    """The cosine with the seeds' mean, after whitening."""
    found, known = vectors.lookup(features.nouns.to_pylist())
    found = (unit(found) - unit(found[known]).mean(0)) * known[:, None]
    variances, axes = np.linalg.eigh(np.cov(found[known].T))
    found = unit(found @ (axes / np.sqrt(variances)))
    scores = [5 * found @ unit(found[features.rows(t.seeds)].mean(0)[None])[0] for t in tasks]
    # The peer has no rule against rare entries.
    everyone = EntryFeatures(features.space, features.parts, 0)
    everyone.known = np.ones(len(found), bool)
    each = [t.score(everyone, s - 20 * ~known)[0] for t, s in zip(tasks, scores, strict=True)]
    return f"{np.mean(each):.3f}"


def judged(bench):
    table("Lists", "Method", "Average precision", "F1 of yes")
    methods = {"default": {}, "`--corpus-only`": {"sources": ("corpus", "spelling")}}
    if bench.options.encoder:
        methods = {"`--encoder`": {"encoder": bench.options.encoder}}
    for corpus in bench.options.corpora:
        tasks = bench.judged(corpus)
        for name, options in methods.items():
            features = bench.features(corpus, tasks, **options)
            row(corpus, name, *mean_scores(features, tasks))
        peer = vector_peer(features, tasks, load_vectors(bench.data / "vectors.bin"))
        row(corpus, "nearest in `vectors.bin`, whitened", peer, "")


def answer(features, task, trainer, at_random, count=100, at_once=25):
    """The user passes over a question that the list does not answer."""
    fit, judged = trainer.initial, {}
    unanswered = np.setdiff1d(np.arange(len(features.freq)), features.rows(list(task.answers)))
    if at_random:
        chosen = np.random.default_rng(0).permutation(list(task.answers))[:count].tolist()
        judged = {noun: task.answers[noun] for noun in chosen}
    while len(judged) < count:
        labels = ClassLabels(task.name, seeds=trainer.labels.seeds, judged=judged)
        found = probabilities(fit.log_odds, features.freq, features.known)
        rows = ClassState(features.nouns, features.freq, found, labels).questions(
            at_once, unanswered
        )
        judged |= {noun: task.answers[noun] for noun in features.nouns.take(rows).to_pylist()}
        fit = trainer.train(judged) if len(judged) < count else fit
    fits = trainer.initial, trainer.train(judged)
    (before, _), (after, _) = (task.score(features, each.log_odds, judged) for each in fits)
    return 1 - before, 1 - after, task.score(features, fits[1].log_odds, judged)[1]


def questions(bench):
    table("Lists", "Questions", "Error before", "After 100 answers", "Fall", "F1 after")
    for corpus in bench.options.corpora:
        tasks = bench.judged(corpus)
        features = bench.features(corpus, tasks)
        trainers = [task.trainer(features) for task in tasks]
        first = [
            1 - t.score(features, r.initial.log_odds)[0]
            for t, r in zip(tasks, trainers, strict=True)
        ]
        print(f"| {corpus} | none | {np.mean(first):.3f} | | | |")
        for name in ("lexsem's", "random"):
            pairs = zip(tasks, trainers, strict=True)
            before, after, f1 = np.mean([answer(features, *p, name == "random") for p in pairs], 0)
            row(
                corpus,
                name,
                f"{before:.3f}",
                f"{after:.3f}",
                f"{1 - after / before:.0%}",
                f"{f1:.3f}",
            )


def defaults(bench, folds=3):
    """Each third of WordNet's nouns is hidden in turn, and no feature comes from WordNet."""
    tables, wordnet = bench.tables("general"), load_wordnet()
    nouns = np.array([n for n in tables.nouns.take(tables.entries).to_pylist() if " " not in n])
    nouns = nouns[NounClass(["noun.act"]).shares(wordnet, nouns.tolist()) >= 0].tolist()
    features = EntryFeatures.of_tables(
        tables, FeatureOptions(sources=WITHOUT_WORDNET), tables.rows(nouns)
    )
    rows, reference = features.rows(nouns), features.reference_nouns

    def fold_of(noun):
        """A term goes with its head."""
        return zlib.crc32(noun.lower().split()[-1].encode()) % folds

    scores, own_fold = (
        {name: np.zeros(len(nouns)) for name in load_classes()},
        [*map(fold_of, nouns)],
    )
    for fold in range(folds):
        features.reference_nouns = ["" if fold_of(noun) == fold else noun for noun in reference]
        is_hidden = np.equal(own_fold, fold)
        drawn = draw_gold(load_classes(), tables, exclude=np.array(nouns)[is_hidden].tolist())
        for name, found in load_classes().items():
            labels = ClassLabels(name, found, {n: member for n, of, member in drawn if of == name})
            odds = ClassTrainer(features, labels).initial.log_odds
            chances = probabilities(odds, features.freq, features.known)
            scores[name][is_hidden] = chances[rows[is_hidden]]
    table(
        "Class", "Members", "Top 100", "Top 100 by main senses", "Top 300", "Wrong in the top 100"
    )
    for name, found in load_classes().items():
        order = np.argsort(-scores[name])
        shares = found.shares(wordnet, nouns)[order]
        right = shares[:100] > 0, shares[:100] >= MAIN_SENSES, shares[:300] > 0
        wrong = ", ".join(nouns[at] for at in order[:100][~right[0]][:6])
        row(name, int(np.sum(shares > 0)), *(f"{np.mean(each):.0%}" for each in right), wrong)


def speed(bench):
    tables, tasks = bench.folder("general"), bench.model_labelled("general")[:20]
    with tempfile.TemporaryDirectory() as scratch:
        classes, model = Path(scratch, "classes.toml"), Path(scratch, "model")
        classes.write_text("".join(f"[{task.name}]\nmembers = {task.seeds}\n" for task in tasks))
        kept = "kept" if open_run(tables).find(FEATURES) else "made"
        table("What", "Seconds", "CPU seconds", "Peak GB")
        commands = {
            f"train {len(tasks)} classes, features {kept}": (
                "train",
                "--class",
                classes,
                "--output",
                model,
            ),
            "predict": ("predict", "--model", model, "--output", Path(scratch, "lexicon")),
        }
        for name, arguments in commands.items():
            before = sum(os.times()[2:4])
            found = measure(BIN / "lexsem", "nouns", *arguments, "--tables", tables)
            row(name, found.seconds, sum(os.times()[2:4]) - before, found.gigabytes)
        source = model if kept == "made" else Path(tables)
        shutil.copytree(source / FEATURES.folder, Path(scratch, FEATURES.folder))
        live = timed("open the live lexicon", LiveLexicon, tables, scratch)
        timed(
            "start the first class",
            lambda: live.trust(live.start_class("A", tasks[0].seeds)["name"]),
        )
        timed("judge an entry", live.judge, "A", live.questions("A")[0]["noun"], True)


def timed(name, function, *arguments):
    began = time.perf_counter(), time.process_time()
    result = function(*arguments)
    row(name, time.perf_counter() - began[0], time.process_time() - began[1], "")
    return result


if __name__ == "__main__":
    sections = {each.__name__: each for each in (tuning, judged, questions, defaults, speed)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("sections", nargs="+", choices=list(sections))
    parser.add_argument("--corpora", nargs="+", choices=list(CORPORA), default=list(CORPORA))
    parser.add_argument("--size", type=int, help="Take only so many classes of each list.")
    parser.add_argument("--encoder", help="For `judged`: score with this encoder instead.")
    parser.add_argument("--output", default="out/seeds", help="Where the corpora are run.")
    for corpus in CORPORA:
        parser.add_argument(f"--{corpus}", metavar="DIR", help="A run of that corpus, to reuse.")
    options = parser.parse_args()
    logging.getLogger("lexsem").setLevel(logging.ERROR)
    bench = Bench(options)
    for name in options.sections:
        sections[name](bench)
