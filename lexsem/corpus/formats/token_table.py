"""Tables with a header and a token a row, as UDPipe, spacyr and pandas users save them."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.corpus import tagsets
from lexsem.corpus.formats import vertical
from lexsem.corpus.formats.tables import Table, tables_in
from lexsem.corpus.layout import Layout
from lexsem.corpus.part import MAX_DOCUMENT_BYTES, Blocks, Chunk, Part, Sample
from lexsem.errors import LexsemError

# The headings of each column, best first, without underscores and spaces.
_HEADINGS = {
    "word": ("token", "word", "form", "tokentext", "orth", "tokens", "words", "text"),
    "lemma": ("lemma", "lemmas"),
    "feats": ("feats", "morph"),
    "document": ("docid", "documentid", "doc", "document", "textid", "file", "filename"),
    "paragraph": ("paragraphid", "paragraph", "parid"),
    "sentence": ("sentenceid", "sentid", "sid", "sentence#", "sentenceno", "sent", "sentence"),
}
_TAG_HEADINGS = ("xpos", "tag", "postag", "tags", "pos", "upos")
_WORD_HEADING = re.compile(r"(?:token|word|form|orth|text)s?[\" ]*(?:[\t,;|]|$)", re.MULTILINE)
_MISSING = pa.array(["", "NA", "_"])


class _Columns(NamedTuple):
    table: Table
    places: dict[str, int]
    tagset: str | None


def recognise(sample: Sample) -> Layout | None:
    if not (found := _columns(sample)):
        return None
    return Layout(
        "token-table",
        columns=tuple(n for n in ("word", "tag", "lemma", "upos", "feats") if n in found.places),
        tagset=found.tagset,
        sentences="markup" if "sentence" in found.places else "punctuation",
        divisible=False,
    )


def _columns(sample: Sample) -> _Columns | None:
    first_lines = [line for line in sample.lines[:10] if len(line) < 1000 and line.count(" ") < 40]
    if not _WORD_HEADING.search("\n".join(first_lines).lower()):
        return None
    for table in tables_in(sample):
        names = [cell.strip().lower().replace("_", "").replace(" ", "") for cell in table.rows[0]]
        places = {
            column: names.index(name)
            for column, headings in _HEADINGS.items()
            for name in reversed(headings)
            if name in names
        }
        tags = [names.index(name) for name in _TAG_HEADINGS if name in names]
        words = table.column(places["word"]) if "word" in places else []
        if not words or sum(" " in word.strip() for word in words) > len(words) / 5:
            continue
        is_vertical = table.separator == "\t" and not table.is_quoted and len(tags) == 1
        if is_vertical and len(names) <= 3 and names[places["word"]] != "text":
            return None  # Its blank lines and markup count.
        if tags or len(places) > 1:
            return _with_tags(table, places, tags, sample)
    return None


def _with_tags(table: Table, places: dict[str, int], tags: list[int], sample: Sample) -> _Columns:
    reading = sample.reading
    cells = {at: [tag for tag in table.column(at) if tag not in ("", "NA", "_")] for at in tags}
    found = {at: tagsets.recognise(cells[at], reading.tagset) for at in tags if cells[at]}
    known = {at: tagset for at, tagset in found.items() if tagset}
    if found and not known and not reading.retag:
        raise sample.refusal(tagsets.unknown(cells[next(iter(found))], reading.tagset))
    if not known:
        return _Columns(
            table, {n: at for n, at in places.items() if n not in ("lemma", "feats")}, None
        )
    best = min(known, key=lambda at: known[at] == "upos")
    if upos := [at for at in known if known[at] == "upos" and at != best]:
        places = places | {"upos": upos[0]}
    return _Columns(table, places | {"tag": best}, known[best])


def read(part: Part) -> Iterator[Chunk]:
    found = _columns(part.sample)
    assert found
    with part.blocks() as blocks:
        tables = _parsed(_whole_rows(blocks, found.table, part), found, part)
        yield from vertical.read_converted(part, _vertical_lines(tables, part))


def _whole_rows(blocks: Blocks, table: Table, part: Part) -> Iterator[bytes]:
    """UTF-8 below the header, in pieces that end outside quotation marks."""
    held, skipped = b"", table.header_lines
    for _, data in part.ending_in(b"\n", blocks):
        if not data.isascii():
            data = part.decoded(data).encode()
        held += data.split(b"\n", skipped)[-1] if data.count(b"\n") >= skipped else b""
        skipped = 0
        quotes = held.count(b'"') - table.escapes_quotes * held.count(b'\\"')
        if not table.is_quoted or quotes % 2 == 0:
            yield held
            held = b""
        elif len(held) > MAX_DOCUMENT_BYTES // 16:
            break
    if held:
        raise part.sample.refusal("a quotation mark is never closed. Save it again, with quoting.")


def _parsed(pieces: Iterator[bytes], found: _Columns, part: Part) -> Iterator[dict[str, pa.Array]]:
    from pyarrow import csv

    table, names = found.table, [str(at) for at in range(len(found.table.rows[0]))]
    parsing = csv.ParseOptions(
        delimiter=table.separator,
        quote_char=table.is_quoted and '"',
        escape_char=table.escapes_quotes and "\\",
        newlines_in_values=table.is_quoted,
        invalid_row_handler=lambda row: (
            "error" if row.text.strip(f" {table.separator}") else "skip"
        ),
    )
    wanted = sorted({names[at] for at in found.places.values()})
    converting = csv.ConvertOptions(
        include_columns=wanted, column_types=dict.fromkeys(wanted, pa.string())
    )
    for piece in filter(bytes.strip, pieces):
        reading = csv.ReadOptions(use_threads=False, block_size=len(piece) + 1, column_names=names)
        try:
            rows = csv.read_csv(pa.BufferReader(piece), reading, parsing, converting)
        except pa.ArrowInvalid as error:
            raise LexsemError(f"{part.file.uri}: {error}. Mend that row.") from None
        yield {name: rows[names[at]].combine_chunks() for name, at in found.places.items()}


def _vertical_lines(tables: Iterator[dict[str, pa.Array]], part: Part) -> Iterator[bytes]:
    last: dict[str, str] = {}
    for columns in tables:
        # spaCy makes tokens of white space, and UDPipe gives "don't" a row above "do" and "n't".
        is_token = pc.not_equal(pc.utf8_trim_whitespace(columns["word"]), "")
        if tags := [columns[name] for name in ("tag", "upos") if name in columns]:
            is_missing = pc.and_(pc.is_in(tags[0], _MISSING), pc.is_in(tags[-1], _MISSING))
            is_token = pc.and_not(is_token, is_missing)
            part.set_aside("rows without a tag", count=is_missing.true_count)
        columns = {name: column.filter(is_token) for name, column in columns.items()}
        if len(columns["word"]):
            cells = [_cells(columns, name) for name in part.layout.columns]
            lines = pc.binary_join_element_wise(*cells, "", "\t")
            lines = pc.binary_join_element_wise(_markup(columns, last), lines, "\n", "")
            whole = pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "")
            yield whole[0].as_buffer().to_pybytes()


def _cells(columns: dict[str, pa.Array], name: str) -> pa.Array:
    cells = columns[name]
    if name in ("tag", "feats"):
        return pc.if_else(pc.is_in(cells, _MISSING), "_", cells)
    if name == "lemma":  # spaCy 2 has one lemma for all pronouns.
        cells = pc.if_else(pc.is_in(cells, pa.array(["-PRON-", "NA"])), "", cells)
    return pc.replace_substring(pc.replace_substring(cells, "\n", " "), "\t", " ")


def _markup(columns: dict[str, pa.Array], last: dict[str, str]) -> pa.Array:
    """The tags that open before each row. `last` carries the ids on to the next rows."""
    size = len(columns["word"])
    tags, is_new = np.full(size, "", object), np.zeros(size, bool)
    for name in (name for name in ("document", "paragraph", "sentence") if name in columns):
        ids = columns[name]
        before = pa.concat_arrays([pa.array([last.get(name, "\n")]), ids[:-1]])
        # Some tables give an id only in its first row.
        changes = pc.and_(pc.not_equal(ids, before), pc.not_equal(ids, ""))
        is_new |= changes.to_numpy(zero_copy_only=False)
        last[name] = ids[-1].as_py()
        if name == "document":
            names = ids.filter(changes).to_pylist()
            tags[is_new] = [f'<text id="{html.escape(" ".join(n.split()))}">\n' for n in names]
        else:
            tags[is_new] += f"<{name[0]}>\n"
    return pa.array(tags, pa.string())
