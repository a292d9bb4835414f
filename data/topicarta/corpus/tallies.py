"""Turns groups of strings into a matrix: a row per group, with an entry per member, in order."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np
from scipy import sparse

from topicarta.arrays import Integers, Rows


def tally(groups: Iterable[Iterable[str]]) -> tuple[Rows, list[str]]:
    """The matrix, and the members that are its columns."""
    columns: defaultdict[str, int] = defaultdict(count().__next__)
    indices, ends = array("i"), array("i", [0])
    for group in groups:
        indices.fromlist(list(map(columns.__getitem__, group)))
        ends.append(len(indices))
    return _ones(np.asarray(indices), np.asarray(ends), len(columns)), list(columns)


def tally_each(members: Iterable[str]) -> tuple[Rows, list[str]]:
    """For groups of one."""
    row, columns = tally([members])
    return _ones(row.indices, np.arange(row.nnz + 1, dtype=np.int32), len(columns)), columns


def tally_spaced(texts: Sequence[bytes]) -> tuple[Rows, list[str]]:
    """For groups that are UTF-8 texts, with white space between their members."""
    from topicarta.corpus.hashing import number_chunks

    text = np.frombuffer(b" ".join([*texts, b""]), np.uint8)
    stops = np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)) + 1)
    # Room for the worst case costs nothing until it is written to.
    numbers, ends = np.empty(len(text) // 2, np.int32), np.zeros(len(texts) + 1, np.int32)
    distinct, length = np.empty(len(text), np.uint8), -1
    size = 1 << max(min(len(text) // 8, 2**18), len(text) // 100).bit_length()
    while length < 0:
        slots, starts = np.zeros(2 * size, np.int64), np.zeros(size + 1, np.int64)
        length, size = number_chunks(text, stops, numbers, ends, distinct, slots, starts), 4 * size
    columns = distinct[:length].tobytes().decode(errors="replace").split(" ")[:-1]
    return _ones(numbers[: ends[-1]].copy(), ends, len(columns)), columns


def kept_apart(
    matrix: Rows, columns: list[str], kinds: Integers
) -> tuple[Rows, list[str], Integers]:
    """Give rows of different `kinds` columns of their own; also returns each column's kind."""
    if not kinds.any():
        return matrix, columns, np.zeros(len(columns), np.intp)
    keys = kinds.astype(np.intp).repeat(np.diff(matrix.indptr)) * len(columns) + matrix.indices
    is_used = np.bincount(keys) > 0
    own, origins = np.divmod(np.flatnonzero(is_used), len(columns))
    indices = (is_used.cumsum(dtype=np.int32) - 1)[keys]
    return _ones(indices, matrix.indptr, len(own)), [columns[i] for i in origins.tolist()], own


def _ones(indices: Integers, ends: Integers, width: int) -> Rows:
    parts = (np.ones(len(indices), np.float32), indices, ends)
    return sparse.csr_array(parts, shape=(len(ends) - 1, width))
