"""Entries and their explanations as text for a terminal."""

import shlex
import textwrap
from collections.abc import Mapping
from typing import Any

import pyarrow as pa

from lexsem.explore.display import show_lines
from lexsem.terminal import text_table, wrapped

_SOURCES = {
    "corpus": "the corpus",
    "spelling": "its spelling",
    "wordnet": "WordNet",
    "knowledge": "word knowledge",
    "encoder": "the encoder",
}


def show_noun(entry: Mapping[str, Any], columns: int) -> str:
    """`entry` is an `Explanation`."""
    parts = [_show_classes(entry, columns)] if entry["classes"] else []
    if "placement" in entry:
        from lexsem.taxonomy.display import show_placement

        parts.append("\n".join(show_placement(entry["placement"], columns)))
    return "\n\n".join(filter(None, parts))


def _show_classes(entry: Mapping[str, Any], columns: int) -> str:
    rows = [
        [name, found["probability"], found["decision"] + " (as labelled)" * found["labelled"]]
        for name, found in entry["classes"].items()
    ]
    parts = [f"{entry['form']}: {entry['freq']:,} tokens"]
    parts.append(text_table(["class", "probability", "decision"], rows))
    explained = {name: found for name, found in entry["classes"].items() if found["explained"]}
    for name, found in explained.items():
        if found["sources"]:
            parts.append(wrapped(_show_sources(name, found), columns, ""))
        for side, title in (("cues", "For"), ("against", "Against")):
            if found[side]:
                cues = (_show_cue(cue, columns) for cue in found[side])
                parts.append("\n".join([f"{title} {name}", *cues]))
    parts += [_show_examples(entry["lines"], columns)] if entry["lines"] else []
    cued = [cue for found in explained.values() for cue in found["cues"] + found["against"]]
    if unseen := [cue["cue"] for cue in cued if cue["count"] and not cue["lines"]]:
        command = shlex.join(["lexsem", "kwic", entry["noun"], "--context", unseen[0]])
        parts.append(f"For a cue with no line above, search all: {command} --tables DIR")
    senses = [
        f"{s['sense']} ({', '.join([s['lexfile'], *s['classes']])}): {s['definition']}"
        for s in entry["senses"]
    ]
    title = "WordNet senses" if senses else "WordNet lacks this noun."
    return "\n\n".join([*parts, "\n".join([title, *(wrapped(s, columns, "  ") for s in senses)])])


def _show_sources(name: str, found: Mapping[str, Any]) -> str:
    shares = sorted(found["shares"].items(), key=lambda item: -item[1])
    sides = {source: "for" if odds > 0 else "against" for source, odds in found["sources"].items()}
    said = [
        f"{share:.0%} from {_SOURCES[source]} ({sides[source]})"
        for source, share in shares
        if share >= 0.005
    ]
    return f"The evidence on {name}: {', '.join(said)}."


def show_pair(found: Mapping[str, Any], columns: int) -> str:
    features = [
        [f["name"], "" if f["value"] is None else f["value"], f["weight"]]
        for f in found["features"]
    ]
    parts = [
        f"{found['word1']}, {found['word2']}: {found['relation']}",
        text_table(["relation", "probability"], list(found["probabilities"].items())),
        text_table(["feature", "value", "weight"], features),
    ]
    patterns = [
        _show_cue(cue | {"cue": f"{cue['noun']}, {cue['cue']}"}, columns)
        for cue in found["patterns"]
    ]
    parts.append("\n".join(["In the corpus" + ": never together" * (not patterns), *patterns]))
    senses = [f"WordNet: {found['wordnet'] or 'no link'}. The closest senses in each comparison:"]
    for pair in found["senses"]:
        senses.append(f"  {pair['comparison']}: {pair['similarity']:.2f}")
        described = zip(pair["nodes"], pair["definitions"], strict=True)
        senses += [
            wrapped(f"{node}: {definition}", columns, "    ") for node, definition in described
        ]
    return "\n\n".join([*parts, "\n".join(senses)])


def show_entries(entries: pa.Table) -> str:
    """Rows of a lexicon. The cues of one class fit on a line, but not those of several."""
    cues = [name for name in entries.column_names if name.endswith("_cues")]
    brief = entries.drop_columns([*cues, "labelled"])
    text = text_table(brief.column_names, [list(row.values()) for row in brief.to_pylist()])
    if len(cues) > 1:
        return text
    ends = ["cues", *entries[cues[0]].to_pylist()]
    return "\n".join(f"{line}  {end}" for line, end in zip(text.split("\n"), ends, strict=True))


def _show_cue(cue: dict[str, Any], columns: int) -> str:
    hits = f"{cue['count']:,} hit{'s' * (cue['count'] != 1)}"
    said = [cue["gloss"]] if "gloss" in cue else []
    heading = f"  {cue['cue']}: {', '.join([*said, hits] if cue['count'] else said or [hits])}"
    return f"{heading}\n{_show_examples(cue['lines'], columns)}".rstrip()


def _show_examples(lines: list[dict[str, str]], columns: int) -> str:
    shown = show_lines(pa.Table.from_pylist(lines), columns - 4) if lines else ""
    return textwrap.indent(shown, "    ")
