import pickle
from contextlib import nullcontext
from dataclasses import astuple, replace
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from tests.support.artm import awkward_problem, plain_em, random_problem
from topicarta import threads
from topicarta.artm import em
from topicarta.artm.problem import NO_BACKGROUND, Problem
from topicarta.artm.recipe import Recipe
from topicarta.artm.regularizers import SmoothTheta


@given(st.integers(0, 1000), st.integers(1, 40), st.integers(1, 70), st.integers(1, 35))
def test_kernel_agrees_with_plain_numpy(seed, documents, tokens, topics):
    counts, phi = random_problem(seed, documents, tokens, topics)
    fit = em.fit(Problem(counts, phi, passes=3))
    expected_phi, expected_theta = plain_em(counts, phi, 3)
    np.testing.assert_allclose(fit.phi, expected_phi, atol=1e-4)
    np.testing.assert_allclose(fit.sizes, counts.sum(axis=1) @ expected_theta, 1e-3, atol=1e-3)
    np.testing.assert_allclose(em.infer(counts, phi), plain_em(counts, phi, 1)[1], atol=1e-4)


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


@given(st.integers(0, 1000), st.integers(1, 900))
def test_many_partitions_give_the_fit_of_one(seed, size):
    problem = replace(awkward_problem(seed), regularizers=Recipe().regularizers)
    whole = em.fit(problem)
    with patch.object(em, "PARTITION_SIZE", size):
        parted = em.fit(problem)
    for name in ("phi", "psi", "sizes"):
        np.testing.assert_allclose(getattr(parted, name), getattr(whole, name), 1e-3, atol=1e-4)
    passes = [list(map(astuple, fit.passes)) for fit in (parted, whole)]
    np.testing.assert_allclose(*passes, 1e-4, atol=0.02)


def travelled(value):
    """A copy whose arrays are read-only, and lie anywhere in memory."""
    arrays = []
    outline = pickle.dumps(value, 5, buffer_callback=arrays.append)
    return pickle.loads(outline, buffers=[memoryview(b"?" + x.raw())[1:] for x in arrays])


class Distant:
    """An executor to which everything travels, and which does all work twice."""

    def hold(self, prepare, items):
        self.parts = [travelled(travelled(prepare)(travelled(item))) for item in items]
        return self

    def map(self, work, shared):
        work, shared = travelled((work, shared))
        return (travelled([work(part, shared), work(part, shared)][1]) for part in self.parts)


def test_partitions_may_travel_and_be_worked_on_again(monkeypatch):
    class Unpicklable(SmoothTheta):
        pass

    monkeypatch.setattr(em, "PARTITION_SIZE", 200)
    problem = replace(awkward_problem(0), regularizers=[Unpicklable(strength=0.1)])
    local, executor = em.fit(problem), Distant()
    monkeypatch.setattr(em, "executor_at", lambda _: nullcontext(executor))
    distant = em.fit(problem)
    assert len(executor.parts) > 3
    assert np.array_equal(distant.phi, local.phi)
    assert distant.passes == local.passes


def test_a_closed_topic_stays_closed_under_smoothing():
    counts, phi = random_problem(4)
    smoothing = SmoothTheta(strength=1, topics="all")
    problem = Problem(counts, phi, 2, regularizers=[smoothing], background_count=2)
    fit = em.fit(replace(problem, backgrounds=np.repeat([NO_BACKGROUND, 1], 20)))
    assert (fit.sizes > 0).tolist() == [True, True, True, False, True]
    assert 0 < fit.sizes[-1] < counts[20:].sum() / 2


def test_a_document_without_tokens_gets_no_topic():
    _, phi = random_problem(5)
    assert not em.infer(sparse.csr_array((1, 60), dtype=np.float32), phi).any()


def test_a_documents_weight_counts_as_copies_of_it():
    counts, phi = random_problem(6)
    weights = np.arange(40, dtype=np.float32) % 3
    copies = counts[np.repeat(np.arange(40), weights.astype(int))]
    weighted = em.fit(Problem(counts, phi, 3, weights=weights))
    np.testing.assert_allclose(weighted.phi, em.fit(Problem(copies, phi, 3)).phi, atol=1e-5)
