"""The data of the report's lexicon browser, as gzipped JSON that the page unpacks when needed."""

import base64
import gzip
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import numpy as np
import orjson
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from lexsem.explore.cues import LONG_SEARCH, Cue, Paths, count_cues, examples_if_readable
from lexsem.nouns.entries import DECISIONS, SEPARATOR, YES
from lexsem.store import Run
from lexsem.store.artefacts import Artefact

MAX_BYTES = 13_000_000
MAX_CELLS = 1_000_000  # Nouns times classes.
MAX_NOUNS, MAX_EXPLAINED = 200_000, 20_000
SHARD = 200  # Nouns whose evidence is unpacked together.
_CANDIDATES = 2  # Lines of a cue, among which one may be new for its noun.
_LINE_CHARACTERS, _QUERY_CHARACTERS = 70, 400


@dataclass
class Browser:
    index: str
    shards: list[str]
    listed: int
    explained: int


def browser_data(run: Run, lexicon: Artefact, inputs: Paths = ()) -> Browser:
    """The most frequent nouns are listed. Members of a class are the first to get evidence."""
    classes = list(lexicon.about["classes"])
    table = _head(lexicon, min(MAX_NOUNS, MAX_CELLS // len(classes)))
    decisions = np.array(
        [pc.index_in(table[f"{name}_decision"], pa.array(DECISIONS)) for name in classes]
    )
    order = np.argsort(~(decisions == DECISIONS.index(YES)).any(axis=0), kind="stable")
    order = order[:MAX_EXPLAINED]
    probabilities = np.array([table[f"{name}_probability"] for name in classes])
    index = _packed(
        {
            "classes": classes,
            "decisionNames": DECISIONS,
            "nouns": table["noun"].to_pylist(),
            "freq": table["freq"].to_pylist(),
            "permille": np.floor(probabilities * 1000 + 1e-6).astype(int).tolist(),
            "decisions": decisions.tolist(),
            "labelled": [np.flatnonzero(_is_labelled(table, name)).tolist() for name in classes],
            "queries": _queries(run),
            "explained": order.tolist(),
            "shard": SHARD,
        }
    )
    evidence = _evidence(run, table.take(order).to_pylist(), classes, inputs)
    shards = [_packed(evidence[start : start + SHARD]) for start in range(0, len(order), SHARD)]
    fitting = int(np.sum(len(index) + np.cumsum([len(shard) for shard in shards]) <= MAX_BYTES))
    return Browser(index, shards[:fitting], len(table), min(fitting * SHARD, len(order)))


def _is_labelled(table: pa.Table, name: str) -> np.ndarray:
    labels = pc.binary_join_element_wise("", table["labelled"], SEPARATOR)
    return pc.match_substring(labels, f"{SEPARATOR}{name}=").to_numpy()


def _queries(run: Run) -> dict[str, str]:
    """What the names in cues stand for."""
    return {
        context["name"]: "\n".join(query[:_QUERY_CHARACTERS] for query in context["queries"])
        for table in filter(run.has, ("collocates", "counts"))
        for context in (each.describe() for each in run.step(table).settings.contexts)
    }


def _head(lexicon: Artefact, rows: int) -> pa.Table:
    with pq.ParquetFile(lexicon.folder / "lexicon.parquet") as file:
        numbered = enumerate(file.iter_batches(10_000))
        batches = [batch for _, batch in takewhile(lambda pair: pair[0] * 10_000 < rows, numbered)]
    return pa.Table.from_batches(batches)[:rows]


def _evidence(run: Run, rows: list[dict[str, Any]], classes: list[str], inputs: Paths) -> list[Any]:
    """For each noun: plain lines, and cues for its classes or the likeliest one."""
    shown = [list(_shown(row, classes)) for row in rows]
    cues = [cue for noun in shown for _, pro, con in noun for cue in pro + con]
    counts = dict(zip(cues, count_cues(run, cues), strict=True))
    lines = 2 if len(rows) < MAX_EXPLAINED else 1
    needed: dict[Cue, int] = {}
    for row, noun in zip(rows, shown, strict=True):
        # A cue that every token meets, such as the word's shape, has no telling lines.
        own = [cue for _, pro, _ in noun for cue in pro if counts[cue] != row["freq"]]
        needed |= {cue: min(counts[cue], _CANDIDATES) for cue in own} | {Cue(row["noun"], ""): 1}
    examples = examples_if_readable(run, needed, inputs, LONG_SEARCH)

    seen: set[tuple[str, ...]] = set()

    def brief(cue: Cue) -> list[tuple[str, ...]]:
        """Lines that no other cue shows, if there are any."""
        found = [_shortened(line) for line in examples.get(cue, ())]
        chosen = ([line for line in found if line not in seen] or found[:1])[:lines]
        seen.update(chosen)
        return chosen

    found = []
    for row, noun in zip(rows, shown, strict=True):
        has_lines = any(examples.get(cue) for _, pro, _ in noun for cue in pro)
        sides = [
            [name, *([[cue.name, counts[cue], brief(cue)] for cue in side] for side in both)]
            for name, *both in noun
        ]
        found.append([[] if has_lines else brief(Cue(row["noun"], "")), sides])
    return found


def _shortened(line: dict[str, str]) -> tuple[str, ...]:
    ends = (line[part][-_LINE_CHARACTERS:] for part in ("document", "left"))
    return *ends, line["word"], line["right"][:_LINE_CHARACTERS]


def _shown(row: dict[str, Any], classes: list[str]) -> Iterator[tuple[str, list[Cue], list[Cue]]]:
    ranked = sorted(classes, key=lambda name: -row[f"{name}_probability"])
    for name in [name for name in ranked if row[f"{name}_decision"] == YES] or ranked[:1]:
        pro, con = (
            [Cue(row["noun"], cue) for cue in row[f"{name}_{side}"].split(SEPARATOR) if cue]
            for side in ("cues", "against")
        )
        yield name, pro, con


def _packed(value: Any) -> str:
    return base64.b64encode(gzip.compress(orjson.dumps(value), 6, mtime=0)).decode()
