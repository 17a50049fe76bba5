"""A lexicon as a report holds it: gzipped JSON, which js/sources/packed.js unpacks when needed.

An index lists the entries. Shards hold the cues and lines of as many as fit, members first.
"""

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

from lexsem.explore.cues import LONG_SEARCH, Cue, Line, Paths, examples_if_readable
from lexsem.nouns.entries import DECISIONS, MIN_EVIDENCE, SEPARATOR, YES
from lexsem.nouns.glosses import gloss, has_lines
from lexsem.store import Run
from lexsem.store.artefacts import Artefact
from lexsem.terms import general
from lexsem.web.forms import Forms

MAX_BYTES = 13_000_000
MAX_ENTRIES, MAX_EXPLAINED = 200_000, 20_000
MAX_CELLS, MAX_EXPLAINED_CELLS = 1_000_000, 100_000  # Entries times classes.
# Lines take most of a report's time. So many entries get one, two, and lines for their collocates.
WITH_A_LINE, WITH_TWO_LINES, WITH_CUE_LINES = 10_000, 3000, 500
FREQUENT = 2000  # Entries that readers will look up, whatever their class.
SHARD = 200  # Entries whose evidence is unpacked together.
_CUES_WITH_A_LINE = 2
_LINE_CHARACTERS = 70
_BATCH = 10_000


@dataclass
class Packed:
    index: str
    shards: list[str]
    entries: int  # In the lexicon.
    listed: int
    explained: int


def pack_lexicon(run: Run, lexicon: Artefact, inputs: Paths = ()) -> Packed:
    names, forms = list(lexicon.about["classes"]), Forms(run)
    table = _most_frequent(lexicon, names, min(MAX_ENTRIES, MAX_CELLS // len(names)))
    probabilities = np.array([table[f"{name}_probability"] for name in names])
    decisions = np.array([pc.index_in(table[f"{n}_decision"], pa.array(DECISIONS)) for n in names])
    freq, is_member = table["freq"].to_numpy(), decisions == DECISIONS.index(YES)
    chosen = _worth_explaining(freq, probabilities, is_member)
    chosen = chosen[: min(MAX_EXPLAINED, MAX_EXPLAINED_CELLS // len(names))]
    explained = table.take(chosen)
    nouns = table["noun"].to_pylist()
    written = forms.headwords(nouns)
    index = _pack(
        {
            "nouns": nouns,
            "forms": ["" if a == b else a for a, b in zip(written, nouns, strict=True)],
            "freq": freq,
            "decisions": DECISIONS,
            "classes": [
                {
                    "name": name,
                    # Rounded down, so that 500 always means yes.
                    "permille": np.floor(probabilities[at] * 1000 + 1e-6).astype(int),
                    "decisions": decisions[at],
                    "given": (given := _given(table, name)),
                    "trust": _trust(lexicon, name, int(is_member[at, given].sum())),
                }
                for at, name in enumerate(names)
            ],
            "irregular": _irregular_plurals(),
            "glosses": _glosses(explained, names),
            "explained": chosen,
            "shard": SHARD,
        }
    )
    likeliest = (probabilities + is_member).argmax(axis=0)
    member_of = np.where(is_member.any(axis=0), likeliest, -1)[chosen]
    details = _details(run, forms, explained, names, member_of, inputs)
    shards = list(_fitting(details, MAX_BYTES - len(index)))
    held = min(len(shards) * SHARD, len(chosen))
    return Packed(index, shards, lexicon.about["nouns"], len(table), held)


def _cue_columns(names: list[str]) -> list[str]:
    return [f"{name}_{side}" for name in names for side in ("cues", "against")]


def _most_frequent(lexicon: Artefact, names: list[str], rows: int) -> pa.Table:
    columns = [f"{name}_{part}" for name in names for part in ("probability", "decision")]
    columns += ["noun", "freq", "labelled", *_cue_columns(names)]
    with pq.ParquetFile(lexicon.folder / "lexicon.parquet") as file:
        numbered = enumerate(file.iter_batches(_BATCH, columns=columns))
        batches = [batch for _, batch in takewhile(lambda pair: pair[0] * _BATCH < rows, numbered)]
    return pa.Table.from_batches(batches)[:rows]


def _worth_explaining(
    freq: np.ndarray, probabilities: np.ndarray, is_member: np.ndarray
) -> np.ndarray:
    """Rows: members and the most frequent entries, then near misses, then the others."""
    is_near = probabilities.max(axis=0) >= 0.25
    group = np.where(is_member.any(axis=0), 0, np.where(is_near, 1, 3))
    group[:FREQUENT] = 0
    return np.argsort(np.where(freq < MIN_EVIDENCE, group + 2, group), kind="stable")


def _given(table: pa.Table, name: str) -> np.ndarray:
    labels = pc.binary_join_element_wise("", table["labelled"], SEPARATOR)
    return np.flatnonzero(pc.match_substring(labels, f"{SEPARATOR}{name}="))


def _trust(lexicon: Artefact, name: str, given: int) -> dict[str, Any]:
    if name in lexicon.about.get("trust", {}):
        return lexicon.about["trust"][name]
    # The first release kept no record of a class's labels.
    members = lexicon.about["classes"][name][YES]
    summary = [
        f"Of {members:,} members, {given:,} were copied from the training list and"
        f" {members - given:,} found. Unless that list was your own, it was drawn from WordNet."
    ]
    counts = {"members": members, "given": given, "found": members - given}
    return counts | {"judged_yes": 0, "judged_no": 0, "summary": summary}


def _irregular_plurals() -> list[tuple[str, str]]:
    plurals = pq.read_table(general.DATA / "plurals.parquet").to_pydict()
    return list(zip(plurals["word"], plurals["singular"], strict=True))


def _glosses(table: pa.Table, names: list[str]) -> list[tuple[str, str]]:
    """Cues in words. Those that differ only in their word share one, such as `modifier={}`."""
    cells = pa.chunked_array([part for name in _cue_columns(names) for part in table[name].chunks])
    cues = pc.unique(pc.list_flatten(pc.split_pattern(cells, SEPARATOR)))
    kinds = pc.replace_substring_regex(cues, "^(-|[^=:]+[=:]).*", r"\1{}")
    kinds = pc.unique(pc.if_else(pc.starts_with(cues, "wordnet:"), cues, kinds))
    return [(kind, gloss(kind)) for kind in kinds.to_pylist() if kind]


def _details(
    run: Run, forms: Forms, table: pa.Table, names: list[str], member_of: np.ndarray, inputs: Paths
) -> list[dict[str, Any]]:
    """Each entry's spellings, its cues for and against each class, and some lines.

    `member_of` is the place in `names` of each entry's likeliest class, or -1 if it is in none.
    """
    nouns = table["noun"].to_pylist()
    cells = list(zip(*(table[name].to_pylist() for name in _cue_columns(names)), strict=True))
    needed = {
        Cue(nouns[at], ""): min(freq, 2 if at < WITH_TWO_LINES else 1)
        for at, freq in enumerate(table["freq"][:WITH_A_LINE].to_pylist())
    }
    for at in np.flatnonzero(member_of >= 0)[:WITH_CUE_LINES]:
        cues = cells[at][2 * member_of[at]].split(SEPARATOR)
        collocates = [Cue(nouns[at], cue) for cue in cues if "=" in cue and has_lines(cue)]
        needed |= dict.fromkeys(collocates[:_CUES_WITH_A_LINE], 1)
    lines: dict[str, dict[str, list[tuple[str, ...]]]] = {noun: {} for noun in nouns}
    for cue, found in examples_if_readable(run, needed, inputs, LONG_SEARCH).items():
        if found:
            lines[cue.noun][cue.name] = [_shortened(line) for line in found]
    return [
        {"cues": own, "lines": lines[noun], "spellings": spellings}
        for noun, own, spellings in zip(nouns, cells, forms.spellings(nouns), strict=True)
    ]


def _shortened(line: Line) -> tuple[str, ...]:
    ends = (line[part][-_LINE_CHARACTERS:] for part in ("document", "left"))
    return *ends, line["word"], line["right"][:_LINE_CHARACTERS]


def _fitting(details: list[dict[str, Any]], room: int) -> Iterator[str]:
    for start in range(0, len(details), SHARD):
        shard = _pack(details[start : start + SHARD])
        if (room := room - len(shard)) < 0:
            return
        yield shard


def _pack(value: Any) -> str:
    text = orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY)
    return base64.b64encode(gzip.compress(text, 2, mtime=0)).decode()
