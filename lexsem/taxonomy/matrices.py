"""Small tools for the sparse matrices that hold votes and links."""

import numpy as np
from scipy.sparse import csr_array


def row(matrix: csr_array, at: int) -> tuple[np.ndarray, np.ndarray]:
    """The columns and values of one row. Indexing the matrix takes a hundred times as long."""
    span = slice(matrix.indptr[at], matrix.indptr[at + 1])
    return matrix.indices[span], matrix.data[span]


def rows_of(matrix: csr_array) -> np.ndarray:
    """The row of each stored value."""
    return np.repeat(np.arange(len(matrix.indptr) - 1), np.diff(matrix.indptr))


def narrow(matrix: csr_array) -> csr_array:
    """With 32-bit numbers. SciPy copies both matrices of a product if their types differ."""
    parts = matrix.data, matrix.indices, matrix.indptr
    types = np.float32, np.int32, np.int32
    narrowed = tuple(part.astype(kind, copy=False) for part, kind in zip(parts, types, strict=True))
    return csr_array(narrowed, matrix.shape)


def sparse(rows: np.ndarray, columns: np.ndarray, values: np.ndarray, *shape: int) -> csr_array:
    """Values at the same place are added, and zeros are left out."""
    kept = values != 0
    return narrow(csr_array((values[kept].astype(np.float32), (rows[kept], columns[kept])), shape))


def best_of_rows(matrix: csr_array, count: int) -> np.ndarray:
    """Rows x count: the columns of each row's highest values, the highest first, and then -1."""
    rows = rows_of(matrix)
    # Positive floats have the order of their bits, so one sort of integers does all rows.
    bits = matrix.data.astype(np.float32).view(np.int32)
    order = np.argsort((rows << 32) - bits, kind="stable")
    ranks = np.arange(len(order)) - matrix.indptr[rows]
    kept = ranks < count
    best = np.full((matrix.shape[0], count), -1, np.int32)
    best[rows[kept], ranks[kept]] = matrix.indices[order[kept]]
    return best


def values_at(matrix: csr_array, columns: np.ndarray) -> np.ndarray:
    """For each row, its values in these columns. The column -1 has zeros."""
    rows = np.repeat(np.arange(len(columns)), columns.shape[1])
    return np.where(columns >= 0, matrix[rows, columns.ravel()].reshape(columns.shape), 0)


def from_rows(columns: np.ndarray, values: np.ndarray, width: int) -> csr_array:
    """The matrix that has these values in these columns of each row."""
    rows = np.repeat(np.arange(len(columns)), columns.shape[1])
    return sparse(rows, columns.ravel(), values.ravel(), len(columns), width)


def shares(matrix: csr_array, prior: float = 0) -> csr_array:
    """Scale rows to a sum of 1, in place. One whose sum is small beside `prior` stays small."""
    matrix.data /= matrix.sum(1)[rows_of(matrix)] + prior
    return matrix
