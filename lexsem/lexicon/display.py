"""Entries and their explanations as text for a terminal."""

import shlex
import textwrap
from typing import Any

import pyarrow as pa

from lexsem.explore.display import show_lines
from lexsem.terminal import text_table, wrapped


def show_noun(entry: dict[str, Any], columns: int) -> str:
    rows = [
        [name, found["probability"], found["decision"] + " (as labelled)" * found["labelled"]]
        for name, found in entry["classes"].items()
    ]
    parts = [f"{entry['noun']}: {entry['freq']:,} tokens"]
    parts.append(text_table(["class", "probability", "decision"], rows))
    for name, found in entry["classes"].items():
        for side, title in (("cues", "For"), ("against", "Against")):
            if found["explained"] and found[side]:
                cues = (_show_cue(cue, columns) for cue in found[side])
                parts.append("\n".join([f"{title} {name}, strongest first", *cues]))
    parts += [_show_examples(entry["lines"], columns)] if entry["lines"] else []
    explained = [found for found in entry["classes"].values() if found["explained"]]
    cued = [cue for found in explained for cue in found["cues"] + found["against"]]
    if unseen := [cue["cue"] for cue in cued if cue["count"] and not cue["lines"]]:
        command = shlex.join(["lexsem", "kwic", entry["noun"], "--context", unseen[0]])
        parts.append(f"For a cue with no line above, search all: {command} --tables DIR")
    senses = [
        f"{s['sense']} ({', '.join([s['lexfile'], *s['classes']])}): {s['definition']}"
        for s in entry["senses"]
    ]
    title = "WordNet senses (for gold labels only)" if senses else "WordNet lacks this noun."
    return "\n\n".join([*parts, "\n".join([title, *(wrapped(s, columns, "  ") for s in senses)])])


def show_pair(found: dict[str, Any], columns: int) -> str:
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
    heading = f"  {cue['cue']}: {'its ending' if cue['cue'].startswith('-') else hits}"
    return f"{heading}\n{_show_examples(cue['lines'], columns)}".rstrip()


def _show_examples(lines: list[dict[str, str]], columns: int) -> str:
    shown = show_lines(pa.Table.from_pylist(lines), columns - 4) if lines else ""
    return textwrap.indent(shown, "    ")
