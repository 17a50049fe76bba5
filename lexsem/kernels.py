"""What all Numba kernels share: the decorator and a few machine instructions."""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import extending

intrinsic: Callable[..., Callable[..., Any]] = extending.intrinsic


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile on first use, and keep the machine code on disk."""
    return numba.njit(cache=True, nogil=True, error_model="numpy")(function)


def inlined(function: Callable[..., Any]) -> Callable[..., Any]:
    """A step of a kernel that allocates nothing. It then needs no reference counting."""
    options: dict[str, Any] = {"error_model": "numpy", "forceinline": True, "_nrt": False}
    return numba.njit(cache=True, **options)(function)


@intrinsic
def load_word(context: Any, data: Any, offset: Any) -> Any:
    """The eight bytes at `offset` of a uint8 array, as a little-endian uint64. Unchecked."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(signature.args[0])(context, builder, arguments[0])
        address = builder.gep(array.data, [arguments[1]])
        return builder.load(builder.bitcast(address, ir.IntType(64).as_pointer()), align=1)

    return numba.uint64(data, numba.int64), generate


@intrinsic
def equal_bytes(context: Any, data: Any, offset: Any, value: Any) -> Any:
    """A bit for each of the 64 bytes at `offset` that equals `value`. Unchecked."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(signature.args[0])(context, builder, arguments[0])
        vector = ir.VectorType(ir.IntType(8), 64)
        address = builder.bitcast(builder.gep(array.data, [arguments[1]]), vector.as_pointer())
        first = builder.insert_element(vector(None), arguments[2], ir.IntType(32)(0))
        spread = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), 64)(None))
        equal = builder.icmp_unsigned("==", builder.load(address, align=1), spread)
        return builder.bitcast(equal, ir.IntType(64))

    return numba.uint64(data, numba.int64, numba.uint8), generate


@intrinsic
def lowest_bit(context: Any, word: Any) -> Any:
    """The index of the lowest set bit of a uint64 that is not zero."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.Constant(ir.IntType(1), 1))

    return numba.int64(numba.uint64), generate


@intrinsic
def prefetch(context: Any, table: Any, row: Any) -> Any:
    """Start loading a row of a matrix, so that the cache misses of several rows overlap."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(signature.args[0])(context, builder, arguments[0])
        offset = builder.mul(arguments[1], builder.extract_value(array.strides, 0))
        address = builder.gep(builder.bitcast(array.data, ir.IntType(8).as_pointer()), [offset])
        flag = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, flag, flag, flag])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(function, [address, flag(0), flag(3), flag(1)])  # Read, keep, data.

    return numba.void(table, numba.int64), generate


def aligned_zeros(rows: int, columns: int, dtype: type) -> np.ndarray:
    """A matrix of 8-byte numbers that starts at a cache line, so that no slot lies in two."""
    room: np.ndarray = np.zeros(rows * columns + 8, dtype)
    return room[-room.ctypes.data % 64 // 8 :][: rows * columns].reshape(rows, columns)


def with_room(array: np.ndarray, rows: int) -> np.ndarray:
    """`array`, or a zero-padded copy, with at least `rows` rows. Doubling keeps appends linear."""
    if rows <= len(array):
        return array
    larger = np.zeros((max(rows, 2 * len(array)), *array.shape[1:]), array.dtype)
    larger[: len(array)] = array
    return larger
