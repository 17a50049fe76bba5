"""Opening Parquet files, with one message for any damage."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from lexsem import storage
from lexsem.errors import LexsemError


@contextmanager
def open_parquet(
    uri: str, dictionaries: tuple[str, ...] = (), opened: BinaryIO | None = None
) -> Iterator[pq.ParquetFile]:
    """`opened` is the file, if it cannot be reached by its URI."""
    filesystem, source = (None, opened) if opened else storage.locate(uri)
    try:
        with pq.ParquetFile(source, filesystem=filesystem, read_dictionary=dictionaries) as file:
            yield file
    except (pa.ArrowInvalid, OSError) as error:
        raise LexsemError(f"{uri} is cut short or damaged ({error}). Copy it again.") from None
