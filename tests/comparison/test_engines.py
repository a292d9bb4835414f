"""The two engines, on all that a `Problem` can ask."""

from dataclasses import replace

import numpy as np
import pytest

from tests.support.artm import norm, random_problem
from topicarta.arrays import scale_rows
from topicarta.artm import Regularizer, ThetaTerm, em
from topicarta.artm.bigartm import engine
from topicarta.artm.problem import Problem
from topicarta.artm.recipe import Recipe
from topicarta.artm.regularizers import Cohere, SelectTopics, SmoothTheta, SparseHierarchy

pytestmark = pytest.mark.usefixtures("artm")
EMPTY = 4


class Own(Regularizer):
    def phi_term(self, state):
        return state.n_wt * (np.arange(len(state.phi)) % 2)[:, None]

    def theta_term(self, state):
        return ThetaTerm(constant=np.arange(len(state.n_t)), factor=-0.5)

    def psi_term(self, n_at):
        return np.eye(*n_at.shape)


def awkward_problem(seed):
    """Two modalities, two backgrounds, three parents, uneven weights and an empty document."""
    n_dw, phi = random_problem(seed, documents=63, topics=7)
    n_dw = scale_rows(n_dw, np.arange(63) != EMPTY)
    n_dw.eliminate_zeros()
    modalities = {"words": slice(0, 45), "some tags": slice(45, 60)}
    start = np.zeros((63, 7), np.float32)
    start[:, :5], start[:25, 5], start[25:50, 6] = 0.2, 0.3, 0.3
    return Problem(
        n_dw,
        np.vstack([norm(phi[rows], 0) for rows in modalities.values()]),
        passes=5,
        modalities=modalities,
        background_count=2,
        parent_count=3,
        start=start,
        weights=np.repeat(np.float32([0.5, 2, 0, 1]), [20, 20, 10, 13]),
    )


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
    assert np.delete(np.abs(ours.theta - theirs.theta), EMPTY, 0).sum(axis=1).max() < 1e-3
    assert not theirs.theta[problem.start == 0].any()
    for our_pass, their_pass in zip(ours.passes, theirs.passes, strict=True):
        assert their_pass.perplexity == pytest.approx(our_pass.perplexity, rel=1e-3)
    assert theirs.passes[0].phi_sparsity == pytest.approx(ours.passes[0].phi_sparsity)
