"""The EM algorithm of additively regularized topic models."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from topicarta.arrays import Floats, Integers, Rows
from topicarta.artm import kernel
from topicarta.artm.regularizers import Regularizer, State
from topicarta.artm.simd import LANES
from topicarta.progress import track
from topicarta.threads import over_rows

STEPS = 10
"""Updates of each document's θ in one pass."""


@dataclass(frozen=True)
class Fit:
    phi: Floats
    """(W, T)"""
    theta: Floats
    """(D, T), as the last pass inferred it."""
    n_t: Floats
    """The weight that each topic explains."""
    perplexities: list[float]
    """On the training data, of the Φ that each pass began with."""


def fit(
    n_dw: Rows,
    phi: Floats,
    *,
    passes: int,
    modalities: Sequence[slice] = (slice(None),),
    regularizers: Sequence[Regularizer] = (),
    start: Floats | None = None,
) -> Fit:
    """Train from an initial Φ (W, T) on weighted counts (D, W).

    `modalities` are runs of Φ's rows that each sum to 1. `start` (D, T) is the θ that documents
    begin every pass with, uniform by default; a zero in it closes a topic to a document.
    """
    topic_count = phi.shape[1]
    n_wd = n_dw.T.tocsr()
    by_token = _parts(n_wd)
    phi, n_wt = _padded(phi), _padded(phi)
    start = _padded(_uniform(n_dw, topic_count) if start is None else start)
    theta, p = _padded(start), np.empty_like(n_dw.data)
    n = float(n_dw.data.sum(dtype=np.float64))
    state = State(phi[:, :topic_count], n_wt[:, :topic_count], n, n_dw.shape[0], modalities)
    n_wt *= n / topic_count / len(modalities)  # A first guess, for regularizers that read it.
    log_likelihoods = []

    def count_tokens(first: int, last: int) -> float:
        kernel.count_tokens(first, last, *by_token, p, phi, theta, n_wt)
        span = slice(n_wd.indptr[first], n_wd.indptr[last])
        log_p = np.log(np.maximum(p[span], kernel.TINY, out=p[span]), out=p[span])
        return float(np.einsum("i,i", n_wd.data[span], log_p))

    for _ in track(range(passes), f"Training {topic_count} topics", unit="passes"):
        _infer(n_dw, phi, start, theta, *_theta_terms(regularizers, state))
        log_likelihoods.append(sum(over_rows(count_tokens, n_wd.indptr)))
        for r_wt in [r.phi_term(state) for r in regularizers]:
            if r_wt is not None:
                state.n_wt[:] += r_wt
        for rows in modalities:
            kernel.normalize_topics(*rows.indices(len(phi))[:2], n_wt, phi)
    theta = theta[:, :topic_count]
    perplexities = np.exp(-np.array(log_likelihoods) / n).tolist()
    return Fit(state.phi, theta, n_dw.sum(axis=1) @ theta, perplexities)


def infer(n_dw: Rows, phi: Floats) -> Floats:
    """The θ (D, T) of documents under a fixed Φ (W, T); zero for one with no known token."""
    topic_count = phi.shape[1]
    start = _padded(_uniform(n_dw, topic_count))
    theta, gain = _padded(start), np.ones(topic_count, np.float32)
    _infer(n_dw, _padded(phi), start, theta, gain, np.zeros_like(gain))
    return theta[:, :topic_count]


def _infer(
    n_dw: Rows, phi: Floats, start: Floats, theta: Floats, gain: Floats, shift: Floats
) -> None:
    gain, shift = _padded(np.stack([gain, shift]))
    counts = _parts(n_dw)

    def work(first: int, last: int) -> None:
        theta[first:last] = start[first:last]
        kernel.infer_theta(first, last, *counts, phi, theta, gain, shift, STEPS)

    over_rows(work, n_dw.indptr)


def _theta_terms(regularizers: Sequence[Regularizer], state: State) -> tuple[Floats, Floats]:
    gain = np.ones(state.phi.shape[1], np.float32)
    shift = np.zeros_like(gain)
    for regularizer in regularizers:
        if term := regularizer.theta_term(state):
            gain += term.factor
            shift += term.constant
    return gain, shift


def _parts(matrix: Rows) -> tuple[Integers, Integers, Floats]:
    """The matrix in the one set of types that the kernel is compiled for."""
    return matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32, copy=False), matrix.data


def _uniform(n_dw: Rows, topic_count: int) -> Floats:
    return np.full((n_dw.shape[0], topic_count), 1 / topic_count, np.float32)


def _padded(matrix: Floats) -> Floats:
    """A copy for the kernel: each row is whole vectors long and starts on a cache line."""
    rows, width = len(matrix), -(-matrix.shape[1] // LANES) * LANES
    memory = np.zeros(rows * width + LANES, np.float32)
    offset = -memory.ctypes.data % (LANES * memory.itemsize) // memory.itemsize
    padded = memory[offset : offset + rows * width].reshape(rows, width)
    padded[:, : matrix.shape[1]] = matrix
    return padded
