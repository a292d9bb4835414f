"""Makes sparse matrices a block of rows at a time, so that none need fit in memory."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import DTypeLike
from scipy import sparse

from topicarta.arrays import Integers, Rows
from topicarta.scratch import Tape, release

BLOCK_ENTRIES = 2**22


def spans(ends: Integers) -> Iterator[slice]:
    """Runs of rows with about `BLOCK_ENTRIES` non-zeros each. `ends` is a row pointer."""
    sizes = np.arange(BLOCK_ENTRIES, ends[-1], BLOCK_ENTRIES, dtype=ends.dtype)
    cuts, rows = np.searchsorted(ends, sizes).tolist(), len(ends) - 1
    return (slice(*pair) for pair in pairwise([0, *sorted({*cuts, rows})]))


def blocks(matrix: Rows) -> Iterator[tuple[slice, Rows]]:
    """Each span with its rows. Of a mapped matrix, only those are in memory."""
    for span in spans(matrix.indptr):
        ends = matrix.indptr[span.start : span.stop + 1]
        own = slice(ends[0], ends[-1])
        parts = (matrix.data[own], matrix.indices[own], ends - ends[0])
        yield span, sparse.csr_array(parts, shape=(len(ends) - 1, matrix.shape[1]))
        release(matrix.data)
        release(matrix.indices)


def rows_in(matrix: Rows, span: slice) -> Rows:
    return matrix if span == slice(0, matrix.shape[0]) else matrix[span]


def side_by_side(parts: Sequence[Rows]) -> Rows:
    return sparse.hstack(parts, format="csr") if len(parts) > 1 else parts[0]


class Stack:
    """Matrices with one pattern of non-zeros, which are written block by block.

    If one block is all that they have, nothing is copied.
    """

    def __init__(self, shape: tuple[int, int], index_type: DTypeLike) -> None:
        self._shape, self._size, self._whole = shape, 0, tuple[Rows, ...]()
        self._values: defaultdict[int, Tape] = defaultdict(lambda: Tape(np.float32))
        self._indices, self._ends = Tape(index_type), Tape(index_type)
        self._ends.append(np.zeros(1))

    def append(self, *blocks: Rows) -> None:
        """The next rows of each matrix."""
        if blocks[0].shape == self._shape:
            self._whole = blocks
            return
        for number, block in enumerate(blocks):
            self._values[number].append(block.data)
        self._indices.append(blocks[0].indices)
        self._ends.append(blocks[0].indptr[1:] + np.int64(self._size))
        self._size += blocks[0].nnz

    def matrices(self) -> Sequence[Rows]:
        pattern = self._indices.array(), self._ends.array()
        return self._whole or [
            sparse.csr_array((values.array(), *pattern), shape=self._shape)
            for values in self._values.values()
        ]
