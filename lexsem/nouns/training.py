"""Training a model for a lexicon: a calibrated classifier for each class."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tqdm import tqdm

from lexsem.errors import LexsemError, TooLittleData
from lexsem.nouns.corrections import Corrections, read_all_corrections
from lexsem.nouns.entries import FEATURES, MODEL
from lexsem.nouns.features.kept import EntryFeatures
from lexsem.nouns.fitting import ClassTrainer
from lexsem.nouns.labels import (
    ClassLabels,
    initial_labels,
    require_members,
    typed_classes,
    warn_of_missing,
    with_corrections,
    with_judgements,
)
from lexsem.nouns.model import Model, RidgeModel, save_model
from lexsem.nouns.records import ClassRecord, ClassSummary, Judgement
from lexsem.nouns.settings import NounSettings, one_thread
from lexsem.nouns.tables import NounTables
from lexsem.store import artefacts

log = logging.getLogger(__name__)

Ranks = dict[str, list[int]]  # by class, of its held-out seeds


@one_thread
def train(
    tables: Path | str,
    output: Path | str,
    settings: NounSettings | None = None,
    *,
    corrections: Corrections = (),
    shares: Mapping[str, float] | None = None,
    estimate_shares: bool = False,
    judgements: Sequence[Judgement] = (),
    features: Path | None = None,
) -> dict[str, ClassSummary]:
    """Write a model to `output`, and return a summary by class.

    `corrections` and then `judgements` overrule and add to the labels. A class's share of the
    frequent entries is taken from `shares`; else from WordNet, if that defines it; else it is
    estimated. `features` is a folder of kept features.
    """
    settings, shares = settings or NounSettings(), shares or {}
    artefacts.check_writable(output, MODEL)
    source = NounTables(tables)
    listed = initial_labels(source, settings)
    for name in [name for name in typed_classes(settings) if name not in listed]:
        log.warning(
            "Warning: going on without the default class %s. The corpus has no member.", name
        )
    with_corrections(listed, read_all_corrections(corrections), source.resolver)
    classes = with_judgements(listed, judgements, source.resolver)
    _check(classes, shares, judgements)
    about: dict[str, Any] = {"corpus": source.fingerprint, "estimate_shares": estimate_shares}
    model: Model
    ranks: Ranks = {}
    if settings.method == "paper":
        from lexsem.nouns.paper.training import PaperTrainer

        trainer = PaperTrainer(source, list(classes.values()), settings.seed)
        model, summaries = trainer.train(shares, estimate_shares)
    else:
        labelled = source.rows([noun for labels in classes.values() for noun in labels.all])
        if features:
            kept = EntryFeatures.load(artefacts.load(features, FEATURES))
        else:
            kept = EntryFeatures.of_tables(source, settings.features(), labelled)
        model, summaries, ranks = _train_default(kept, classes, shares, estimate_shares)
        about |= {"features": kept.identity, "ranked": len(kept.reference)}
    about["classes"] = {
        name: ClassRecord(
            **summaries[name],
            meaning=labels.definition.meaning,
            lexfiles=labels.definition.lexfiles,
            roots=labels.definition.roots,
            given_share=shares.get(name),
            not_found=labels.missing,
            held_out_ranks=ranks.get(name, []),
        )
        for name, labels in classes.items()
    }
    save_model(output, model, about, listed, classes)
    return summaries


def _check(
    classes: Mapping[str, ClassLabels], shares: Mapping[str, float], judgements: Sequence[Judgement]
) -> None:
    if not classes:
        raise TooLittleData("The corpus has no member of any class. Give more text, or seeds.")
    if unknown := set(shares) - set(classes):
        raise LexsemError(
            f"{min(unknown)} is none of the classes in training: {', '.join(classes)}."
        )
    if not all(0 < share < 1 for share in shares.values()):
        raise LexsemError("A share lies between 0 and 1, as in FOOD=0.02.")
    for name in sorted({row["noun_class"] for row in judgements} - set(classes)):
        log.warning("Warning: the judgements on %s are not used. Give it with --class.", name)
    for labels in classes.values():
        require_members(labels)
        warn_of_missing(labels)


def _train_default(
    features: EntryFeatures,
    classes: Mapping[str, ClassLabels],
    shares: Mapping[str, float],
    estimate_shares: bool,
) -> tuple[RidgeModel, dict[str, ClassSummary], Ranks]:
    model, summaries, ranks = RidgeModel(features.space, {}), {}, {}
    for name in tqdm(classes, "Training", unit="class", delay=2, leave=False, disable=None):
        labels = classes[name]
        trainer = ClassTrainer(features, labels, shares.get(name), estimate_shares)
        fit = trainer.train(labels.judged)
        model.classifiers[name], ranks[name] = fit.classifier, trainer.initial.held_out_ranks
        summaries[name] = ClassSummary(
            nouns=len(labels.all),
            assumed_non_members=0,
            missing=len(labels.missing),
            missing_nouns=[each["term"] for each in labels.missing],
            members=sum(labels.all.values()),
            share=trainer.share(fit),
            share_from=trainer.share_from,
        )
    return model, summaries, ranks
