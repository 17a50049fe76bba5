"""What all Numba kernels share: the decorator and a few machine instructions."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
import xxhash
from llvmlite import ir
from numba import extending

intrinsic: Callable[..., Callable[..., Any]] = extending.intrinsic

_ROOT = Path(__file__).parents[1]
_IMPORT = re.compile(r"^from (lexsem[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile on first use, and keep the machine code on disk."""
    return _compiled(function, nogil=True)


def inlined(function: Callable[..., Any]) -> Callable[..., Any]:
    """A step of a kernel that allocates nothing. It then needs no reference counting."""
    return _compiled(function, forceinline=True, _nrt=False)


def _compiled(function: Callable[..., Any], **options: Any) -> Callable[..., Any]:
    # Machine code holds other files' constants and kernels, and Numba watches only the kernel's own
    # file. It keeps the code under the function's name, so that name stands for the others too.
    function.__qualname__ += f"_{_imports_checksum(function.__module__)}"
    try:
        return numba.njit(cache=True, error_model="numpy", **options)(function)
    except RuntimeError:  # No folder is writable, so every process compiles for itself.
        return numba.njit(error_model="numpy", **options)(function)


@cache
def _imports_checksum(module: str) -> str:
    """Of the source of lexsem's modules that this one imports, directly or not."""
    found, waiting = set[str](), [module]
    while waiting:
        for imported in _imports(waiting.pop()) - found:
            found.add(imported)
            waiting.append(imported)
    return xxhash.xxh32_hexdigest("".join(map(_source, sorted(found))).encode())


@cache
def _imports(module: str) -> set[str]:
    found = set()
    for package, names in _IMPORT.findall(_source(module)):
        found |= {package, *(f"{package}.{name}" for name in re.findall(r"\w+", names))}
    return set(filter(_source, found))


@cache
def _source(module: str) -> str:
    """Empty if that is no module."""
    path = _ROOT.joinpath(*module.split("."))
    files = [file for file in (path.with_suffix(".py"), path / "__init__.py") if file.is_file()]
    return files[0].read_text("utf-8") if files else ""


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
