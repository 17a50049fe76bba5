"""Placements as a table, and their explanations as text for a terminal."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import pyarrow as pa

from lexsem.taxonomy.placer import Placement
from lexsem.terminal import wrapped
from lexsem.wordnet import WordNet

if TYPE_CHECKING:
    from lexsem.explore.cues import Line
    from lexsem.taxonomy.explanation import Answer, PlacementExplanation

COLUMNS = pa.schema({"term": pa.string(), "synset": pa.string(), "probability": pa.float64()})
DETAILS = pa.schema(
    {"direct": pa.float64(), **dict.fromkeys(("parent", "sense", "definition"), pa.string())}
)


def placement_table(placements: Sequence[Placement], wordnet: WordNet, details: bool) -> pa.Table:
    """A row for each term and hypernym, each term's best first."""
    pairs = [(placement, hypernym) for placement in placements for hypernym in placement.hypernyms]
    columns: list[list[object]] = [
        [placement.term for placement, _ in pairs],
        [hypernym.name for _, hypernym in pairs],
        [hypernym.probability for _, hypernym in pairs],
    ]
    if not details:
        return pa.table(columns, COLUMNS)
    columns += [
        [hypernym.direct for _, hypernym in pairs],
        [placement.parent or "" for placement, _ in pairs],
        ["" if each.sense is None else wordnet.name(each.sense) for each, _ in pairs],
        [wordnet.definitions[hypernym.synset] for _, hypernym in pairs],
    ]
    return pa.table(columns, pa.schema([*COLUMNS, *DETAILS]))


def show_placement(found: "PlacementExplanation", columns: int = 100) -> Iterator[str]:
    """Lines of text."""
    from lexsem.explore.display import show_lines
    from lexsem.taxonomy.explanation import REASONS

    def answers(each: list["Answer"]) -> Iterator[str]:
        for answer in each:
            text = f"{answer['probability']:.2f} {answer['synset']}: {answer['definition']}"
            yield wrapped(text, columns, "  ")

    def examples(lines: list["Line"]) -> Iterator[str]:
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
