"""Random inputs for EM."""

import numpy as np
from scipy import sparse


def random_problem(seed, documents=40, tokens=60, topics=5):
    """Counts (D, W), in which every document and token occurs, and a starting Φ (W, T)."""
    rng = np.random.default_rng(seed)
    counts = rng.poisson(rng.gamma(0.3, 2, (documents, tokens)))
    counts[np.arange(documents), rng.integers(tokens, size=documents)] += 1
    counts[rng.integers(documents, size=tokens), np.arange(tokens)] += 1
    phi = rng.dirichlet(np.ones(tokens), topics).T
    return sparse.csr_array(counts.astype(np.float32)), phi.astype(np.float32)
