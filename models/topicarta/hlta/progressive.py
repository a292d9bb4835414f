"""Progressive EM: fits a few tables at a time, on three or four columns.

The data are then 8 or 16 pattern counts, so a step costs the same however many documents there
are, and the model is small enough to sum over all its states.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numba import njit

from topicarta.arrays import Floats, Integers
from topicarta.hlta.bitsets import Columns

_MOST_STEPS = 50
LEAST_GAIN = 0.01
"""EM stops when a step adds no more than this to the log-likelihood of all documents."""

_kernel = njit(cache=True, nogil=True, error_model="numpy")


@dataclass(frozen=True)
class Fitter:
    columns: Columns
    starts: int
    random: np.random.Generator

    def fit(
        self, observed: list[int], parents: Sequence[int], frozen: Sequence[Floats | None]
    ) -> Floats:
        """The tables of a model whose nodes are the observed columns and then the latents.

        The last node is the root, and is left out of `parents`. Tables that are None are fitted.
        """
        tables = 1 - self.random.random((self.starts, len(frozen), 2, 2))
        tables /= tables.sum(axis=-1, keepdims=True)
        for node, table in enumerate(frozen):
            if table is not None:
                tables[:, node] = table
        free = np.array([node for node, table in enumerate(frozen) if table is None])
        # A root's parent is a node beyond the last, which is always in state 0.
        links = np.array([*parents, len(frozen)])
        counts = self.columns.pattern_counts(observed)
        best = _race(counts, links, free, tables)
        best[-1, 1] = best[-1, 0]
        return best


def _race(counts: Floats, parents: Integers, free: Integers, starts: Floats) -> Floats:
    """Keep the better half of the starts after rounds of 1, 2, 4... steps; finish the last."""
    _climb(counts, parents, free, starts, 1, -np.inf)
    used = steps = 1
    while len(starts) > 1:
        steps = min(steps, _MOST_STEPS - used)
        likelihoods = _climb(counts, parents, free, starts, steps, -np.inf)
        starts = starts[np.argsort(-likelihoods, kind="stable")[: len(starts) // 2]]
        used, steps = used + steps, 2 * steps
    _climb(counts, parents, free, starts, _MOST_STEPS - used, LEAST_GAIN)
    winner: Floats = starts[0]
    return winner


@_kernel
def _climb(
    counts: Floats, parents: Integers, free: Integers, starts: Floats, steps: int, least_gain: float
) -> Floats:
    """Take EM steps from each start, in place, and return the log-likelihoods reached."""
    likelihoods = np.empty(len(starts))
    joint, n = np.empty(1 << len(parents)), np.empty((2, 2))
    for start in range(len(starts)):
        tables = starts[start]
        likelihood = _expect(counts, parents, tables, joint)
        for _ in range(steps):
            for node in free:
                n[:] = 1
                for state in range(len(joint)):
                    n[state >> parents[node] & 1, state >> node & 1] += joint[state]
                for j in range(2):
                    for k in range(2):
                        tables[node, j, k] = n[j, k] / (n[j, 0] + n[j, 1])
            before, likelihood = likelihood, _expect(counts, parents, tables, joint)
            if likelihood - before <= least_gain:
                break
        likelihoods[start] = likelihood
    return likelihoods


@_kernel
def _expect(counts: Floats, parents: Integers, tables: Floats, joint: Floats) -> float:
    """Share each pattern's count among the states that show it; bit i of a state is node i."""
    likelihood = 0.0
    for pattern in range(len(counts)):
        total = 0.0
        for state in range(pattern, len(joint), len(counts)):
            p = 1.0
            for node in range(len(parents)):
                p *= tables[node, state >> parents[node] & 1, state >> node & 1]
            joint[state], total = p, total + p
        for state in range(pattern, len(joint), len(counts)):
            joint[state] *= counts[pattern] / total
        likelihood += counts[pattern] * np.log(total)
    return likelihood
