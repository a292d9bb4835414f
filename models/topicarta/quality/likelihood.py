"""How well topics predict the words of documents that they were not trained on."""

import math

import numpy as np
from scipy import sparse

from topicarta.arrays import Floats, Rows, normalize, with_values

_BLOCK = 20_000


def perplexity(counts: Rows, phi: Floats, smoothing: float = 0.01, seed: int = 0) -> float:
    """Document completion for held-out `counts` (D, W) under Φ (W, T). Lower is better.

    A coin splits each document's occurrences: θ is fitted to one half, and the other is scored.
    `smoothing` of each topic is spread over all words. NaN if there is nothing to score.
    """
    from topicarta.artm import em

    counts = sparse.csr_array(counts).astype(np.float32)
    counts.sum_duplicates()
    whole = np.ceil(counts.data).astype(np.int64)
    seen = np.random.default_rng(seed).binomial(whole, 0.5)
    if not (unseen := whole - seen).any():
        return math.nan
    phi = (1 - smoothing) * normalize(np.asarray(phi), axis=0) + smoothing / len(phi)
    theta = em.infer(with_values(counts, seen.astype(np.float32)), phi)
    theta[~theta.any(axis=1)] = 1 / phi.shape[1]
    documents, words = counts.tocoo().coords
    blocks = (slice(start, start + _BLOCK) for start in range(0, len(words), _BLOCK))
    p = np.concatenate([np.einsum("it,it->i", theta[documents[b]], phi[words[b]]) for b in blocks])
    return math.exp(-np.average(np.log(p[unseen > 0]), weights=unseen[unseen > 0]))
