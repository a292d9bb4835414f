"""The native engine: EM for additively regularized topic models, on our own kernel.

The documents are cut into partitions, which an executor holds. Regularizers and the parents'
pseudo-documents stay in this process.
"""

from functools import reduce
from operator import add

import numpy as np

from topicarta.arrays import Floats, Rows, blocks
from topicarta.artm import kernel
from topicarta.artm.partitions import Partition, Step, Sums, aligned, padded, take_steps, zeros
from topicarta.artm.problem import STEPS, Fit, Pass, Problem
from topicarta.artm.scopes import Terms
from topicarta.executors import Executor, executor_at

PARTITION_SIZE = 8_000_000
"""In non-zeros. It does not depend on the executor, so neither does the result."""


def fit(problem: Problem) -> Fit:
    with executor_at(problem.scheduler) as executor:
        run = _Run(problem, executor)
        passes = tuple(map(run.take_pass, problem.pass_numbers()))
    return Fit(run.phi[:, run.topics], run.sizes[run.topics], run.psi[:, run.topics].T, passes)


def infer(n_dw: Rows, phi: Floats) -> Floats:
    """The θ (D, T) of documents under a fixed Φ (W, T); zero for one with no known token."""
    topic_count = phi.shape[1]
    theta = zeros(n_dw.shape[0], topic_count)
    theta[:, :topic_count], gain = 1 / topic_count, np.ones(theta.shape[1], np.float32)
    take_steps(n_dw, padded(phi), theta, gain, 0 * gain, STEPS)
    return theta[:, :topic_count]


class _Run:
    """One fit. Its arrays are padded for the kernel, and `topics` are their real columns."""

    def __init__(self, problem: Problem, executor: Executor) -> None:
        self._problem, self._terms = problem, Terms(problem)
        self.topics, self.phi = slice(problem.phi.shape[1]), padded(problem.phi)
        self.sizes, self.psi = np.zeros_like(self.phi[0]), zeros(0, self.phi.shape[1])
        weights, backgrounds = problem.row_weights, problem.row_backgrounds
        runs = blocks(problem.n_dw, PARTITION_SIZE)
        self._documents = executor.hold(
            Partition.of, ((n_dw, weights[rows], backgrounds[rows]) for rows, n_dw in runs)
        )
        last = slice(problem.document_count, None)
        self._parents = Partition.of((problem.n_aw, weights[last], backgrounds[last]))
        self._n = float(weights[: problem.document_count].astype(float) @ problem.n_dw.sum(axis=1))

    def take_pass(self, number: int) -> Pass:
        problem, terms = self._problem, padded(np.array(self._terms.in_theta(number)))
        step = Step(self.phi, padded(problem.starts), terms[0], terms[1], problem.visible_count)
        sums = reduce(add, self._documents.map(Partition.take_pass, step))
        n_wt, self.sizes = aligned(sums.n_wt), sums.sizes
        if problem.parent_count:
            n_wt += self._pass_over_parents(number, step).n_wt
        self._terms.add_to_counts(number, self.phi[:, self.topics], n_wt[:, self.topics])
        for rows in problem.modalities.values():
            kernel.normalize_topics(*rows.indices(len(self.phi))[:2], n_wt, self.phi)
        return Pass(
            perplexity=float(np.exp(-sums.log_likelihood / self._n)),
            phi_sparsity=kernel.share_of_zeros(self.phi, problem.visible_count),
            theta_sparsity=sums.zeros / problem.document_count,
        )

    def _pass_over_parents(self, number: int, step: Step) -> Sums:
        self.psi = self._parents.first_theta(step)
        for _ in range(STEPS):
            take_steps(self._parents.n_dw, self.phi, self.psi, step.gain, step.shift, 1)
            self._terms.add_to_psi(number, self.psi[:, self.topics])
        return self._parents.count_tokens(self.phi, self.psi, step.visible_count)
