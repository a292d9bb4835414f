"""Random inputs for EM, and a slow, obvious version of it."""

import numpy as np
from scipy import sparse

from topicarta.arrays import scale_rows
from topicarta.artm.problem import NO_BACKGROUND, Problem


def random_problem(seed, documents=40, tokens=60, topics=5):
    """Counts (D, W), in which every document and token occurs, and a starting Φ (W, T)."""
    rng = np.random.default_rng(seed)
    counts = rng.poisson(rng.gamma(0.3, 2, (documents, tokens)))
    counts[np.arange(documents), rng.integers(tokens, size=documents)] += 1
    counts[rng.integers(documents, size=tokens), np.arange(tokens)] += 1
    phi = rng.dirichlet(np.ones(tokens), topics).T
    return sparse.csr_array(counts.astype(np.float32)), phi.astype(np.float32)


def awkward_problem(seed):
    """Two modalities, two backgrounds, three parents, uneven weights and an empty document."""
    n_dw, phi = random_problem(seed, documents=63, topics=7)
    n_dw = scale_rows(n_dw, np.arange(63) != 4)
    n_dw.eliminate_zeros()
    modalities = {"words": slice(0, 45), "some tags": slice(45, 60)}
    return Problem(
        n_dw[:60],
        np.vstack([norm(phi[rows], 0) for rows in modalities.values()]),
        passes=5,
        modalities=modalities,
        background_count=2,
        parents=n_dw[60:],
        backgrounds=np.repeat([0, 1, NO_BACKGROUND], [25, 25, 10]),
        weights=np.repeat(np.float32([0.5, 2, 0, 1]), [20, 20, 10, 10]),
    )


def norm(weights, axis):
    weights = weights.clip(0)
    totals = weights.sum(axis, keepdims=True)
    return weights / np.where(totals > 0, totals, 1)


def plain_em(counts, phi, passes, modalities=(slice(None),), r_td=None, r_wt=None):
    """The updates as the papers write them, dense and in double precision."""
    n_dw, phi = counts.toarray().astype(float), phi.astype(float)

    def z(theta):
        p = theta @ phi.T
        return n_dw / np.where(p > 0, p, np.inf)

    n_t = np.full(phi.shape[1], n_dw.sum() / phi.shape[1])
    for _ in range(passes):
        theta = np.full((len(n_dw), phi.shape[1]), 1 / phi.shape[1])
        for _ in range(10):
            n_td = theta * (z(theta) @ phi)
            theta = norm(n_td + (r_td(n_td, n_t) if r_td else 0), axis=1)
        n_wt = phi * (z(theta).T @ theta)
        n_t = n_wt.sum(axis=0)
        n_wt += r_wt(phi, n_wt) if r_wt else 0
        phi = np.vstack([norm(n_wt[rows], axis=0) for rows in modalities])
    return phi, theta
