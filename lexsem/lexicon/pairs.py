"""Why a pair got its relation: the model's account, and lines where the two words meet."""

from typing import Any

from lexsem.errors import LexsemError
from lexsem.explore.cues import Cue, Paths, examples_if_readable
from lexsem.explore.words import rows_of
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
    first, second = found["word1"], found["word2"]
    rows = rows_of(run, "collocates", "noun", [first, second]) if run.has("collocates") else None
    counts = {
        Cue(row["noun"], f"{row['relation']}={row['collocate']}"): row["count"]
        for row in (rows.to_pylist() if rows else ())
        if {row["noun"], row["collocate"]} == {first, second}
    }
    commonest = sorted(counts, key=lambda cue: (-counts[cue], cue))[:PATTERNS]
    examples = examples_if_readable(run, {c: min(counts[c], lines) for c in commonest}, inputs)
    found["patterns"] = [
        {"noun": cue.noun, "cue": cue.name, "count": counts[cue], "lines": examples.get(cue, [])}
        for cue in commonest
    ]
    return found
