import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from tests.support.artm import plain_em, random_problem
from topicarta import threads
from topicarta.artm import em
from topicarta.artm.problem import Problem
from topicarta.artm.regularizers import SmoothTheta


@given(st.integers(0, 1000), st.integers(1, 40), st.integers(1, 70), st.integers(1, 35))
def test_kernel_agrees_with_plain_numpy(seed, documents, tokens, topics):
    counts, phi = random_problem(seed, documents, tokens, topics)
    fit = em.fit(Problem(counts, phi, passes=3))
    expected_phi, expected_theta = plain_em(counts, phi, 3)
    np.testing.assert_allclose(fit.phi, expected_phi, atol=1e-4)
    np.testing.assert_allclose(fit.theta, expected_theta, atol=1e-4)


def test_perplexity_falls_and_is_that_of_the_model():
    counts, phi = random_problem(2)
    perplexities = [each.perplexity for each in em.fit(Problem(counts, phi, passes=8)).passes]
    assert perplexities == sorted(perplexities, reverse=True)
    log_likelihood = (counts.toarray() * np.log(em.infer(counts, phi) @ phi.T)).sum()
    assert perplexities[0] == pytest.approx(np.exp(-log_likelihood / counts.sum()), rel=1e-4)


def test_result_does_not_depend_on_the_number_of_threads(monkeypatch):
    counts, phi = random_problem(3, documents=600, tokens=500)
    alone = em.fit(Problem(counts, phi, passes=2))
    monkeypatch.setattr(threads, "_SMALLEST_PART", 100)
    monkeypatch.setattr(threads, "core_count", lambda: 7)
    assert np.array_equal(em.fit(Problem(counts, phi, passes=2)).phi, alone.phi)


def test_a_closed_topic_stays_closed_under_smoothing():
    counts, phi = random_problem(4)
    start = np.ones((40, 5), np.float32)
    start[:20, 0] = 0
    smoothing = SmoothTheta(strength=1)
    theta = em.fit(Problem(counts, phi, passes=2, start=start, regularizers=[smoothing])).theta
    assert not theta[:20, 0].any()
    assert theta[20:, 0].all()


def test_a_document_without_tokens_gets_no_topic():
    _, phi = random_problem(5)
    assert not em.infer(sparse.csr_array((1, 60), dtype=np.float32), phi).any()


def test_a_documents_weight_counts_as_copies_of_it():
    counts, phi = random_problem(6)
    weights = np.arange(40, dtype=np.float32) % 3
    copies = counts[np.repeat(np.arange(40), weights.astype(int))]
    weighted = em.fit(Problem(counts, phi, 3, weights=weights))
    np.testing.assert_allclose(weighted.phi, em.fit(Problem(copies, phi, 3)).phi, atol=1e-5)
