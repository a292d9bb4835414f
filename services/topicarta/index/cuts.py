"""Keeps pruned edges off the map, from one generation to the next."""

import logging
from collections.abc import Sequence

import numpy as np

from topicarta.corpus.report import counted
from topicarta.index.generation import Edge
from topicarta.index.succession import Forebears
from topicarta.topics import Hierarchy

logger = logging.getLogger(__name__)


def apply_cuts(
    hierarchy: Hierarchy, cuts: Sequence[Edge], ids: list[list[int]], forebears: Forebears
) -> tuple[Hierarchy, tuple[Edge, ...]]:
    """The hierarchy without these edges, and the cuts that hold.

    A cut lapses when one of its topics has gone or drifted, or would be left empty.
    """
    if not cuts:
        return hierarchy, ()
    steady = {
        ids[depth][place]: (depth, place)
        for depth, known in enumerate(forebears)
        for place, forebear in known.items()
        if not forebear.has_drifted
    }
    cells = {(a, t): (*steady[t], steady[a][1]) for a, t in cuts if a in steady and t in steady}
    if lapsed := len(cuts) - len(cells):
        logger.warning("Topics changed, so pruning lapsed for %s.", counted(lapsed, "edge"))
    masks = [np.zeros_like(level.edges) for level in hierarchy.levels]
    for depth, child, parent in cells.values():
        masks[depth][parent, child] = True
    pruned = hierarchy.without_edges(masks)
    held = (edge for edge, (depth, t, a) in cells.items() if not pruned.levels[depth].edges[a, t])
    return pruned, tuple(held)
