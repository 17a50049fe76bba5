"""Counts -> the mean of each context, and Equation 1 of Romeo, Mendes and Bel (2014).

A marked context's feature is count / freq. An unmarked one's is count / freq minus its mean over
all nouns.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.store import schemas

_BITS = 31
_CELLS = 1 << 23


def ratio_sums(contexts: np.ndarray, ratios: np.ndarray, size: int) -> list[int]:
    """Each context's sum in fixed point, so that the order of adding cannot change a mean."""
    low, high = np.modf(ratios * 2**_BITS)
    sums = np.zeros((2, size), np.int64)
    np.add.at(sums[0], contexts, high.astype(np.int64))
    np.add.at(sums[1], contexts, np.rint(low * 2**_BITS).astype(np.int64))
    return [(high << _BITS) + low for high, low in zip(*sums.tolist(), strict=True)]


def means(partial_sums: Iterable[Sequence[int]], nouns: int) -> list[float]:
    return [sum(sums) / (max(nouns, 1) << 2 * _BITS) for sums in zip(*partial_sums, strict=True)]


def feature_tables(
    nouns: pa.Table, counts: pa.Table, contexts: Sequence[str], subtracted: np.ndarray
) -> Iterator[pa.Table]:
    """The features of `nouns`, a slice at a time. Both tables are in the same order of nouns."""
    rows = pc.index_in(counts["noun"], nouns["noun"])
    counts, rows = counts.filter(rows.is_valid()), rows.drop_null().to_numpy()
    columns = pc.index_in(counts["context"], pa.array(contexts)).to_numpy()
    ratios = counts["count"].to_numpy() / nouns["freq"].to_numpy()[rows]
    step = _CELLS // len(contexts)
    for start in range(0, len(nouns), step):
        part, cells = nouns.slice(start, step), slice(*rows.searchsorted([start, start + step]))
        values = np.zeros((len(contexts), len(part)))
        values[columns[cells], rows[cells] - start] = ratios[cells]
        values -= subtracted[:, None]
        yield pa.table([*part.columns, *values], schemas.features(contexts).names)
