"""Run kernels, which release the GIL, on several cores."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")


def threads() -> int:
    """Every core, unless OMP_NUM_THREADS says otherwise, as it does in a Spark task."""
    setting = os.environ.get("OMP_NUM_THREADS", "")
    return int(setting) if setting.isdecimal() and int(setting) else os.cpu_count() or 1


def in_threads(
    function: Callable[[Any], T], items: Iterable[Any], most: int | None = None
) -> list[T]:
    with ThreadPoolExecutor(min(threads(), most or threads())) as pool:
        return list(pool.map(function, items))
