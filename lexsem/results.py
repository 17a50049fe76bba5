"""Where `lexsem run` puts its results, and where the commands that show them look by default."""

from pathlib import Path

from lexsem import artefacts, storage
from lexsem.errors import LexsemError
from lexsem.nouns.entries import LEXICON
from lexsem.store import Run


class Results:
    def __init__(self, folder: storage.Path) -> None:
        if not storage.is_local(uri := storage.resolve(folder)):
            raise LexsemError(
                f"Models and reports stay on a local disk, not {uri}. Name their folder: --results"
                " for `run` and `report`, otherwise --lexicon, or --model and --senses."
            )
        self.folder = Path(folder if "://" not in str(folder) else uri).expanduser()
        self.senses = self.folder / "senses"
        self.classes = self.folder / "classes"
        self.noun_scores = self.folder / "noun-scores"
        self.paper_scores = self.folder / "noun-scores-paper"
        self.noun_model = self.folder / "noun-model"
        self.lexicon = self.folder / "lexicon"
        self.relation_scores = self.folder / "relation-scores"
        self.relation_model = self.folder / "relation-model"
        self.report = self.folder / "report.html"


def is_of(run: Run, result: artefacts.Artefact) -> bool:
    """Whether a result was made from the corpus that the tables now count."""
    corpus = run.step("counts")["corpus"]
    return (result.about.get("corpus") or corpus) == corpus


def open_lexicon(run: Run, folder: storage.Path | None = None) -> artefacts.Artefact:
    is_given, folder = bool(folder), folder or Results(run.folder).lexicon
    if not is_given and not artefacts.exists(Path(folder), LEXICON):
        raise LexsemError(
            f"{run.folder} has no lexicon. Make one with `lexsem run`, or give the output of"
            " `lexsem nouns predict` as --lexicon."
        )
    lexicon = artefacts.load(Path(folder), LEXICON)
    if not is_of(run, lexicon):
        raise LexsemError(
            f"{folder} was made from another corpus than {run.folder}. Make it again with"
            " `lexsem run` or `lexsem nouns predict`."
        )
    return lexicon
