"""Named arrays in an Arrow file that is mapped, so that a look-up reads only the pages it needs."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np
import pyarrow as pa

from lexsem import storage
from lexsem.errors import LexsemError

SUFFIX = ".arrow"
_VERSION_KEY = b"lexsem.index"


def as_record(arrays: Mapping[str, np.ndarray | pa.Array]) -> pa.RecordBatch:
    """Arrays of any lengths as one row of lists."""
    lists = (pa.LargeListArray.from_arrays([0, len(a)], pa.array(a)) for a in arrays.values())
    return pa.record_batch(list(lists), list(arrays))


@contextmanager
def record_writer(uri: str, schema: pa.Schema, version: int) -> Iterator[Any]:
    filesystem, path = storage.locate(uri)
    with (
        filesystem.open_output_stream(path, compression=None) as stream,
        pa.ipc.new_file(stream, schema.with_metadata({_VERSION_KEY: str(version)})) as writer,
    ):
        yield writer


def read_records(uri: str, version: int, remedy: str) -> list[dict[str, pa.Array]]:
    """A file that is not local is read whole."""
    try:
        source = pa.memory_map(uri) if storage.is_local(uri) else storage.read_bytes(uri)
        file = pa.ipc.open_file(source, options=pa.ipc.IpcReadOptions(use_threads=False))
        records = list(map(file.get_batch, range(file.num_record_batches)))
    except (pa.ArrowInvalid, OSError) as error:
        raise LexsemError(f"{uri} is missing or damaged ({error}). {remedy}") from None
    if int(file.schema.metadata[_VERSION_KEY]) > version:
        raise LexsemError(f"{uri} was written by a later lexsem. Upgrade lexsem to read it.")
    return [{name: record[name].values for name in record.schema.names} for record in records]


def spans(starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """All of each `range(start, end)`, joined, and the offsets of the ranges within that."""
    offsets = np.zeros(len(starts) + 1, np.int64)
    np.cumsum(ends - starts, out=offsets[1:])
    return np.arange(offsets[-1]) + np.repeat(starts - offsets[:-1], ends - starts), offsets
