from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from tests.support.artm import norm, plain_em, random_problem
from topicarta.artm import Regularizer, em
from topicarta.artm.problem import Problem
from topicarta.artm.regularizers import (
    Cohere,
    Decorrelate,
    SelectTopics,
    SmoothPhi,
    SmoothTheta,
    SparseHierarchy,
)
from topicarta.artm.scopes import Scope
from topicarta.errors import InputError

COUNTS, PHI = random_problem(1)
N = COUNTS.sum()


def fit(*regularizers, passes=4, **options):
    return em.fit(Problem(COUNTS, PHI, passes, regularizers=regularizers, **options))


def shared(phi):
    return phi * (phi.sum(axis=1, keepdims=True) - phi)


def cooccurrence():
    return Scope(Cohere(tau=1), Problem(COUNTS, PHI, 1)).states["words"].cooccurrence


@pytest.mark.parametrize(
    ("regularizer", "terms"),
    [
        (SmoothPhi(tau=-0.5), {"r_wt": lambda phi, n_wt: -0.5}),
        (SmoothPhi(tau=2, topics=(1, 3)), {"r_wt": lambda phi, n_wt: np.array([0, 2, 0, 2, 0])}),
        (
            SmoothPhi(strength=-0.1, by="frequency"),
            {"r_wt": lambda phi, n_wt: -0.1 / 5 * COUNTS.sum(axis=0)[:, None]},
        ),
        (SmoothTheta(tau=-1), {"r_td": lambda n_td, n_t: -1}),
        (SmoothTheta(strength=0.1), {"r_td": lambda n_td, n_t: 0.1 * N / 40 / 5}),
        (Decorrelate(tau=900), {"r_wt": lambda phi, n_wt: -900 * shared(phi)}),
        (
            Decorrelate(strength=0.1),
            {"r_wt": lambda phi, n_wt: -0.1 * N * shared(phi) / shared(phi).sum()},
        ),
        (SelectTopics(tau=0.2), {"r_td": lambda n_td, n_t: -0.2 * n_td * n_t.sum() / (n_t * 5)}),
        (Cohere(tau=0.3), {"r_wt": lambda phi, n_wt: 0.3 * cooccurrence() @ n_wt}),
    ],
)
def test_terms_agree_with_their_formulas(regularizer, terms):
    expected, _ = plain_em(COUNTS, PHI, 4, **terms)
    np.testing.assert_allclose(fit(regularizer).phi, expected, atol=2e-4)
    assert np.abs(expected - fit().phi).max() > 2e-3


def test_a_term_keeps_to_its_modality():
    modalities = {"words": slice(0, 45), "tags": slice(45, None)}
    result = fit(SmoothPhi(tau=-2, modalities=("tags",)), modalities=modalities)
    r_wt = np.repeat([0, -2], [45, 15])[:, None]
    expected, _ = plain_em(COUNTS, PHI, 4, modalities.values(), r_wt=lambda *_: r_wt)
    np.testing.assert_allclose(result.phi, expected, atol=2e-4)


def test_a_schedule_gives_each_pass_its_strength_and_then_holds():
    passes = fit(SmoothPhi(strength=(0, 0, -0.3)), passes=4).passes
    assert [each.phi_sparsity > 0.2 for each in passes] == [False, False, True, True]


def test_a_strength_means_the_same_on_a_larger_collection():
    regularizers = [SmoothPhi(strength=-0.1), Decorrelate(strength=0.1), SmoothTheta(strength=-0.1)]
    larger = sparse.vstack([COUNTS * 3] * 4, format="csr")
    expected = em.fit(Problem(larger, PHI, 4, regularizers=regularizers)).phi
    np.testing.assert_allclose(fit(*regularizers).phi, expected, atol=2e-4)


def test_hierarchy_sparsing_acts_on_pseudo_documents_alone():
    def r_td(n_td, n_t):
        r = np.zeros_like(n_td)
        r[-3:] = -4 * (1 / 3 - norm(n_td[-3:], axis=0))
        return r

    _, expected = plain_em(COUNTS, PHI, 3, r_td=r_td)
    problem = Problem(COUNTS[:-3], PHI, 3, parents=COUNTS[-3:])
    psi = em.fit(replace(problem, regularizers=[SparseHierarchy(tau=4)])).psi
    np.testing.assert_allclose(psi.T, expected[-3:], atol=2e-4)
    assert (psi == 0).sum() > (em.fit(problem).psi == 0).sum()


def test_a_topic_that_a_term_ruins_is_emptied_and_the_rest_go_on():
    class Ruin(Regularizer):
        def phi_term(self, state):
            return np.full_like(state.phi, np.nan)

    phi = fit(Ruin(tau=1, topics=(2,))).phi
    np.testing.assert_allclose(phi.sum(axis=0), [1, 1, 0, 1, 1], atol=1e-5)


@pytest.mark.parametrize("values", [{}, {"tau": 1, "strength": 1}, {"tau": (1, np.inf)}])
def test_exactly_one_finite_coefficient_is_needed(values):
    with pytest.raises(InputError, match="decorrelate needs either"):
        Decorrelate(**values)
