"""Spreads work on the rows of a sparse matrix over the processor's cores."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import pairwise
from typing import TypeVar

import numpy as np

from topicarta.arrays import Floats, Integers, Rows, row_run

T = TypeVar("T")

# Below this, handing a part to a thread costs more than doing it.
_SMALLEST_PART = 20_000


def core_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One pool for each process, since threads do not survive a fork."""
    return ThreadPoolExecutor(core_count(), "topicarta")


def over_rows(work: Callable[[int, int], T], ends: Integers) -> list[T]:
    """Call `work(start, stop)` on runs of rows that hold about equally many non-zeros.

    `ends` is the matrix's row pointer. `work` should release the GIL.
    """
    rows, non_zeros = len(ends) - 1, int(ends[-1])
    parts = min(4 * core_count(), non_zeros // _SMALLEST_PART)
    if parts < 2:
        return [work(0, rows)]
    cuts = np.searchsorted(ends, np.arange(1, parts) * (non_zeros // parts)).tolist()
    spans = pairwise([0, *cuts, rows])
    return list(_pool(os.getpid()).map(lambda span: work(*span), spans))


def product(matrix: Rows, dense: Floats) -> Floats:
    """`matrix @ dense` on all cores."""
    dense = np.ascontiguousarray(dense)

    def work(start: int, stop: int) -> Floats:
        part: Floats = row_run(matrix, slice(start, stop)) @ dense
        return part

    return np.concatenate(over_rows(work, matrix.indptr))
