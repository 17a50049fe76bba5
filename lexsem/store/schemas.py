"""The columns of the tables that counting writes."""

from collections.abc import Sequence

import pyarrow as pa

NOUNS = pa.schema({"noun": pa.string(), "freq": pa.int64()})
COUNTS = pa.schema({"noun": pa.string(), "context": pa.string(), "count": pa.int64()})
MEANS = pa.schema({"context": pa.string(), "mean": pa.float64()})
COLLOCATES = pa.schema(
    {"noun": pa.string(), "relation": pa.string(), "collocate": pa.string(), "count": pa.int64()}
)


def features(contexts: Sequence[str]) -> pa.Schema:
    return pa.schema([*NOUNS, *((name, pa.float64()) for name in contexts)])
