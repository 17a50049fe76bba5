"""Counts and example lines for the cues of nouns, for one noun or for a whole lexicon.

A cue is a context's name, `relation=collocate`, or a suffix such as `-ist`, which has no lines. The
empty cue stands for any use of the noun.
"""

import logging
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.contexts.automaton import compile_contexts
from lexsem.contexts.matcher import Matcher
from lexsem.contexts.syntax import Context
from lexsem.errors import LexsemError
from lexsem.explore.search import ANYWHERE, WIDTH, Found, Lemmas, counted_context
from lexsem.explore.text import Text
from lexsem.storage import Path
from lexsem.store import Run

Line = dict[str, str]
Paths = Path | Sequence[Path]

# Tokens to search for examples: of one noun (stored files that lack it are free), and of many.
QUICK_SEARCH, LONG_SEARCH = 16_000_000, 100_000_000


class Cue(NamedTuple):
    noun: str
    name: str


def count_cues(run: Run, cues: Sequence[Cue]) -> list[int]:
    """Each cue's hits, from the tables."""
    counts = dict.fromkeys(cues, 0)
    for table, columns in (("counts", ["context"]), ("collocates", ["relation", "collocate"])):
        wanted = [cue for cue in counts if ("=" in cue.name) == (table == "collocates")]
        if not wanted or not run.has(table):
            continue
        keys = pa.array([f"{cue.noun}={cue.name}" for cue in wanted])
        nouns = pc.field("noun").isin(pa.array({cue.noun for cue in wanted}))
        rows = run.table(table, filter=nouns)
        key = pc.binary_join_element_wise(*rows.select(["noun", *columns]).columns, "=")
        for row in rows.filter(pc.is_in(key, keys)).to_pylist():
            counts[Cue(row["noun"], "=".join(row[name] for name in columns))] = row["count"]
    return [counts[cue] for cue in cues]


def examples_if_readable(
    run: Run, needed: dict[Cue, int], inputs: Paths = (), budget: float = QUICK_SEARCH
) -> dict[Cue, list[Line]]:
    """Tables often outlive their corpus, or travel without it."""
    if not any(needed.values()):
        return {}
    try:
        text = Text.given(inputs) if inputs else Text.counted(run)
    except LexsemError as error:
        if inputs:
            raise
        logging.getLogger("lexsem").warning("Warning: there are no example lines. %s", error)
        return {}
    return find_examples(run, text, needed, budget)


def find_examples(
    run: Run, text: Text, needed: dict[Cue, int], budget: float, width: int = WIDTH
) -> dict[Cue, list[Line]]:
    """The first lines of each cue, up to its number. It gives up after `budget` tokens."""
    examples: dict[Cue, list[Line]] = {cue: [] for cue in needed}
    if not (cues := [cue for cue in needed if needed[cue]]):
        return examples
    parts = [cue.name.partition("=") for cue in cues]
    kinds, kind_of = _numbered([name + sign for name, sign, _ in parts])
    nouns, noun_of = _numbered([cue.noun for cue in cues])
    collocates, collocate_of = _numbered([collocate for _, _, collocate in parts])
    collocate_of[[not sign for _, sign, _ in parts]] = -1

    def key(noun: np.ndarray, kind: np.ndarray, collocate: np.ndarray) -> np.ndarray:
        return (noun.astype(np.int64) * len(kinds) + kind) * (len(collocates) + 1) + collocate + 1

    keys, left = key(noun_of, kind_of, collocate_of), np.array([needed[cue] for cue in cues])
    batches = text.batches(nouns if len(nouns) <= 2 else (), budget)
    matcher = Matcher(compile_contexts([_context(run, kind) for kind in kinds]))
    as_noun, as_collocate = Lemmas(nouns), Lemmas(collocates)
    for batch in batches:
        noun_ids, collocate_ids = as_noun.of(batch), as_collocate.of(batch)
        is_open = np.bincount(noun_of, left, len(nouns) + 1) > 0  # The last is for other words.
        for hits in matcher.hits(batch, is_open[noun_ids]):
            others = np.where(hits.others < 0, -1, collocate_ids[batch.types[hits.others]])
            found = key(noun_ids[batch.types[hits.tokens]], hits.contexts, others)
            places = pc.index_in(found, pa.array(keys)).fill_null(-1).to_numpy()
            chosen = _first(places, left)
            lines = Found(batch, hits)[chosen].lines(width).to_pylist()
            for place, line in zip(places[chosen].tolist(), lines, strict=True):
                examples[cues[place]].append(line)
            np.subtract.at(left, places[chosen], 1)
        if not left.any():
            break
    return examples


def _context(run: Run, kind: str) -> Context:
    table = "collocates" if kind.endswith("=") else "counts"
    return counted_context(run, kind.removesuffix("="), [table]) if kind else ANYWHERE


def _numbered(values: list[str]) -> tuple[list[str], np.ndarray]:
    encoded = pa.array(values).dictionary_encode()
    return encoded.dictionary.to_pylist(), encoded.indices.to_numpy().astype(np.int64)


def _first(places: np.ndarray, left: np.ndarray) -> np.ndarray:
    """The first `left[place]` entries of each place that is not -1."""
    at = np.flatnonzero((places >= 0) & (left[places] > 0))
    at = at[np.argsort(places[at], kind="stable")]
    return at[np.arange(len(at)) - places[at].searchsorted(places[at]) < left[places[at]]]
