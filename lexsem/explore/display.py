"""Concordances and sketches as text for a terminal, and as HTML for a notebook."""

import textwrap
from itertools import groupby, zip_longest
from typing import TYPE_CHECKING, Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from lexsem.terminal import text_table, wrapped

if TYPE_CHECKING:
    from lexsem.explore.explorer import Page
    from lexsem.explore.sketch import Sketch, SketchDifference

_DOCUMENT = 24
_BLOCK = 36  # The least width of a relation's column.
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
    cells = [[f"{v:.1f}" if isinstance(v, float) else v for v in row.values()] for row in rows]
    return text_table(list(rows[0]), cells) if rows else ""


def show_keywords(keywords: pa.Table) -> str:
    header = ["term", "keyness", "freq", "per million", "in reference", "log ratio", "G²", "p"]
    rows = [
        [
            row["form"],
            f"{row['keyness']:.1f}",
            f"{row['freq']:,}",
            *(f"{row[n]:.1f}" for n in ("per_million", "reference_per_million", "log_ratio")),
            f"{row['loglikelihood']:,.1f}",
            "<0.0001" if row["p"] < 0.0001 else f"{row['p']:.4f}",
            f"{row['documents']:,}",
            f"{row['dispersion']:.2f}",
        ]
        for row in keywords.to_pylist()
    ]
    return text_table([*header, "documents", "dispersion"], rows)


class Block(NamedTuple):
    heading: str
    relation: str  # As `kwic --context` takes it.
    example: str
    rows: list[list[str]]  # A row of one cell is a subheading.


class View(NamedTuple):
    """A sketch or a difference, in words."""

    title: str
    blocks: list[Block]
    note: str


def sketch_view(sketch: "Sketch") -> View:
    freq = "" if sketch.freq is None else f", {sketch.freq:,} tokens"
    role = f"noun{freq}" if sketch.is_noun else "as a collocate of nouns"
    blocks = []
    for relation, group in groupby(sketch.collocates.to_pylist(), lambda row: row["relation"]):
        rows = list(group)
        cells = [[r["collocate"], f"{r['count']:,}", f"{r[sketch.measure]:.1f}"] for r in rows]
        blocks.append(Block(sketch.headings[relation], relation, rows[0]["example"], cells))
    similar = [f"{r['noun']} {r['similarity']:.2f}" for r in sketch.similar.to_pylist()]
    note = (
        f"Similar nouns: {', '.join(s.replace(' ', chr(0xA0)) for s in similar)}" if similar else ""
    )
    if sketch.freq and not sketch.is_noun:
        note = f"It is also tagged as a noun {sketch.freq:,} times. --as-noun shows that sketch."
    return View(f"{sketch.word} ({role}): count and {sketch.measure}", blocks, note)


def difference_view(found: "SketchDifference") -> View:
    titles = {"first": f"more with {found.first}", "second": f"more with {found.second}"}
    blocks = []
    for relation, group in groupby(found.collocates.to_pylist(), lambda row: row["relation"]):
        cells = []
        for side, rows in groupby(group, lambda row: row["favours"]):
            cells.append([f"{titles.get(side, 'with both')}:"])
            cells += [
                [row["collocate"], f"{row['count1']:,}", f"{row['count2']:,}"] for row in rows
            ]
        blocks.append(Block(found.headings[relation], relation, "", cells))
    return View(f"{found.first} and {found.second}: the count with each", blocks, "")


def as_text(view: View, columns: int) -> str:
    tables = [
        text_table(["", "", ""], [r for r in b.rows if r[1:]]).split("\n")[1:] for b in view.blocks
    ]
    width = max([_BLOCK, *(len(line) + 2 for table in tables for line in table)])
    texts = []
    for block, table in zip(view.blocks, map(iter, tables), strict=True):
        lines = textwrap.wrap(f"{block.heading} [{block.relation}]", width)
        lines += textwrap.wrap(block.example and f"“{block.example}”", width, max_lines=2)
        for row in block.rows:
            lines += [f"  {next(table)}"] if row[1:] else textwrap.wrap(row[0], width)
        texts.append(lines)
    abreast, parts = max(columns // (width + 3), 1), [view.title]
    for first in range(0, len(texts), abreast):
        rows = zip_longest(*texts[first : first + abreast], fillvalue="")
        parts.append("\n".join("".join(c.ljust(width + 3) for c in row).rstrip() for row in rows))
    if view.note:
        parts.append(wrapped(view.note, columns).replace("\xa0", " "))
    return "\n\n".join(parts)


def as_html(view: View) -> str:
    return _template("sketch.html").render(view=view)


def page_html(page: "Page") -> str:
    return _template("lines.html").render(page=page)


def _template(name: str) -> Any:
    from jinja2 import Environment, PackageLoader

    return Environment(loader=PackageLoader(__package__, "data"), autoescape=True).get_template(
        name
    )
