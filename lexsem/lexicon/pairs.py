"""Why a pair got its relation: the model's account, and lines where the two words meet."""

from typing import Any

import numpy as np

from lexsem.errors import LexsemError
from lexsem.explore.cues import Cue, Paths, examples_if_readable
from lexsem.relations.evidence import as_counted, gather
from lexsem.relations.explanation import explain
from lexsem.relations.model import KIND, load_model
from lexsem.storage import Path
from lexsem.store import Run
from lexsem.vectors.senses import KIND as SENSES

PATTERNS = 6


def explain_pair(
    run: Run,
    words: tuple[str, str],
    model: Path | None,
    senses: Path | None,
    lines: int,
    inputs: Paths,
) -> dict[str, Any]:
    if not (model or run.place(KIND).exists()):
        raise LexsemError(
            f"{run.folder} has no relation model. Make one with `lexsem run --pairs FILE`, or give"
            " the output of `lexsem relations train` as --model."
        )
    model = model or run.result(KIND).folder
    trained = load_model(str(model), str(senses or run.place(SENSES)), run.folder)
    found: dict[str, Any] = dict(explain(trained, *words))
    first, second = as_counted(run, [found["word1"], found["word2"]])
    hits = found["corpus"]
    if not trained.run and run.has("collocates") and run.has("features"):
        hits = gather(run, [first, second], np.array([0]), np.array([1])).hits_together(0)
    counts = {}
    for name, count in hits.items():
        way, _, relation = name.partition("_")
        noun, collocate = (first, second) if way == "pattern" else (second, first)
        counts[Cue(noun, f"{relation}={collocate}")] = count
    commonest = sorted(counts, key=lambda cue: (-counts[cue], cue))[:PATTERNS]
    examples = examples_if_readable(run, {c: min(counts[c], lines) for c in commonest}, inputs)
    found["patterns"] = [
        {"noun": cue.noun, "cue": cue.name, "count": counts[cue], "lines": examples.get(cue, [])}
        for cue in commonest
    ]
    return found
