"""Kernels that compare sets of vectors, reading them where they lie."""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from lexsem.kernels import inlined, kernel
from lexsem.vectors.senses import LANES

_STEP = LANES // 2  # with more, a tile's eight sums would not fit in AVX2's registers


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
        vector, flags = ir.VectorType(ir.FloatType(), _STEP), ("reassoc", "contract")
        lefts, rights = (cgutils.unpack_tuple(builder, rows) for rows in arguments[1:])
        zero = ir.Constant(vector, None)
        sums = [cgutils.alloca_once_value(builder, zero) for _ in range(len(lefts) * len(rights))]
        with cgutils.for_range_slice(builder, width.type(0), width, width.type(_STEP)) as (at, _):

            def load(row: Any) -> Any:
                address = builder.gep(array.data, [builder.add(builder.mul(row, width), at)])
                return builder.load(builder.bitcast(address, vector.as_pointer()), align=4)

            products = [builder.fmul(load(a), load(b), flags=flags) for a in lefts for b in rights]
            for total, product in zip(sums, products, strict=True):
                builder.store(builder.fadd(builder.load(total), product, flags=flags), total)
        reduce = cgutils.get_or_insert_function(
            builder.module,
            ir.FunctionType(ir.FloatType(), [ir.FloatType(), vector]),
            f"llvm.vector.reduce.fadd.v{_STEP}f32",
        )
        start = ir.Constant(ir.FloatType(), -0.0)
        totals = [builder.call(reduce, [start, builder.load(s)], fastmath=flags) for s in sums]
        return context.make_tuple(builder, signature.return_type, totals)

    return numba.types.UniTuple(numba.float32, len(left) * len(right))(
        matrix, left, right
    ), generate


dot_products: Any = intrinsic(_define_dots)


def _define_count(context: Any, values: Any, offset: Any, limit: Any) -> Any:
    """How many of the LANES values from `offset` on are below `limit`. Unchecked."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(signature.args[0])(context, builder, arguments[0])
        vector, index = ir.VectorType(ir.FloatType(), LANES), ir.IntType(32)
        address = builder.bitcast(builder.gep(array.data, [arguments[1]]), vector.as_pointer())
        first = builder.insert_element(vector(None), arguments[2], index(0))
        spread = builder.shuffle_vector(first, first, ir.VectorType(index, LANES)(None))
        below = builder.fcmp_ordered("<", builder.load(address, align=4), spread)
        bits = builder.bitcast(below, ir.IntType(LANES))
        return builder.ctpop(builder.zext(bits, ir.IntType(64)))

    return numba.int64(values, numba.int64, numba.float32), generate


_count_below: Any = intrinsic(_define_count)


@kernel
def compare_sets(
    vectors: np.ndarray,
    starts: np.ndarray,
    members: np.ndarray,
    member_scales: np.ndarray,
    sum_scales: np.ndarray,
    kinds: np.ndarray,
    words: np.ndarray,
    pairs: np.ndarray,
    values: np.ndarray,
    nodes: np.ndarray,
    chosen: np.ndarray,
) -> None:
    """Fill in the highest, summed and median cosine of the chosen pairs' sets, and the word cosine.

    The scales are the inverse lengths of each member's vector, and of each set's sum.
    """
    sets_per_word = (len(starts) - 1) // max(len(words), 1)
    largest = np.diff(starts).max() if len(words) else 0
    products = np.empty((2, largest + 3), np.float32)
    cosines = np.empty(largest * largest + LANES, np.float32)
    for pair in chosen:
        first, second = pairs[pair, 0], pairs[pair, 1]
        values[pair, -1] = dot_products(words, (first,), (second,))[0]
        for kind in range(len(kinds)):
            a, b = sets_per_word * first + kinds[kind, 0], sets_per_word * second + kinds[kind, 1]
            left, right = starts[a], starts[b]
            height, width = starts[a + 1] - left, starts[b + 1] - right
            if height == 0 or width == 0:
                continue
            summed, highest, last = np.float32(0), np.float32(-2), right + width - 1
            best = count = 0
            # Two members by four at a time. Past a set's end, its last member repeats.
            for i in range(0, height, 2):
                rows = np.int64(members[left + i]), np.int64(members[left + min(i + 1, height - 1)])
                for j in range(0, width, 4):
                    columns = (
                        np.int64(members[right + j]),
                        np.int64(members[min(right + j + 1, last)]),
                        np.int64(members[min(right + j + 2, last)]),
                        np.int64(members[min(right + j + 3, last)]),
                    )
                    dots = dot_products(vectors, rows, columns)
                    for k in range(8):
                        products[k // 4, np.uint64(j + k % 4)] = dots[k]
                for k in range(min(2, height - i)):
                    scale = member_scales[left + i + k]
                    for j in range(width):
                        summed += products[k, j]
                        cosine = products[k, j] * scale * member_scales[np.uint64(right + j)]
                        best = count if cosine > highest else best
                        cosines[np.uint64(count)], highest = cosine, max(highest, cosine)
                        count += 1
            values[pair, 3 * kind + 1] = summed * sum_scales[a] * sum_scales[b]
            for method, cell in enumerate((best, _lower_median(cosines, count))):
                values[pair, 3 * kind + 2 * method] = cosines[cell]
                nodes[pair, 2 * kind + method, 0] = members[left + cell // width]
                nodes[pair, 2 * kind + method, 1] = members[right + cell % width]


@kernel
def inverse_sum_norms(vectors: np.ndarray, starts: np.ndarray, members: np.ndarray) -> np.ndarray:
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


@inlined
def _lower_median(values: np.ndarray, count: int) -> int:
    """Its place. Ranking a value narrows the range, so that few need ranking."""
    for lane in range(LANES):
        values[np.uint64(count + lane)] = np.inf
    rank, place, low, high = (count - 1) // 2, 0, np.float32(-np.inf), np.float32(np.inf)
    for at in range(count):
        value = values[at]
        if min(value - low, high - value) > 0:
            below = 0
            for offset in range(0, count, LANES):
                below += _count_below(values, offset, value)
            if below == rank:
                return at
            place, low = (at, value) if below < rank else (place, low)
            high = high if below < rank else value
    return place
