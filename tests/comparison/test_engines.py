"""The two engines, on all that a `Problem` can ask."""

from dataclasses import replace

import numpy as np
import pytest

from tests.support.artm import awkward_problem
from topicarta.artm import Regularizer, ThetaTerm, em
from topicarta.artm.bigartm import engine
from topicarta.artm.recipe import Recipe
from topicarta.artm.regularizers import Cohere, SelectTopics, SmoothTheta, SparseHierarchy

pytestmark = pytest.mark.usefixtures("artm")


class Own(Regularizer):
    def phi_term(self, state):
        return state.n_wt * (np.arange(len(state.phi)) % 2)[:, None]

    def theta_term(self, state):
        return ThetaTerm(constant=np.arange(len(state.n_t)), factor=-0.5)

    def psi_term(self, n_at):
        return np.eye(*n_at.shape)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    "regularizers",
    [
        (),
        Recipe().regularizers,
        (SelectTopics(strength=(0, 0.2)), SmoothTheta(tau=0.3, topics="all")),
        (Cohere(strength=0.1, topics=(1, 3)),),
        (SparseHierarchy(strength=0.2),),
        (Own(strength=0.1),),
    ],
    ids=["none", "default", "theta", "cohere", "hierarchy", "own"],
)
def test_engines_give_the_same_fit(regularizers, seed):
    problem = replace(awkward_problem(seed), regularizers=regularizers)
    ours, theirs = em.fit(problem), engine.fit(problem)
    assert np.abs(ours.phi - theirs.phi).sum(axis=0).max() < 1e-3
    assert np.abs(ours.psi - theirs.psi).sum(axis=0).max() < 1e-3
    np.testing.assert_allclose(theirs.sizes, ours.sizes, 1e-3, atol=1e-3)
    for our_pass, their_pass in zip(ours.passes, theirs.passes, strict=True):
        assert their_pass.perplexity == pytest.approx(our_pass.perplexity, rel=1e-3)
    assert theirs.passes[0].phi_sparsity == pytest.approx(ours.passes[0].phi_sparsity)
