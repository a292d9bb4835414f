import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from tests.support.artm import random_problem
from topicarta import threads
from topicarta.artm import em
from topicarta.artm.regularizers import Decorrelate, SmoothPhi, SmoothTheta


def norm(weights, axis):
    weights = weights.clip(0)
    totals = weights.sum(axis, keepdims=True)
    return weights / np.where(totals > 0, totals, 1)


def plain_em(counts, phi, passes, modalities=(slice(None),), r_td=0, r_wt=lambda phi, n_wt: 0):
    """The updates as the papers write them, dense and in double precision."""
    n_dw, phi = counts.toarray().astype(float), phi.astype(float)

    def z(theta):
        p = theta @ phi.T
        return n_dw / np.where(p > 0, p, np.inf)

    for _ in range(passes):
        theta = np.full((len(n_dw), phi.shape[1]), 1 / phi.shape[1])
        for _ in range(10):
            theta = norm(theta * (z(theta) @ phi) + r_td, axis=1)
        n_wt = phi * (z(theta).T @ theta)
        n_wt += r_wt(phi, n_wt)
        phi = np.vstack([norm(n_wt[rows], axis=0) for rows in modalities])
    return phi, theta


@given(st.integers(0, 1000), st.integers(1, 40), st.integers(1, 70), st.integers(1, 35))
def test_kernel_agrees_with_plain_numpy(seed, documents, tokens, topics):
    counts, phi = random_problem(seed, documents, tokens, topics)
    fit = em.fit(counts, phi, passes=3)
    expected_phi, expected_theta = plain_em(counts, phi, 3)
    np.testing.assert_allclose(fit.phi, expected_phi, atol=1e-4)
    np.testing.assert_allclose(fit.theta, expected_theta, atol=1e-4)


def test_regularizers_and_modalities_agree_with_plain_numpy():
    counts, phi = random_problem(1)
    modalities, every = [slice(0, 45), slice(45, None)], slice(None)
    n = counts.sum()

    def r_wt(phi, n_wt):
        shared = phi * (phi.sum(axis=1, keepdims=True) - phi)
        return -0.05 / 5 * n_wt.sum(axis=1, keepdims=True) - 0.03 * n * shared / shared.sum()

    regularizers = [SmoothPhi(-0.05, every), Decorrelate(0.03, every), SmoothTheta(0.1, slice(2))]
    fit = em.fit(counts, phi, passes=4, modalities=modalities, regularizers=regularizers)
    r_td = np.array([1, 1, 0, 0, 0]) * 0.1 * n / 40
    expected, _ = plain_em(counts, phi, 4, modalities, r_td, r_wt)
    np.testing.assert_allclose(fit.phi, expected, atol=1e-4)
    assert (fit.phi == 0).mean() > 0.2


def test_perplexity_falls_and_is_that_of_the_model():
    counts, phi = random_problem(2)
    perplexities = em.fit(counts, phi, passes=8).perplexities
    assert perplexities == sorted(perplexities, reverse=True)
    log_likelihood = (counts.toarray() * np.log(em.infer(counts, phi) @ phi.T)).sum()
    assert perplexities[0] == pytest.approx(np.exp(-log_likelihood / counts.sum()), rel=1e-4)


def test_result_does_not_depend_on_the_number_of_threads(monkeypatch):
    counts, phi = random_problem(3, documents=600, tokens=500)
    alone = em.fit(counts, phi, passes=2)
    monkeypatch.setattr(threads, "_SMALLEST_PART", 100)
    monkeypatch.setattr(threads, "core_count", lambda: 7)
    assert np.array_equal(em.fit(counts, phi, passes=2).phi, alone.phi)


def test_a_closed_topic_stays_closed_under_smoothing():
    counts, phi = random_problem(4)
    start = np.ones((40, 5), np.float32)
    start[:20, 0] = 0
    smoothing = SmoothTheta(1, slice(None))
    theta = em.fit(counts, phi, passes=2, start=start, regularizers=[smoothing]).theta
    assert not theta[:20, 0].any()
    assert theta[20:, 0].all()


def test_a_document_without_tokens_gets_no_topic():
    _, phi = random_problem(5)
    assert not em.infer(sparse.csr_array((1, 60), dtype=np.float32), phi).any()
