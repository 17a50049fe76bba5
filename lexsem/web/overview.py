"""What the page says of a folder's corpus."""

from dataclasses import dataclass

from lexsem import storage
from lexsem.store import Run
from lexsem.store.records import Step


@dataclass
class Overview:
    name: str
    counts: Step
    collocates: Step | None
    reading: Step  # The step that read the user's own files.
    inputs: list[str]
    skipped: dict[str, str]


def overview(run: Run) -> Overview:
    reading = run.step("corpus" if run.counts_own_corpus else "counts")
    return Overview(
        name=storage.name_of(run.folder),
        counts=run.step("counts"),
        collocates=run.step("collocates") if run.has("collocates") else None,
        reading=reading,
        inputs=[storage.name_of(uri) for uri in reading.inputs],
        skipped=run.skipped(),
    )
