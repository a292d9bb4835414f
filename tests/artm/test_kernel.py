import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from tests.support.artm import norm, random_problem
from topicarta.artm import kernel
from topicarta.artm.simd import LANES

problems = given(st.integers(0, 1000), st.integers(1, 20), st.integers(1, 200), st.integers(1, 130))


def padded(matrix):
    widths = [(0, 0)] * (matrix.ndim - 1) + [(0, -matrix.shape[-1] % LANES)]
    return np.ascontiguousarray(np.pad(matrix, widths), np.float32)


def parts(counts):
    return counts.indptr.astype(np.int64), counts.indices.astype(np.int32), counts.data


def random_theta(seed, counts, phi):
    return np.random.default_rng(seed).dirichlet(np.ones(phi.shape[1]), counts.shape[0])


def infer(counts, phi, theta, steps, rows=None, terms=None):
    terms = (np.ones(phi.shape[1]), np.zeros(phi.shape[1])) if terms is None else terms
    result, rows = padded(theta), rows or (0, len(theta))
    kernel.infer_theta(*rows, *parts(counts), padded(phi), result, *map(padded, terms), steps)
    assert not result[:, phi.shape[1] :].any()
    return result[:, : phi.shape[1]]


def count(counts, phi, theta, rows=None):
    """n_wt and p_wd, with NaN wherever nothing was written."""
    n_wt, p_wd = padded(phi) * np.nan, counts.data * np.nan
    arrays = (*parts(counts.T.tocsr()), p_wd, padded(phi), padded(theta), n_wt)
    kernel.count_tokens(*rows or (0, len(phi)), *arrays)
    return n_wt[:, : phi.shape[1]], p_wd


@problems
def test_regularized_steps_follow_the_formula_at_any_width(seed, documents, tokens, topics):
    counts, phi = random_problem(seed, documents, tokens, topics)
    theta = expected = random_theta(seed, counts, phi)
    gain, shift = np.random.default_rng(seed).uniform(0.5, 1.5, (2, topics))
    for _ in range(3):
        n_td = expected * (counts.toarray() / (expected @ phi.T) @ phi)
        expected = norm(n_td * gain + shift, axis=1)
    np.testing.assert_allclose(infer(counts, phi, theta, 3, terms=(gain, shift)), expected, 1e-4)


@problems
def test_token_counts_follow_the_formula_at_any_width(seed, documents, tokens, topics):
    counts, phi = random_problem(seed, documents, tokens, topics)
    theta = random_theta(seed, counts, phi)
    n_wd, p = counts.toarray().T, phi @ theta.T
    n_wt, p_wd = count(counts, phi, theta)
    np.testing.assert_allclose(n_wt, phi * (n_wd / p @ theta), 1e-4)
    np.testing.assert_allclose(p_wd, p[n_wd > 0], 1e-4)


@pytest.mark.parametrize("size", [1, 7, 8, 9, 33, *(kernel._TILE // 64 + k for k in (-8, -7, 99))])
def test_steps_taken_together_equal_steps_taken_singly_in_a_document_of_any_length(size):
    _, phi = random_problem(size, 1, size, 64)
    counts = sparse.csr_array(np.ones((1, size), np.float32))
    theta = singly = random_theta(size, counts, phi)
    for _ in range(4):
        singly = infer(counts, phi, singly, 1)
    np.testing.assert_array_equal(infer(counts, phi, theta, 4), singly)


def test_a_run_of_rows_gets_the_same_result_and_leaves_the_others_alone():
    counts, phi = random_problem(1, topics=21)
    theta, run = random_theta(1, counts, phi).astype(np.float32), slice(11, 23)
    expected = theta.copy()
    expected[run] = infer(counts, phi, theta, 10)[run]
    np.testing.assert_array_equal(infer(counts, phi, theta, 10, (11, 23)), expected)
    expected = phi * np.nan
    expected[run] = count(counts, phi, theta)[0][run]
    np.testing.assert_array_equal(count(counts, phi, theta, (11, 23))[0], expected)


def test_a_token_that_no_topic_explains_is_ignored():
    counts, phi = random_problem(2)
    phi[0] = 0
    theta = random_theta(2, counts, phi)
    without = infer(counts[:, 1:], phi[1:], theta, 10)
    np.testing.assert_allclose(infer(counts, phi, theta, 10), without, atol=1e-5)
    assert not count(counts, phi, theta)[0][0].any()


def test_sparsing_that_outweighs_a_document_leaves_it_no_topic():
    counts, phi = random_problem(3)
    terms = (np.ones(5), np.full(5, -1e6))
    assert not infer(counts, phi, random_theta(3, counts, phi), 2, terms=terms).any()


def test_tiny_probabilities_become_zero():
    counts = sparse.csr_array(np.ones((1, 1), np.float32))
    theta = infer(counts, np.array([[1, 1e-3]]), np.full((1, 2), 0.5), 5)
    assert theta.tolist() == [[1, 0]]
