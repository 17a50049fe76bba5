"""CoNLL-U."""

import re
from collections.abc import Iterator

from lexsem.corpus import markup, tagsets
from lexsem.corpus.chunks import BLANK_LINE
from lexsem.corpus.formats.vertical import most, read_lines, structure_of
from lexsem.corpus.layout import Layout
from lexsem.corpus.part import Chunk, Part, Sample

_ROW = re.compile(r"\d+([-.]\d+)?(\t[^\t]*){2}(\t[^\t ]*){3}\t[\d_-]*(\t[^\t ]*){2}\t[^\t]*")


def recognise(sample: Sample) -> Layout | None:
    reading = sample.reading
    if not reading.format:
        lines = (
            sample.lines[:300]
            if b"\t" in sample.head and any(line.count("\t") == 9 for line in sample.lines[:60])
            else []
        )
        if not most([line for line in lines if line.strip() and line[0] not in "#<"], _ROW):
            return None
    rows = [row for line in sample.lines if len(row := line.split("\t")) > 5 and row[0].isdigit()]
    upos, xpos = [row[3] for row in rows], [row[4] for row in rows if row[4] != "_"]
    columns: tuple[str, ...] = ("-", "word", "lemma", "upos", "tag")
    tagset = tagsets.recognise(xpos, reading.tagset) if xpos and reading.tagset != "upos" else None
    if not tagset:
        columns, tagset = (
            ("-", "word", "lemma", "tag", "-", "feats"),
            tagsets.recognise(upos, "upos"),
        )
    elif len(xpos) < len(rows):
        columns += ("feats",)
    if reading.retag or (not xpos and set(upos) <= {"_"}):
        columns, tagset = ("-", "word", "-"), None
    elif not tagset:
        raise sample.refusal(tagsets.unknown(xpos or upos, reading.tagset))
    kinds = {markup.comment_kind(line) for line in sample.lines if line.startswith("# new")}
    return Layout(
        "conllu",
        columns=columns,
        tagset=tagset,
        sentences="blank lines",
        markup=structure_of(kinds),
    )


def read(part: Part) -> Iterator[Chunk]:
    return read_lines(part, BLANK_LINE, rb"\n(?=# new(par|doc))", rb"\n(?=# newdoc)")
