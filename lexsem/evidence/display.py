"""Evidence as text for a terminal."""

import shlex
import textwrap
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.compute as pc

from lexsem.nouns.display import text_table

if TYPE_CHECKING:
    from lexsem.evidence.sketch import Sketch

_DOCUMENT = 24
# A terminal would obey these.
_CONTROL = r"[\x00-\x09\x0b-\x1f\x7f-\x9f\x{202a}-\x{202e}\x{2066}-\x{2069}]"


def printable(text: str) -> str:
    return pc.replace_substring_regex(text, _CONTROL, "\ufffd").as_py()


def show_lines(lines: pa.Table, columns: int) -> str:
    """Concordance lines with their targets one above the other."""
    side = max((columns - _DOCUMENT - 14) // 2, 20)
    document = pc.utf8_rpad(_end(lines["document"], _DOCUMENT), _DOCUMENT)
    left = pc.utf8_lpad(_end(lines["left"], side), side)
    rest = pc.binary_join_element_wise("[", lines["word"], "] ", lines["right"], "")
    rows = pc.binary_join_element_wise(document, left, rest, " ")
    rows = pc.utf8_rtrim(pc.utf8_slice_codeunits(rows, 0, _DOCUMENT + 2 * side + 13), " ")
    return "\n".join(rows.to_pylist())


def _end(texts: pa.Array, length: int) -> pa.Array:
    is_long = pc.greater(pc.utf8_length(texts), length)
    return pc.if_else(is_long, pc.utf8_replace_slice(texts, 0, 1 - length, "…"), texts)


def show_rows(rows: list[dict[str, Any]]) -> str:
    return text_table(list(rows[0]), [list(row.values()) for row in rows]) if rows else ""


def show_sketch(sketch: "Sketch", measure: str, columns: int) -> str:
    freq = "" if sketch.freq is None else f", {sketch.freq:,} tokens"
    role = f"noun{freq}" if sketch.is_noun else "as a collocate of nouns"
    blocks: dict[str, list[list[str]]] = {}
    for row in sketch.collocates.to_pylist():
        cells = [row["collocate"], f"{row['count']:,}", f"{row[measure]:.1f}"]
        blocks.setdefault(row["relation"], []).append(cells)
    tables = [text_table([name, "", ""], rows).split("\n") for name, rows in blocks.items()]
    width = max((len(line) for table in tables for line in table), default=0) + 4
    abreast, parts = max(columns // width, 1), [f"{sketch.word} ({role}): count and {measure}"]
    for first in range(0, len(tables), abreast):
        row = tables[first : first + abreast]
        padded = [table + [""] * (max(map(len, row)) - len(table)) for table in row]
        lines = ("".join(c.ljust(width) for c in cells) for cells in zip(*padded, strict=True))
        parts.append("\n".join(map(str.rstrip, lines)))
    if similar := [f"{r['noun']}\xa0{r['similarity']:.2f}" for r in sketch.similar.to_pylist()]:
        parts.append(_wrapped(f"Similar nouns: {', '.join(similar)}", columns).replace("\xa0", " "))
    return "\n\n".join(parts)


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
    return "\n\n".join([*parts, "\n".join([title, *(_wrapped(s, columns, "  ") for s in senses)])])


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
            _wrapped(f"{node}: {definition}", columns, "    ") for node, definition in described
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


def _wrapped(text: str, columns: int, indent: str = "") -> str:
    return textwrap.fill(text, columns, initial_indent=indent, subsequent_indent=f"{indent}  ")
