"""The native engine: EM for additively regularized topic models, on our own kernel."""

import numpy as np

from topicarta.arrays import Floats, Integers, Rows, scale_rows
from topicarta.artm import kernel
from topicarta.artm.problem import STEPS, Fit, Pass, Problem
from topicarta.artm.scopes import Terms
from topicarta.artm.simd import LANES
from topicarta.threads import over_rows


def fit(problem: Problem) -> Fit:
    run = _Run(problem)
    passes = tuple(map(run.take_pass, problem.pass_numbers()))
    return Fit(run.phi[:, run.topics], run.theta[:, run.topics], passes)


def infer(n_dw: Rows, phi: Floats) -> Floats:
    """The θ (D, T) of documents under a fixed Φ (W, T); zero for one with no known token."""
    theta, padded = _padded(Problem(n_dw, phi, 0).first_theta()), _padded(phi)
    gain, counts = np.ones(theta.shape[1], np.float32), _parts(n_dw)

    def take_steps(first: int, last: int) -> None:
        kernel.infer_theta(first, last, *counts, padded, theta, gain, 0 * gain, STEPS)

    over_rows(take_steps, n_dw.indptr)
    return theta[:, : phi.shape[1]]


class _Run:
    """The arrays of one fit, in the form that the kernel needs."""

    def __init__(self, problem: Problem) -> None:
        self._problem, self.topics = problem, slice(problem.phi.shape[1])
        self._terms = Terms(problem)
        self._start = _padded(problem.first_theta())
        self.phi, self._n_wt = _padded(problem.phi), _padded(problem.phi)
        self.theta = _padded(self._start)
        n_dw, weights = problem.n_dw, problem.weights
        n_wd = (n_dw if weights is None else scale_rows(n_dw, weights)).T.tocsr()
        self._by_document, self._by_token = _parts(n_dw), _parts(n_wd)
        self._p_wd = np.empty_like(n_wd.data)
        self._scored = n_wd.data * (n_wd.indices < problem.document_count)
        self._n = float(self._scored.sum(dtype=np.float64))

    def take_pass(self, number: int) -> Pass:
        self._infer_theta(number)
        log_likelihood = sum(over_rows(self._count_tokens, self._by_token[0]))
        self._terms.add_to_counts(number, self.phi[:, self.topics], self._n_wt[:, self.topics])
        for rows in self._problem.modalities.values():
            kernel.normalize_topics(*rows.indices(len(self.phi))[:2], self._n_wt, self.phi)
        visible, documents = self._problem.visible_count, self._problem.document_count
        return Pass(
            perplexity=float(np.exp(-log_likelihood / self._n)),
            phi_sparsity=kernel.share_of_zeros(self.phi, visible),
            theta_sparsity=kernel.share_of_zeros(self.theta[:documents], visible),
        )

    def _infer_theta(self, number: int) -> None:
        gain = np.ones(self.theta.shape[1], np.float32)
        shift = np.zeros_like(gain)
        gain[self.topics], shift[self.topics] = self._terms.in_theta(number)
        arrays = (*self._by_document, self.phi, self.theta, gain, shift)

        def take_steps(first: int, last: int) -> None:
            self.theta[first:last] = self._start[first:last]
            kernel.infer_theta(first, last, *arrays, STEPS)

        documents = self._problem.document_count
        over_rows(take_steps, self._by_document[0][: documents + 1])
        if self._problem.parent_count:
            self.theta[documents:] = self._start[documents:]
            for _ in range(STEPS):
                kernel.infer_theta(documents, len(self.theta), *arrays, 1)
                self._terms.add_to_psi(number, self.theta[documents:, self.topics])

    def _count_tokens(self, first: int, last: int) -> float:
        """Fill these tokens' n_wt, and return their part of the log-likelihood."""
        arrays = (self._p_wd, self.phi, self.theta, self._n_wt)
        kernel.count_tokens(first, last, *self._by_token, *arrays)
        span = slice(*self._by_token[0][[first, last]])
        p = self._p_wd[span]
        log_p = np.log(np.maximum(p, kernel.TINY, out=p), out=p)
        return float(np.einsum("i,i", self._scored[span], log_p))


def _parts(matrix: Rows) -> tuple[Integers, Integers, Floats]:
    """The matrix in the one set of types that the kernel is compiled for."""
    indices, values = matrix.indices.astype(np.int32, copy=False), matrix.data
    return matrix.indptr.astype(np.int64), indices, values.astype(np.float32, copy=False)


def _padded(matrix: Floats) -> Floats:
    """A copy for the kernel: each row is whole vectors long and starts on a cache line."""
    rows, width = len(matrix), -(-matrix.shape[1] // LANES) * LANES
    memory = np.zeros(rows * width + LANES, np.float32)
    offset = -memory.ctypes.data % (LANES * memory.itemsize) // memory.itemsize
    padded = memory[offset : offset + rows * width].reshape(rows, width)
    padded[:, : matrix.shape[1]] = matrix
    return padded
