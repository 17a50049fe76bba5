"""The options that evaluation and training share."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from threadpoolctl import threadpool_limits

from lexsem.errors import LexsemError
from lexsem.nouns.records import CORPUS, KNOWLEDGE, SPELLING, WORDNET

if TYPE_CHECKING:
    from lexsem.lists import ListSource
    from lexsem.nouns.classes import Definitions

DEFAULT_SOURCES = (CORPUS, SPELLING, WORDNET, KNOWLEDGE)

# NumPy and SciPy each bring a BLAS, whose idle threads fight for the cores between small solves.
one_thread = threadpool_limits.wrap(1, "blas")


@dataclass(frozen=True)
class FeatureOptions:
    """The settings that the default method's features depend on."""

    sources: Sequence[str] = DEFAULT_SOURCES
    vectors: Path | str | None = None
    encoder: Path | str | None = None
    similarities: bool = False
    seed: int = 0
    pieces: Sequence[str] = ()  # as for `NounTables`


@dataclass(frozen=True)
class NounSettings:
    gold: "ListSource | None" = None  # without it, lists are drawn for `classes`
    classes: "Definitions" = ()
    first_sense: bool = False
    method: str = "default"  # or "paper"
    vectors: Path | str | None = None
    similarities: bool = False  # use the noun_similarities table
    seed: int = 0
    encoder: Path | str | None = None  # a pretrained encoder's name or folder
    corpus_only: bool = False  # leave out WordNet's features and the general word knowledge

    def __post_init__(self) -> None:
        if self.method not in ("default", "paper"):
            raise LexsemError(f"The method is default or paper, not {self.method!r}.")
        if self.method == "paper" and (self.vectors or self.similarities or self.encoder):
            raise LexsemError(
                "The paper's method takes neither --vectors, --similarities nor --encoder."
            )
        if self.gold is not None and (self.classes or self.first_sense):
            raise LexsemError(
                "--class and --first-sense are for drawing lists. Drop them or --gold."
            )

    def describe(self) -> dict[str, object]:
        """For a reader of scores."""
        return {
            "method": self.method,
            "gold": self.gold is not None,
            "first_sense": self.first_sense,
            "vectors": bool(self.vectors),
            "encoder": bool(self.encoder),
            "similarities": self.similarities,
            "corpus_only": self.corpus_only,
            "seed": self.seed,
        }

    def features(self, pieces: Sequence[str] = ()) -> FeatureOptions:
        sources = (CORPUS, SPELLING) if self.corpus_only else DEFAULT_SOURCES
        return FeatureOptions(
            sources, self.vectors, self.encoder, self.similarities, self.seed, pieces
        )
