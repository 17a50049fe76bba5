"""A lexicon in memory, which learns from each judgement at once.

It opens the features that `lexsem run` kept, and gives the lexicon that the next run will write.
Where none were kept, it makes them, which takes some seconds. It is not thread-safe.

    live = LiveLexicon("out/demo")
    live.start_class("FOOD", ["bread", "rice", "cheese", "meat", "fruit"])
    live.judge("FOOD", live.questions("FOOD")[0]["noun"], False)
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.errors import LexsemError
from lexsem.nouns import judgements
from lexsem.nouns.assessment import Assessed, Assessment
from lexsem.nouns.classes import class_name
from lexsem.nouns.classifier import probabilities
from lexsem.nouns.cues import CueFinder
from lexsem.nouns.entries import DECISIONS, FEATURES, MODEL, decide, source_shares
from lexsem.nouns.features.kept import EntryFeatures
from lexsem.nouns.fitting import ClassTrainer, Fit
from lexsem.nouns.labels import ClassLabels, describe_missing, with_judgements
from lexsem.nouns.lexicon import compare
from lexsem.nouns.model import RidgeModel, stored_labels
from lexsem.nouns.questions import ClassState
from lexsem.nouns.records import Candidate, Change, Evidence, Judgement, Started, Trust
from lexsem.nouns.settings import FeatureOptions, one_thread
from lexsem.nouns.tables import NounTables
from lexsem.nouns.trust import trust
from lexsem.store import artefacts, open_run


@dataclass
class _Trained:
    trainer: ClassTrainer
    fit: Fit
    state: ClassState

    @cached_property
    def decisions(self) -> np.ndarray:
        state = self.state
        return np.where(state.own >= 0, state.own, decide(state.probability, state.freq))

    @cached_property
    def order(self) -> np.ndarray:
        return np.argsort(-self.state.probability, kind="stable")

    @property
    def members(self) -> list[str]:
        return self.state.nouns.filter(self.state.member).to_pylist()


class LiveLexicon:
    def __init__(self, tables: Path | str, results: Path | str | None = None) -> None:
        run = open_run(tables, results=results)
        stored, model = run.find(FEATURES), run.find(MODEL)
        if stored:
            self._features = EntryFeatures.load(stored)
        else:
            self._features = EntryFeatures.of_tables(NounTables(tables), FeatureOptions())
        self._folders = {kind: run.place(kind) for kind in (FEATURES, MODEL)}
        self._opened = self._identities()
        self._listed = stored_labels(model, judgements=False) if model else {}
        self._about = model.about if model else {}
        self._finder = CueFinder(self._features.space)
        self._file = judgements.JudgementFile(run.results)
        self._stamp: object = ()
        self._labels: dict[str, ClassLabels] = {}
        self._trained: dict[str, _Trained] = {}
        self.refresh()

    def class_names(self) -> list[str]:
        return list(self._labels)

    def refresh(self) -> bool:
        """Take in what other writers have judged. Returns whether the file had changed."""
        if (stamp := self._file.stamp()) == self._stamp:
            return False
        found = with_judgements(self._listed, self._file.standing(), self._features.resolver)
        self._labels = {name: each for name, each in found.items() if any(each.initial.values())}
        self._stamp = stamp
        return True

    def is_stale(self) -> bool:
        """Whether a run has replaced the features or the model since they were opened."""
        return self._identities() != self._opened

    def find(self, typed: str) -> str | None:
        """The entry that a typed term stands for."""
        return self._features.resolver.resolve(typed)

    def nearest(self, typed: str) -> list[str]:
        return self._features.resolver.nearest(typed)

    def start_class(self, name: str, seeds: Sequence[str]) -> Started:
        """Start a class, or add seeds to one."""
        typed = ClassLabels(class_name(name))
        terms = dict.fromkeys(filter(None, map(str.strip, seeds)), True)
        typed.add_typed(typed.seeds, terms, self._features.resolver)
        if not typed.seeds:
            lacks = f"The corpus lacks {describe_missing(typed.missing)}. " if terms else ""
            raise LexsemError(f"{lacks}Give a few terms that occur in the corpus; five are enough.")
        self._file.add(typed.name, list(typed.seeds), judgements.SEED)
        self.refresh()
        return Started(name=typed.name, used=list(typed.seeds), missing=typed.missing)

    def remove_class(self, name: str) -> None:
        """Withdraw all the seeds and answers that the workbench has for a class."""
        self._file.add(self._name(name), [""], judgements.REMOVED)
        self.refresh()

    def judge(self, name: str, term: str, member: bool | None) -> Change:
        """Save an answer, or with None withdraw one, and train the class again."""
        name, noun = self._name(name), self._entry(term)
        answer = {True: judgements.YES, False: judgements.NO, None: judgements.WITHDRAWN}[member]
        before = self._class(name).members
        self._file.add(name, [noun], answer)
        self.refresh()
        return compare(before, self._class(name).members)

    def undo(self, name: str | None = None) -> Judgement | None:
        """Cancel the last action, in one class or in any."""
        undone = self._file.undo(class_name(name) if name else None)
        self.refresh()
        return undone

    def judgements(self, name: str | None = None) -> list[Judgement]:
        wanted = class_name(name) if name else None
        return [row for row in self._file.standing() if wanted in (None, row["noun_class"])]

    def ranking(
        self,
        name: str,
        start: int = 0,
        count: int = 50,
        decision: str | None = None,
        contains: str = "",
    ) -> list[Candidate]:
        """The likeliest entries first."""
        trained = self._class(name)
        rows = trained.order
        if decision:
            if decision not in DECISIONS:
                raise LexsemError(f"A decision is one of {', '.join(DECISIONS)}, not {decision!r}.")
            rows = rows[trained.decisions[rows] == DECISIONS.index(decision)]
        if contains:
            found = pc.match_substring(self._features.nouns, contains, ignore_case=True)
            rows = rows[found.to_numpy(zero_copy_only=False)[rows]]
        return self._candidates(trained, rows[start : start + count])

    def questions(self, name: str, count: int = 10, skip: Collection[str] = ()) -> list[Candidate]:
        """The entries whose answers would help most."""
        trained, skipped = self._class(name), self._features.rows(list(skip))
        rows = trained.state.questions(count, skipped[skipped >= 0])
        return self._candidates(trained, np.array(rows, int))

    def candidates(self, name: str, nouns: Sequence[str]) -> list[Candidate]:
        """Those of these entries that the lexicon has."""
        rows = self._features.rows(nouns)
        return self._candidates(self._class(name), rows[rows >= 0])

    def evidence(self, name: str, term: str) -> Evidence:
        trained, rows = self._class(name), self._features.rows([self._entry(term)])
        classifier, entry = trained.fit.classifier, self._features[rows]
        found = classifier.evidence(entry, classifier.by_source(entry))
        sources = {source: float(odds[0]) for source, odds in found.items()}
        return Evidence(
            **self._candidates(trained, rows)[0],
            supporting=self._finder.of_entry(classifier, entry, 1),
            opposing=self._finder.of_entry(classifier, entry, -1),
            sources=sources,
            shares=source_shares(sources),
        )

    def trust(self, name: str) -> Trust:
        trained = self._class(name)
        members, ranked = int(trained.state.member.sum()), len(self._features.reference)
        return trust(trained.state, members, trained.trainer.initial.held_out_ranks, ranked)

    def table(self, cues: bool = True) -> pa.Table:
        """The lexicon as it stands, with the columns of lexicon.parquet but for `form`."""
        if not cues:
            found = {n: Assessment(self._class(n).state.probability) for n in self._labels}
            return Assessed(self._features.nouns, self._features.freq, found).rows(self._labels)
        classifiers = {name: self._class(name).fit.classifier for name in self._labels}
        parts = RidgeModel(self._features.space, classifiers).assess_features(self._features.parts)
        return pa.concat_tables(part.rows(self._labels) for part in parts)

    def _identities(self) -> list[str | None]:
        found = (artefacts.find(folder, kind) for kind, folder in self._folders.items())
        return [stored.record.identity if stored else None for stored in found]

    def _name(self, name: str) -> str:
        if class_name(name) not in self._labels:
            known = ", ".join(self._labels) or "none yet"
            raise LexsemError(f"The lexicon has no class {name}. It has: {known}.")
        return class_name(name)

    def _entry(self, term: str) -> str:
        if self._features.rows([term])[0] >= 0:
            return term
        if (noun := self.find(term)) is None:
            missing = describe_missing([{"term": term, "nearest": self.nearest(term)}])
            raise LexsemError(f"The corpus lacks {missing}.")
        return noun

    @one_thread
    def _class(self, name: str) -> _Trained:
        """A class is trained when it is first needed, and again when its labels have changed."""
        labels, features = self._labels[name := self._name(name)], self._features
        earlier = self._trained.get(name)
        if earlier and earlier.state.labels == labels:
            return earlier
        if earlier and earlier.trainer.labels.initial == labels.initial:
            trainer = earlier.trainer
        else:
            share = self._about.get("classes", {}).get(name, {}).get("given_share")
            trainer = ClassTrainer(
                features, labels, share, self._about.get("estimate_shares", False)
            )
        fit = trainer.train(labels.judged)
        probability = probabilities(fit.log_odds, features.freq, features.known)
        state = ClassState(features.nouns, features.freq, probability, labels)
        self._trained[name] = _Trained(trainer, fit, state)
        return self._trained[name]

    def _candidates(self, trained: _Trained, rows: np.ndarray) -> list[Candidate]:
        nouns, labels = self._features.nouns.take(rows).to_pylist(), trained.state.labels
        own = labels.own
        return [
            Candidate(
                noun=noun,
                freq=int(self._features.freq[row]),
                probability=float(trained.state.probability[row]),
                decision=DECISIONS[trained.decisions[row]],
                label=own.get(noun),
                origin=labels.origin(noun) or "",
            )
            for row, noun in zip(rows, nouns, strict=True)
        ]
