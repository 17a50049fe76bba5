"""The step that keeps the user's own WordNet with the results, for the commands that come later."""

from pathlib import Path
from typing import TYPE_CHECKING

from lexsem import storage
from lexsem.pipeline.steps import Step
from lexsem.store import artefacts
from lexsem.store.kinds import WORDNET
from lexsem.wordnet import load_wordnet

if TYPE_CHECKING:
    from lexsem.pipeline.request import Progress


def _copy(file: storage.Path, output: Path) -> None:
    artefacts.save(output, WORDNET, {}, {"wordnet.npz": Path(file).read_bytes()})


def check(progress: "Progress") -> None:
    if progress.asked.wordnet:
        load_wordnet(Path(progress.asked.wordnet))


def keep(progress: "Progress") -> None:
    if file := progress.asked.wordnet:
        progress.make("wordnet", Step(WORDNET, _copy), file, progress.place(WORDNET))
