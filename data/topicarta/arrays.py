"""Array types, and the few operations on them that every layer needs."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats: TypeAlias = NDArray[np.floating[Any]]
Integers: TypeAlias = NDArray[np.integer[Any]]
Mask: TypeAlias = NDArray[np.bool_]
Rows: TypeAlias = sparse.csr_array[np.float32]
"""A sparse matrix that is read a row at a time; unless stated, a row is a document."""

BLOCK_SIZE = 4_000_000
"""How many numbers are worked on at a time, where a copy of all would take too much memory."""
_SAMPLE_STEP = 61


def row_pointer(*lengths: Integers) -> Integers:
    """Where rows of these lengths begin, one after another, and where the last one ends."""
    return np.concatenate([[0], *lengths]).cumsum()


def row_runs(ends: Integers, size: int | None = None) -> list[slice]:
    """Cut rows into runs that hold about equally many entries, and about `size` at most.

    `ends` is a row pointer. There is always a run, and none is empty if there are any rows.
    """
    total, row_count = int(ends[-1]), len(ends) - 1
    count = max(-(-total // (size or BLOCK_SIZE)), 1)
    cuts = set(np.searchsorted(ends, np.arange(1, count) * total // count).tolist())
    return [slice(*run) for run in pairwise([0, *sorted(cuts - {0, row_count}), row_count])]


def blocks(matrix: Rows, size: int | None = None) -> Iterator[tuple[slice, Rows]]:
    """Each run of rows with its part of the matrix, which is the matrix itself if that is small."""
    return ((rows, row_run(matrix, rows)) for rows in row_runs(matrix.indptr, size))


def row_run(matrix: Rows, rows: slice) -> Rows:
    """`matrix[rows]`, but quicker, and it may share the matrix's memory."""
    ends = matrix.indptr[rows.start : rows.stop + 1]
    if len(ends) == len(matrix.indptr):
        return matrix
    span = slice(ends[0], ends[-1])
    parts = (matrix.data[span], matrix.indices[span], ends - ends[0])
    return sparse.csr_array(parts, shape=(len(ends) - 1, matrix.shape[1]))


def slabs(arrays: Sequence[NDArray[Any]]) -> Iterator[list[NDArray[Any]]]:
    """The same rows of several dense matrices, a block at a time."""
    step = max(BLOCK_SIZE // sum(array.shape[1] for array in arrays), 1)
    for start in range(0, len(arrays[0]) or 1, step):
        yield [array[start : start + step] for array in arrays]


def normalize(weights: Floats, axis: int) -> Floats:
    """Scale non-negative weights to sum to 1 along `axis`; all-zero lines stay zero."""
    totals = weights.sum(axis, keepdims=True)
    scaled: Floats = weights / np.where(totals > 0, totals, 1)
    return scaled


def scale_rows(matrix: Rows, factors: Floats) -> Rows:
    return with_values(matrix, matrix.data * np.repeat(factors, np.diff(matrix.indptr)))


def unit_rows(matrix: Rows) -> Rows:
    """Scale each row to a Euclidean length of 1."""
    lengths = np.sqrt(with_values(matrix, matrix.data**2).sum(axis=1))
    return scale_rows(matrix, 1 / np.where(lengths > 0, lengths, 1))


def with_values(matrix: Rows, values: Floats | Mask) -> Rows:
    """A matrix with the non-zero pattern of `matrix`, which it shares, and other values.

    While both are in use, neither may be sorted in place, as SciPy's `sign` and `power` do.
    """
    data = values.astype(np.float32, copy=False)
    return sparse.csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)


def presence(matrix: Rows) -> Rows:
    """A one for each stored entry."""
    return with_values(matrix, np.ones(len(matrix.indices), np.float32))


def only(matrix: Rows, entries: Mask) -> Rows:
    """A copy with just these of the stored entries."""
    kept = np.flatnonzero(entries)
    ends = np.searchsorted(kept, matrix.indptr).astype(matrix.indptr.dtype)
    return sparse.csr_array((matrix.data[kept], matrix.indices[kept], ends), shape=matrix.shape)


def relabelled(matrix: Rows, columns: Integers, count: int) -> Rows:
    """Move the entries of column i to `columns[i]`, one of `count`, and keep their order."""
    parts = (matrix.data, columns[matrix.indices], matrix.indptr)
    return sparse.csr_array(parts, shape=(matrix.shape[0], count))


def members(labels: Integers, count: int) -> Rows:
    """A (count, items) matrix that marks each label's items. A negative label means none."""
    items = np.flatnonzero(labels >= 0).astype(np.int32)
    pairs = (labels[items].astype(np.int32), items)
    return sparse.csr_array((np.ones(len(items), np.float32), pairs), shape=(count, len(labels)))


def sum_by(labels: Integers, rows: Rows) -> Floats:
    """Add up the rows that share a label."""
    return (members(labels, labels.max() + 1) @ rows).toarray()


def row_counts(matrix: Rows) -> Integers:
    """In how many rows each column occurs: a token's document frequency."""
    counts = np.zeros(matrix.shape[1], np.intp)
    for start in range(0, len(matrix.indices), BLOCK_SIZE):  # NumPy makes a wider copy to count.
        counts += np.bincount(matrix.indices[start : start + BLOCK_SIZE], minlength=len(counts))
    return counts


def top(scores: Floats, count: int) -> Integers:
    """Positions of the `count` highest positive scores, best first; the earlier wins a tie."""
    # The best of a sample set a floor for the best of all, and so rule out nearly all the rest.
    floor = _lowest_of_best(scores[::_SAMPLE_STEP], count)
    candidates = np.flatnonzero(scores >= floor if floor > 0 else scores > 0)
    values = scores[candidates]
    candidates = candidates[values >= _lowest_of_best(values, count)]
    return candidates[np.argsort(-scores[candidates], kind="stable")[:count]]


def _lowest_of_best(scores: Floats, count: int) -> float:
    lowest: float = np.partition(scores, -count)[-count] if 0 < count < len(scores) else 0
    return lowest
