from unittest.mock import patch

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from topicarta import arrays, scratch
from topicarta.arrays import blocks, row_counts, slabs
from topicarta.stacks import Stack

sizes = st.integers(1, 60)


@st.composite
def matrices(draw):
    shape, density = (draw(st.integers(0, 20)), 9), draw(st.sampled_from([0, 0.05, 0.5, 1]))
    values = np.random.default_rng(draw(st.integers(0, 1000))).random(shape, np.float32)
    return sparse.csr_array(values * (values < density))


@given(matrices(), sizes)
def test_blocks_are_small_and_have_each_row_once(matrix, size):
    runs, parts = zip(*blocks(matrix, size), strict=True)
    rows = range(matrix.shape[0])
    assert [row for run in runs for row in rows[run]] == list(rows)
    for run, part in zip(runs, parts, strict=True):
        assert np.array_equal(part.toarray(), matrix.toarray()[run])
        assert part.nnz < size + matrix.shape[1]
        assert part.shape[0] or not rows


@given(matrices(), sizes, st.sampled_from([0, 100, 10_000]))
def test_a_stack_of_blocks_is_the_matrix_in_memory_or_on_disk(matrix, size, held):
    with patch.object(scratch, "HELD_BYTES", held):
        stacked = Stack(block for _, block in blocks(matrix, size)).matrix()
    assert np.array_equal(stacked.toarray(), matrix.toarray())
    assert stacked.indices.dtype == np.int32


def test_a_stack_is_as_wide_as_its_last_block():
    stack = Stack(sparse.csr_array(np.ones((1, width), np.float32)) for width in (1, 2))
    assert stack.matrix().toarray().tolist() == [[1, 0], [1, 1]]


@given(matrices(), sizes)
def test_counting_and_slabs_do_not_depend_on_the_block_size(matrix, size):
    dense = matrix.toarray()
    with patch.object(arrays, "BLOCK_SIZE", size):
        assert np.array_equal(row_counts(matrix), np.count_nonzero(dense, axis=0))
        parts = list(slabs(np.hsplit(dense, [2])))
    assert np.array_equal(np.block(parts), dense)
