"""Sparse matrices that are made a block of rows at a time."""

from collections.abc import Iterable, Iterator

import numpy as np
from scipy import sparse

from topicarta.arrays import Integers, Rows, blocks, row_pointer
from topicarta.scratch import Tape, release


class Stack:
    """Blocks of rows, one under another. Several wait in temporary files; one is not copied."""

    def __init__(self, first: Iterable[Rows] = ()) -> None:
        self._values, self._columns = Tape(np.float32), Tape(np.int32)
        self._lengths: list[Integers] = []
        self._only: Rows | None = None
        self._width = 0
        for block in first:
            self.add(block)

    def add(self, block: Rows) -> None:
        """It may be wider than those before it."""
        if self._only is not None:
            self._write(self._only)
        if self._lengths:
            self._write(block)
        self._only, self._width = None if self._lengths else block, block.shape[1]

    def matrix(self) -> Rows:
        """A large one takes up memory only as it is read, and until it is dropped."""
        if self._only is not None:
            return self._only
        ends = row_pointer(*self._lengths)
        # SciPy would copy the columns to match a wider row pointer.
        ends = ends.astype(sparse.get_index_dtype(maxval=int(ends[-1])))
        parts = (self._values.array(), self._columns.array(), ends)
        return sparse.csr_array(parts, shape=(len(ends) - 1, self._width))

    def _write(self, block: Rows) -> None:
        self._values.append(block.data)
        self._columns.append(block.indices)
        self._lengths.append(np.diff(block.indptr))


def passing_blocks(matrix: Rows) -> Iterator[Rows]:
    """Of a matrix in files, the blocks that have been read do not stay in memory."""
    for _, block in blocks(matrix):
        yield block
        release_rows(matrix)


def release_rows(matrix: Rows) -> None:
    release(matrix.data)
    release(matrix.indices)
