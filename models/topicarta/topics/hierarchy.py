"""Levels of topics, the edges between them, and each document's way down."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from topicarta.arrays import Floats, Integers, Mask, slabs

UNPLACED = -1
ROOT: Integers = np.zeros(1, np.intp)
"""The only topic above the top level."""


@dataclass(frozen=True)
class Level:
    words: Floats
    """(W, T): each topic's distribution over the hierarchy's `terms`."""
    edges: Mask
    """(A, T): which of the topics above are a topic's parents. The top has one root above it."""
    memberships: Floats
    """(D, T): how much each document belongs to each topic, from 0 to 1. They need not sum to 1."""


@dataclass(frozen=True)
class Hierarchy:
    """Topics are numbered from 0 within each level."""

    terms: Integers
    """The terms that the model knows, as ids in the collection's vocabulary."""
    levels: tuple[Level, ...]
    paths: Integers
    """(D, levels): each document's main topic on each level, or UNPLACED throughout."""

    @classmethod
    def routed(cls, terms: Integers, levels: Sequence[Level]) -> "Hierarchy":
        paths = best_paths([lv.memberships for lv in levels], [lv.edges for lv in levels])
        return cls(terms, tuple(levels), paths)

    def traffic(self) -> list[Integers]:
        """(A, T) for each level: how many documents pass along each edge."""
        paths = self.paths[self.paths[:, 0] != UNPLACED]
        counts: list[Integers] = [np.zeros(level.edges.shape, np.intp) for level in self.levels]
        parents = np.zeros(len(paths), np.intp)
        for level_counts, children in zip(counts, paths.T, strict=True):
            np.add.at(level_counts, (parents, children), 1)
            parents = children
        return counts

    def with_edges(self, edges: Sequence[Mask]) -> "Hierarchy":
        levels = [replace(lv, edges=links) for lv, links in zip(self.levels, edges, strict=True)]
        return self.routed(self.terms, levels)

    def without_edges(self, cuts: Sequence[Mask]) -> "Hierarchy":
        """Cut edges (A, T) on each level, and reroute the documents that passed along them.

        A topic that would lose all its documents keeps the edges by which they came.
        """
        edges = [level.edges & ~cut for level, cut in zip(self.levels, cuts, strict=True)]
        while True:
            pruned = self.with_edges(edges)
            is_stranded = np.zeros(len(self.paths), np.bool_)
            for before, after in zip(self.paths.T, pruned.paths.T, strict=True):
                is_stranded |= ~np.isin(before, after) | (after == UNPLACED)
            needed = replace(self, paths=self.paths[is_stranded]).traffic()
            restored = [links | (n > 0) for links, n in zip(edges, needed, strict=True)]
            if all(map(np.array_equal, edges, restored)):
                return pruned
            edges = restored

    def select(self, topics: Sequence[Integers]) -> "Hierarchy":
        """Keep the given topics of each level, in the given order: all that are on a path."""
        levels, paths = [], np.empty_like(self.paths)
        for depth, (level, own) in enumerate(zip(self.levels, topics, strict=True)):
            edges = level.edges[np.ix_(topics[depth - 1] if depth else ROOT, own)]
            levels.append(Level(level.words[:, own], edges, level.memberships[:, own]))
            numbers = np.full(level.edges.shape[1] + 1, UNPLACED)
            numbers[own] = np.arange(len(own))
            paths[:, depth] = numbers[self.paths[:, depth]]
        return Hierarchy(self.terms, tuple(levels), paths)


def best_paths(memberships: Sequence[Floats], edges: Sequence[Mask]) -> Integers:
    """For each document, the chain of edges along which its memberships add up to the most.

    Choosing level by level would give chains that the map does not have.
    """
    return np.vstack([_best_paths(slab, edges) for slab in slabs(memberships)])


def _best_paths(memberships: Sequence[Floats], edges: Sequence[Mask]) -> Integers:
    totals = [memberships[0]]
    for weights, links in zip(memberships[1:], edges[1:], strict=True):
        above = totals[-1]
        best_above = [above[:, parents].max(axis=1, initial=-np.inf) for parents in links.T]
        totals.append(weights + np.column_stack(best_above))
    path = [totals[-1].argmax(axis=1)]
    for above, links in zip(totals[-2::-1], edges[:0:-1], strict=True):
        path.append(np.where(links.T[path[-1]], above, -np.inf).argmax(axis=1))
    is_placed = totals[-1].max(axis=1, keepdims=True) > 0
    return np.where(is_placed, np.column_stack(path[::-1]), UNPLACED).astype(np.int32)
