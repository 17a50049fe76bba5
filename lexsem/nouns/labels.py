"""Each class's labels: as they were typed or drawn, and then as entries of a corpus."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import pyarrow as pa

from lexsem.errors import LexsemError, TooLittleData
from lexsem.lists import Label
from lexsem.nouns import judgements as answers
from lexsem.nouns.classes import NounClass, load_classes
from lexsem.nouns.gold import draw_gold, read_labels
from lexsem.nouns.records import Judgement, Missing, Origin
from lexsem.nouns.settings import NounSettings
from lexsem.nouns.tables import NounTables
from lexsem.terms.resolver import Resolver
from lexsem.wordnet import load_wordnet

log = logging.getLogger(__name__)

NAMED_MISSING = 20  # so many missing terms of a class are looked into; the others are only listed
SCHEMA = pa.schema(
    {"noun": pa.string(), "class": pa.string(), "member": pa.bool_(), "origin": pa.string()}
)


@dataclass
class ClassLabels:
    """Each dict maps an entry to whether it is a member. A later one overrules an earlier one."""

    name: str
    definition: NounClass = field(default_factory=NounClass)
    drawn: dict[str, bool] = field(default_factory=dict)  # from WordNet, for training only
    seeds: dict[str, bool] = field(default_factory=dict)
    judged: dict[str, bool] = field(default_factory=dict)
    missing: list[Missing] = field(default_factory=list)

    @property
    def initial(self) -> dict[str, bool]:
        return self.drawn | self.seeds

    @property
    def own(self) -> dict[str, bool]:
        """The user's, which overrule the model."""
        return self.seeds | self.judged

    @property
    def all(self) -> dict[str, bool]:
        return self.initial | self.judged

    def origin(self, noun: str) -> Origin | None:
        by_origin = self._by_origin()
        return next((origin for origin in reversed(by_origin) if noun in by_origin[origin]), None)

    def _by_origin(self) -> dict[Origin, dict[str, bool]]:
        return {"wordnet": self.drawn, "seed": self.seeds, "judged": self.judged}

    def to_table(self) -> pa.Table:
        rows = [
            {"noun": noun, "class": self.name, "member": member, "origin": origin}
            for origin, labels in self._by_origin().items()
            for noun, member in labels.items()
        ]
        return pa.Table.from_pylist(rows, SCHEMA)

    def add_rows(self, table: pa.Table) -> "ClassLabels":
        by_origin = self._by_origin()
        for row in table.to_pylist():
            if row["class"] == self.name:
                by_origin[row["origin"]][row["noun"]] = row["member"]
        return self

    def add_typed(
        self,
        target: dict[str, bool],
        typed: Mapping[str, bool],
        resolver: Resolver,
        strictly_in: NounTables | None = None,
    ) -> None:
        """Where two spellings name one entry, the one that is spelt like it decides.

        With `strictly_in`, a plural with a meaning of its own, such as "arms", must be in those
        tables as it is. Otherwise scores would be of another word than the one that was labelled.
        """
        exact = {}
        for term, noun in zip(typed, resolver.resolve_all(typed) if typed else (), strict=True):
            if strictly_in and noun and noun != term and term.isalpha() and _is_lemma(term):
                noun = term if strictly_in.rows([term])[0] >= 0 else None
            if noun is None:
                nearest = resolver.nearest(term) if len(self.missing) < NAMED_MISSING else []
                self.missing.append(Missing(term=term, nearest=nearest))
            else:
                target[noun] = typed[term]
                if noun == term:
                    exact[noun] = typed[term]
        target.update(exact)


def _is_lemma(word: str) -> bool:
    return word in load_wordnet().lemma_ids


def typed_classes(settings: NounSettings) -> dict[str, NounClass]:
    """The classes of `--class` or of `--gold`, with their terms as they were typed."""
    if settings.gold is None:
        return load_classes(settings.classes)
    classes: dict[str, NounClass] = {}
    for noun, name, member in read_labels(settings.gold):
        found = classes.setdefault(name, NounClass())
        (found.members if member else found.non_members).append(noun)
    return classes


def typed_terms(
    settings: NounSettings, corrections: Iterable[Label] = (), judgements: Iterable[Judgement] = ()
) -> list[str]:
    """Every term that the user named. `run` counts these, whatever other terms it finds."""
    listed = (c.members + c.non_members for c in typed_classes(settings).values())
    terms = [term for terms in listed for term in terms]
    terms += [label.noun for label in corrections] + [row["noun"] for row in judgements]
    return list(dict.fromkeys(terms))


def initial_labels(
    tables: NounTables, settings: NounSettings, any_plural: bool = True
) -> dict[str, ClassLabels]:
    """A default class that the corpus has no member of is left out. A user's class is not."""
    classes, gold = {}, [] if settings.gold is None else read_labels(settings.gold)
    for name, definition in typed_classes(settings).items():
        labels = classes[name] = ClassLabels(name, definition)
        # A gold list keeps its order, which decides its folds.
        typed = {noun: member for noun, noun_class, member in gold if noun_class == name}
        typed |= dict.fromkeys(definition.members, True)
        typed |= dict.fromkeys(definition.non_members, False)
        if typed:
            labels.add_typed(labels.seeds, typed, tables.resolver, None if any_plural else tables)
        if definition.in_wordnet:
            try:
                drawn = draw_gold(
                    {name: replace(definition, members=[], non_members=[])},
                    tables,
                    first_sense=settings.first_sense,
                    exclude=labels.seeds,
                    seed=settings.seed,
                )
            except TooLittleData:
                drawn = []
            labels.drawn = {label.noun: label.member for label in drawn}
            if not (drawn or settings.classes):
                del classes[name]
    return classes


def with_corrections(
    classes: Mapping[str, ClassLabels], corrections: Sequence[Label], resolver: Resolver
) -> None:
    if unknown := {label.noun_class for label in corrections} - set(classes):
        raise LexsemError(
            f"{min(unknown)} is none of the classes in training: {', '.join(classes)}."
        )
    for name, labels in classes.items():
        typed: dict[str, bool] = {}
        for noun, noun_class, member in corrections:
            if noun_class == name:
                typed.pop(noun, None)
                typed[noun] = member
        labels.add_typed(labels.judged, typed, resolver)


def with_judgements(
    classes: Mapping[str, ClassLabels], judgements: Sequence[Judgement], resolver: Resolver
) -> dict[str, ClassLabels]:
    """Copies of the classes with the workbench's answers, and then the classes started there."""
    started = [row["noun_class"] for row in judgements if row["answer"] == answers.SEED]
    found = {}
    for name in dict.fromkeys([*classes, *started]):
        old = classes.get(name) or ClassLabels(name)
        labels = found[name] = replace(
            old, seeds=dict(old.seeds), judged=dict(old.judged), missing=list(old.missing)
        )
        rows = [row for row in judgements if row["noun_class"] == name]
        seeds = {row["noun"]: True for row in rows if row["answer"] == answers.SEED}
        judged = {
            r["noun"]: r["answer"] == answers.YES for r in rows if r["answer"] != answers.SEED
        }
        labels.add_typed(labels.seeds, seeds, resolver)
        labels.add_typed(labels.judged, judged, resolver)
    return found


def describe_missing(missing: Sequence[Missing]) -> str:
    named = [
        f"{each['term']} (nearest: {', '.join(each['nearest'])})"
        if each["nearest"]
        else each["term"]
        for each in missing[:NAMED_MISSING]
    ]
    more = len(missing) - len(named)
    return "; ".join(named) + (f"; and {more:,} more" if more else "")


def require_members(labels: ClassLabels) -> None:
    if not any(labels.all.values()):
        lacks = f" It lacks {describe_missing(labels.missing)}." if labels.missing else ""
        raise LexsemError(
            f"The corpus has no member of {labels.name}.{lacks} Give terms that occur in it;"
            " five are enough."
        )


def warn_of_missing(labels: ClassLabels) -> None:
    if labels.missing:
        typed = len(labels.own) + len(labels.missing)
        lacks = f"{len(labels.missing)} of the {typed} nouns of {labels.name}"
        named = describe_missing(labels.missing)
        log.warning("Warning: the corpus lacks %s, which are left out: %s", lacks, named)
