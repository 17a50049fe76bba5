"""Kernels that compare sets of vectors, reading them where they lie."""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from lexsem.kernels import kernel
from lexsem.vectors.senses import LANES


def padded(vectors: np.ndarray) -> np.ndarray:
    """Rows with zeros added, to the width that `dot_products` needs."""
    return np.pad(vectors.astype(np.float32, copy=False), [(0, 0), (0, -vectors.shape[1] % LANES)])


def _define_dots(context: Any, matrix: Any, left: Any, right: Any) -> Any:
    """The dot products of some rows with some others, left by right, given as two tuples.

    Each row is loaded once for all its products, which a loop in Numba does not achieve.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(signature.args[0])(context, builder, arguments[0])
        width = builder.extract_value(array.shape, 1)
        vector, flags = ir.VectorType(ir.FloatType(), LANES), ("reassoc", "contract")
        lefts, rights = (cgutils.unpack_tuple(builder, rows) for rows in arguments[1:])
        zero = ir.Constant(vector, None)
        sums = [cgutils.alloca_once_value(builder, zero) for _ in range(len(lefts) * len(rights))]
        with cgutils.for_range_slice(builder, width.type(0), width, width.type(LANES)) as (at, _):

            def load(row: Any) -> Any:
                address = builder.gep(array.data, [builder.add(builder.mul(row, width), at)])
                return builder.load(builder.bitcast(address, vector.as_pointer()), align=4)

            products = [builder.fmul(load(a), load(b), flags=flags) for a in lefts for b in rights]
            for total, product in zip(sums, products, strict=True):
                builder.store(builder.fadd(builder.load(total), product, flags=flags), total)
        reduce = cgutils.get_or_insert_function(
            builder.module,
            ir.FunctionType(ir.FloatType(), [ir.FloatType(), vector]),
            f"llvm.vector.reduce.fadd.v{LANES}f32",
        )
        start = ir.Constant(ir.FloatType(), -0.0)
        totals = [builder.call(reduce, [start, builder.load(s)], fastmath=flags) for s in sums]
        return context.make_tuple(builder, signature.return_type, totals)

    return numba.types.UniTuple(numba.float32, len(left) * len(right))(
        matrix, left, right
    ), generate


dot_products: Any = intrinsic(_define_dots)


@kernel
def compare_sets(
    vectors: np.ndarray,
    inverse_norms: np.ndarray,
    starts: np.ndarray,
    members: np.ndarray,
    kinds: np.ndarray,
    words: np.ndarray,
    pairs: np.ndarray,
    order: np.ndarray,
    values: np.ndarray,
    nodes: np.ndarray,
) -> None:
    """Fill in the highest, summed and median cosine of each pair's sets, and its word cosine."""
    sets_per_word = (len(starts) - 1) // max(len(words), 1)
    inverse_sum_norms = _inverse_sum_norms(vectors, starts, members)
    largest = np.diff(starts).max() if len(words) else 0
    cosines = np.empty(largest * largest, np.float32)
    spare = np.empty((2, largest * largest + 1), np.float32)
    for pair in order:
        first, second = pairs[pair, 0], pairs[pair, 1]
        values[pair, -1] = dot_products(words, (first,), (second,))[0]
        for kind in range(len(kinds)):
            a, b = sets_per_word * first + kinds[kind, 0], sets_per_word * second + kinds[kind, 1]
            left, right = starts[a], starts[b]
            height, width = starts[a + 1] - left, starts[b + 1] - right
            if height == 0 or width == 0:
                continue
            for i in range(0, height, 2):
                rows = np.int64(members[left + i]), np.int64(members[left + min(i + 1, height - 1)])
                for j in range(0, width, 4):
                    last = right + width - 1
                    columns = (
                        np.int64(members[right + j]),
                        np.int64(members[min(right + j + 1, last)]),
                        np.int64(members[min(right + j + 2, last)]),
                        np.int64(members[min(right + j + 3, last)]),
                    )
                    dots = dot_products(vectors, rows, columns)
                    # Past a set's end the last member repeats, and is stored twice.
                    for k in range(8):
                        cell = min(i + k // 4, height - 1) * width + min(j + k % 4, width - 1)
                        cosines[cell] = dots[k]
            summed, highest = np.float32(0), np.float32(-2)
            for i in range(height):
                scale = inverse_norms[members[left + i]]
                for j in range(width):
                    summed += cosines[i * width + j]
                    cosines[i * width + j] *= scale * inverse_norms[members[right + j]]
                    highest = max(highest, cosines[i * width + j])
            values[pair, 3 * kind + 1] = summed * inverse_sum_norms[a] * inverse_sum_norms[b]
            median = _lower_median(cosines, height * width, spare)
            for method, value in enumerate((highest, median)):
                cell = 0
                while cosines[cell] != value:
                    cell += 1
                values[pair, 3 * kind + 2 * method] = value
                nodes[pair, 2 * kind + method, 0] = members[left + cell // width]
                nodes[pair, 2 * kind + method, 1] = members[right + cell % width]


@kernel
def _inverse_sum_norms(vectors: np.ndarray, starts: np.ndarray, members: np.ndarray) -> np.ndarray:
    inverses = np.zeros(len(starts) - 1, np.float32)
    totals = np.empty((1, vectors.shape[1]), np.float32)
    total = totals[0]
    for row in range(len(inverses)):
        if starts[row] < starts[row + 1]:
            total.fill(0)
            for at in range(starts[row], starts[row + 1]):
                vector = vectors[members[at]]
                for column in range(len(total)):
                    total[column] += vector[column]
            square = dot_products(totals, (np.int64(0),), (np.int64(0),))[0]
            inverses[row] = 1 / np.sqrt(square) if square > 0 else 0
    return inverses


@kernel
def _lower_median(values: np.ndarray, count: int, spare: np.ndarray) -> float:
    """Quickselect, written so that no branch depends on a single value."""
    rank, side, first = (count - 1) // 2, 0, 0
    for at in range(count):
        spare[0, at] = values[at]
    while count > 1:
        a, b = spare[side, first], spare[side, first + count - 1]
        pivot = max(min(a, b), min(max(a, b), spare[side, first + count // 2]))
        below, above = 0, 0
        for at in range(first, first + count):
            value = spare[side, at]
            spare[1 - side, below] = spare[1 - side, count - above] = value
            below += value < pivot
            above += value > pivot
        if rank < below:
            first, count = 0, below
        elif rank >= count - above:
            rank, first, count = rank - (count - above), count - above + 1, above
        else:
            return pivot
        side = 1 - side
    return spare[side, first]
