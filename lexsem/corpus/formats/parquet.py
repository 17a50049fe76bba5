"""Parquet files with a column of text, which is also what a Delta table is made of."""

from collections.abc import Iterator

import pyarrow as pa

from lexsem.corpus import stored
from lexsem.corpus.formats.records import NO_TEXT, document_of
from lexsem.corpus.layout import Layout
from lexsem.corpus.parquet import open_parquet
from lexsem.corpus.part import Document, Part, Sample

_ROWS = 256


def recognise(sample: Sample) -> Layout | None:
    if not (sample.head.startswith(b"PAR1") and b"\0" in sample.head):
        return None
    if not sample.file.is_member and stored.is_part(sample.file.uri):
        return Layout("stored", divisible=False)
    return Layout("parquet")


def read(part: Part) -> Iterator[Document]:
    """The row groups that fall to this part, taking them to be of equal size."""
    column = part.reading.text_field
    with part.file.open() as raw, open_parquet(part.file.uri, opened=raw) as file:
        schema, groups, rows = file.schema_arrow, file.num_row_groups, file.metadata.num_rows
        if column not in schema.names:
            raise part.sample.refusal(
                f"it has no column {column!r}, only: {', '.join(schema.names)}."
                " Name the column of text with --text-field."
            )
        names = [
            field.name
            for field in schema
            if field.name in (column, "id", "doc_id", "url")
            or (part.with_ids and _is_field(field.type))
        ]
        ours = [group for group in range(groups) if part.holds(group * part.file.size // groups)]
        row = sum(file.metadata.row_group(g).num_rows for g in range(min(ours, default=0)))
        if not rows and not part.start:
            part.cover(0, 0, True, b"")
        for batch in file.iter_batches(_ROWS, ours, names, use_threads=False) if ours else ():
            for record in batch.to_pylist():
                row += 1
                if not isinstance(text := record[column], str | None):
                    raise part.sample.refusal(
                        f"the column {column!r} holds no text. Name another with --text-field."
                    )
                part.cover(row - 1, row, row == rows, (text or "").encode())
                if text is None:
                    part.set_aside(NO_TEXT, f"row {row}")
                else:
                    yield document_of(record, column, f"#{row}", part)


def _is_field(kind: pa.DataType) -> bool:
    """Pictures and embeddings are no fields, and would be slow to read."""
    if pa.types.is_struct(kind):
        return all(_is_field(field.type) for field in kind)
    if pa.types.is_nested(kind):
        return getattr(kind, "value_type", None) in (pa.string(), pa.large_string())
    return kind not in (pa.binary(), pa.large_binary())
