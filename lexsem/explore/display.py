"""Evidence as text for a terminal."""

from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.compute as pc

from lexsem.terminal import text_table, wrapped

if TYPE_CHECKING:
    from lexsem.explore.sketch import Sketch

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
        parts.append(wrapped(f"Similar nouns: {', '.join(similar)}", columns).replace("\xa0", " "))
    return "\n\n".join(parts)
