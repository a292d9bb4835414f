"""Turns Ψ into the edges of a hierarchy."""

from collections.abc import Sequence

import numpy as np

from topicarta.arrays import Floats, Integers, Mask
from topicarta.errors import InputError
from topicarta.topics import Hierarchy, Level

EDGE_THRESHOLD = 0.005
_SMALLEST_BRANCH = 0.1
"""The share of a subtopic's documents that a second parent must bring to keep its edge."""


def normalized_psi(psi: Floats) -> Floats:
    """Stretch each parent's column of Ψ (T, A) to run from 0 to 1, so one threshold fits all."""
    lowest, spread = psi.min(axis=0), np.ptp(psi, axis=0)
    return np.where(spread > 0, (psi - lowest) / np.where(spread > 0, spread, 1), 1)


def draw_edges(
    terms: Integers, phis: Sequence[Floats], psis: Sequence[Floats], memberships: Sequence[Floats]
) -> tuple[Hierarchy, list[Integers]]:
    """The hierarchy of the topics that documents are routed to, and which those are."""
    levels, above = [], np.ones((len(memberships[0]), 1), np.float32)
    for words, psi, theta in zip(phis, psis, memberships, strict=True):
        levels.append(Level(words, _likely_edges(psi, above.T @ theta), theta))
        above = theta
    hierarchy = Hierarchy.routed(terms, levels)
    hierarchy = hierarchy.with_edges([_busy_edges(n) for n in hierarchy.traffic()])
    kept: list[Integers] = [np.flatnonzero(n.any(axis=0)) for n in hierarchy.traffic()]
    if not len(kept[0]):
        raise InputError("no topic is left with any document; weaken the regularizers")
    hierarchy = hierarchy.with_edges([n > 0 for n in hierarchy.traffic()])
    return hierarchy.select(kept), kept


def _likely_edges(psi: Floats, shared: Floats) -> Mask:
    """(A, T): where normalised Ψ passes the threshold, or a child shares the most documents."""
    edges: Mask = normalized_psi(psi).T >= EDGE_THRESHOLD
    edges[shared.argmax(axis=0), np.arange(len(psi))] = True
    return edges


def _busy_edges(traffic: Integers) -> Mask:
    least = np.minimum(_SMALLEST_BRANCH * traffic.sum(axis=0), traffic.max(axis=0))
    busy: Mask = (traffic >= least) & (traffic > 0)
    return busy
