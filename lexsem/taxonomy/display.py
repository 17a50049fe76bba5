"""A placement's explanation as text for a terminal."""

from collections.abc import Iterator

import pyarrow as pa

from lexsem.explore.cues import Line
from lexsem.explore.display import show_lines
from lexsem.taxonomy.explanation import REASONS, Answer, PlacementExplanation
from lexsem.terminal import wrapped


def show_placement(found: PlacementExplanation, columns: int = 100) -> Iterator[str]:
    """Lines of text."""

    def answers(each: list[Answer]) -> Iterator[str]:
        for answer in each:
            text = f"{answer['probability']:.2f} {answer['synset']}: {answer['definition']}"
            yield wrapped(text, columns, "  ")

    def examples(lines: list[Line]) -> Iterator[str]:
        text = show_lines(pa.Table.from_pylist(lines), columns - 4) if lines else ""
        yield from (f"    {line}" for line in text.splitlines())

    if found["placed_as"]:
        yield f"It is placed as {found['placed_as']} is."
    if found["senses"]:
        yield "Its likeliest senses in this corpus"
        yield from answers(found["senses"][:3])
    if found["parent"]:
        yield f"It is a kind of {found['parent']}, which WordNet lacks too."
    if found["hypernyms"]:
        yield "It is a kind of" if found["senses"] else "Its likeliest places in WordNet"
        yield from answers(found["hypernyms"][: 1 if found["senses"] else None])
    if found["reasons"]:
        yield f"For {found['hypernyms'][0]['synset']}"
    for reason in found["reasons"]:
        yield wrapped(f"{REASONS[reason['source']]} {', '.join(reason['words'])}", columns, "  ")
        for pattern in reason["patterns"]:
            yield from examples(pattern["lines"])
    yield from examples(found["lines"])
