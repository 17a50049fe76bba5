"""Parquet files with a column of raw text -> documents."""

from collections.abc import Iterator
from contextlib import contextmanager

import pyarrow as pa
import pyarrow.parquet as pq

from lexsem import storage
from lexsem.corpus.chunks import Split
from lexsem.corpus.layout import Reading
from lexsem.corpus.raw import Document, paragraphs_of, record_fields, record_id
from lexsem.corpus.receipt import Receipt
from lexsem.errors import LexsemError

_ROWS = 256


@contextmanager
def open_parquet(uri: str, dictionaries: tuple[str, ...] = ()) -> Iterator[pq.ParquetFile]:
    filesystem, path = storage.locate(uri)
    try:
        with pq.ParquetFile(path, filesystem=filesystem, read_dictionary=dictionaries) as file:
            yield file
    except (pa.ArrowInvalid, OSError) as error:
        raise LexsemError(f"{uri} is cut short or damaged ({error}). Copy it again.") from None


def read_documents(split: Split, reading: Reading, receipt: Receipt) -> Iterator[Document]:
    """The row groups that fall to this split, taking them to be of equal size."""
    source, column = split.source, reading.text_field
    with open_parquet(source.uri) as file:
        schema, groups = file.schema_arrow, file.num_row_groups
        if column not in schema.names:
            raise LexsemError(
                f"{source.uri} has no column {column!r}, only: {', '.join(schema.names)}."
                " Name the column of text with --text-field."
            )
        columns = [field.name for field in schema if not pa.types.is_nested(field.type)]
        ours = [g for g in range(groups) if split.start <= g * source.size // groups < split.end]
        row = sum(file.metadata.row_group(g).num_rows for g in range(min(ours, default=0)))
        if not file.metadata.num_rows and not split.start:
            receipt.cover(source.uri, 0, 0, True, b"")
        for batch in file.iter_batches(_ROWS, ours, columns, use_threads=False) if ours else ():
            for record in batch.to_pylist():
                row += 1
                if not isinstance(text := record[column], str):
                    raise LexsemError(
                        f"{source.uri}, row {row}: no text in the column {column!r}."
                        " Remove the row, or name another column with --text-field."
                    )
                is_last = row == file.metadata.num_rows
                receipt.cover(source.uri, row - 1, row, is_last, text.encode())
                name = record_id(record, f"{source.name}#{row}")
                yield name, paragraphs_of(text, reading.wrapped), record_fields(record, reading)
