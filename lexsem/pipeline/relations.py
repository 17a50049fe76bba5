"""The steps that need word vectors: senses, and word relations."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexsem.errors import LexsemError
from lexsem.lists import name_of
from lexsem.pipeline.steps import P, R, Step
from lexsem.relations import RelationMethod, evaluation, model, training
from lexsem.relations.pairs import load_pairs
from lexsem.relations.protocols import make_folds
from lexsem.store import artefacts, open_run
from lexsem.store.kinds import RUN, WORDNET
from lexsem.vectors import adapted, building, load_vectors
from lexsem.vectors.senses import KIND as SENSES

if TYPE_CHECKING:
    from lexsem.pipeline.request import Progress

_COUNTED = ("counts", "collocates")
log = logging.getLogger("lexsem")


def provide_senses(senses: object) -> None:
    """`lexsem run` makes sense vectors only if it needs them, so they are made when first named."""
    folder = Path(senses) if isinstance(senses, str | Path) else Path()
    if (
        folder.name == SENSES.folder
        and not folder.exists()
        and artefacts.exists(folder.parent, RUN)
    ):
        log.info("Making sense vectors for the corpus in %s. This is done once.", folder.parent)
        kept = open_run(folder.parent).find(WORDNET)
        senses_of_corpus(
            folder.parent, folder, wordnet_file=kept.folder / "wordnet.npz" if kept else None
        )


class _StepOnSenses(Step[P, R]):
    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        provide_senses(self.arguments(*args, **kwargs)["senses"])
        return super().__call__(*args, **kwargs)


make_senses = Step(SENSES, building.make_senses)
senses_of_corpus = Step(SENSES, adapted.make_corpus_senses, _COUNTED)
evaluate_relations = _StepOnSenses(evaluation.KIND, evaluation.evaluate, _COUNTED)
train_relations = _StepOnSenses(model.KIND, training.train, _COUNTED)


def check(progress: "Progress") -> None:
    asked, vectors = progress.asked, progress.asked.settings.vectors
    if asked.senses is False and _needs_senses(progress):
        raise LexsemError(
            "--pairs, --vectors and --similarities need the senses. Drop --no-senses."
        )
    if asked.pairs is not None:
        training.check_labelled(rows := load_pairs(asked.pairs), asked.pairs)
        make_folds(asked.protocol, rows, 0, asked.settings.seed, name_of(asked.pairs))
    if vectors and not Path(vectors).exists():
        load_vectors(vectors, limit=1)  # A name to download, or a mistake.


def prepare_senses(progress: "Progress") -> None:
    """From the given vectors, or else from the corpus."""
    asked, settings, folder = progress.asked, progress.asked.settings, progress.place(SENSES)
    if not (asked.senses or _needs_senses(progress)):
        return
    tables, wordnet = progress.open().folder, Path(asked.wordnet) if asked.wordnet else None
    if settings.vectors:
        progress.make("senses", make_senses, settings.vectors, folder, wordnet_file=wordnet)
    else:
        progress.make(
            "senses", senses_of_corpus, tables, folder, wordnet_file=wordnet, seed=settings.seed
        )


def classify(progress: "Progress") -> None:
    asked, place = progress.asked, progress.place
    if asked.pairs is None:
        return
    if not progress.has(SENSES):
        return progress.skip("relations", "They need word vectors.")
    given = asked.pairs, place(SENSES)
    encoder = asked.settings.encoder
    method = RelationMethod(seed=asked.settings.seed, encoder=str(encoder) if encoder else None)
    shared: dict[str, Any] = {"tables": progress.open().folder, "method": method}
    scores = place(evaluation.KIND)
    progress.make(
        "relation scores", evaluate_relations, *given, scores, protocol=asked.protocol, **shared
    )
    progress.make("relation model", train_relations, *given, place(model.KIND), **shared)


def _needs_senses(progress: "Progress") -> bool:
    settings = progress.asked.settings
    return progress.asked.pairs is not None or bool(settings.vectors or settings.similarities)
