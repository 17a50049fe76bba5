"""Placements as a table: what `lexsem place` prints and `lexsem.place` returns."""

import logging
from collections.abc import Sequence

import pyarrow as pa

from lexsem import storage
from lexsem.errors import LexsemError
from lexsem.taxonomy.placer import Placement
from lexsem.taxonomy.stored import open_placer
from lexsem.wordnet import WordNet

log = logging.getLogger("lexsem")

COLUMNS = pa.schema({"term": pa.string(), "synset": pa.string(), "probability": pa.float64()})
DETAILS = pa.schema(
    {"direct": pa.float64(), **dict.fromkeys(("parent", "sense", "definition"), pa.string())}
)


def place(
    tables: storage.Path,
    terms: str | Sequence[str] | None = None,
    *,
    top: int = 1,
    limit: int = 1000,
    details: bool = False,
    wordnet: storage.Path | None = None,
) -> pa.Table:
    """The `top` synsets that each term most likely belongs under, with their probabilities.

    Without `terms`, it places up to `limit` key terms of the corpus that WordNet lacks.
    """
    if top < 1 or limit < 1:
        raise LexsemError(f"top and limit must be at least 1, not {min(top, limit)}.")
    placer = open_placer(tables, wordnet)
    if terms is None:
        terms = placer.new_terms(limit)
    placements = placer.place(
        [terms] if isinstance(terms, str) else list(dict.fromkeys(terms)), top
    )
    if unplaced := [each.term for each in placements if not each.hypernyms]:
        log.warning(
            "Warning: terms with no hypernym: %d. The first: %r", len(unplaced), unplaced[0]
        )
    return _table(placements, placer.wordnet, details)


def _table(placements: Sequence[Placement], wordnet: WordNet, details: bool) -> pa.Table:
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
