"""Sparse matrices that are made a block of rows at a time."""

from collections.abc import Iterable
from itertools import chain

import numpy as np
from scipy import sparse

from topicarta.arrays import Rows
from topicarta.scratch import Tape


class Stack:
    """One or more blocks of rows, one under another. Several wait in temporary files."""

    def __init__(self, blocks: Iterable[Rows]) -> None:
        rest = iter(blocks)
        first, second = next(rest), next(rest, None)
        self._only = first if second is None else None
        if second is None:
            return
        self._values, self._columns, lengths = Tape(np.float32), Tape(np.int32), []
        for block in chain([first, second], rest):
            self._values.append(block.data)
            self._columns.append(block.indices)
            lengths.append(np.diff(block.indptr))
        ends = np.pad(np.concatenate(lengths).cumsum(), (1, 0))
        self._ends = ends.astype(sparse.get_index_dtype(maxval=int(ends[-1])))
        self._shape = (len(ends) - 1, first.shape[1])

    def matrix(self) -> Rows:
        """A large one takes up memory only as it is read, and until it is dropped."""
        if self._only is not None:
            return self._only
        parts = (self._values.array(), self._columns.array(), self._ends)
        return sparse.csr_array(parts, shape=self._shape)
