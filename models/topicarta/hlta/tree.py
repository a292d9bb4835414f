"""A tree of binary variables: words at the leaves, and levels of latents above them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from topicarta.arrays import Floats, Integers, Mask

NO_PARENT = -1


@dataclass(frozen=True)
class Tree:
    """Nodes are numbered level by level, words first.

    A node's parent is on the next level. On the top level it is a neighbour instead, which is no
    broader a topic; until that level is bridged, each of its nodes is a root.
    """

    sizes: Integers
    """How many nodes each level has."""
    parents: Integers
    tables: Floats
    """(nodes, 2, 2): P(node = k | parent = j) at [j, k]. Both rows of a root are its marginal."""

    @property
    def height(self) -> int:
        return len(self.sizes) - 1

    def level(self, height: int) -> Integers:
        return np.flatnonzero(self.heights == height)

    @property
    def top(self) -> Integers:
        return self.level(self.height)

    @cached_property
    def heights(self) -> Integers:
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    def children(self, node: int) -> Integers:
        return np.flatnonzero((self.parents == node) & (self.heights < self.heights[node]))

    def covers(self, above: Integers, below: Integers) -> Mask:
        """(above, below): whether one node is the other, or over it through descending levels."""
        covered: Mask = above[:, None] == below
        for _ in range(self.height):
            below = np.where(self.heights[below] < self.height, self.parents[below], below)
            covered |= above[:, None] == below
        return covered

    @cached_property
    def generations(self) -> list[Integers]:
        """The roots, their children, their grandchildren and so on."""
        generations: list[Integers] = [np.flatnonzero(self.parents == NO_PARENT)]
        while len(children := np.flatnonzero(np.isin(self.parents, generations[-1]))):
            generations.append(children)
        return generations

    @cached_property
    def marginals(self) -> Floats:
        """P(node = 1), which for a latent is its topic's share of the documents."""
        marginals = np.zeros(len(self.parents))
        for nodes in self.generations:
            off, on = self.tables[nodes, :, 1].T
            marginals[nodes] = off + (on - off) * marginals[self.parents[nodes]]
        return marginals

    def flipped(self, nodes: Integers) -> "Tree":
        """The same distribution of words, with the two states of these latents swapped."""
        tables, children = self.tables.copy(), np.isin(self.parents, nodes)
        tables[nodes] = tables[nodes, :, ::-1]
        tables[children] = tables[children, ::-1]
        return replace(self, tables=tables)

    def under(self, flat: "Tree") -> "Tree":
        """Stack on this tree a flat one, whose leaves are this one's top level."""
        kept = self.top[0]
        parents = np.where(flat.parents == NO_PARENT, NO_PARENT, flat.parents + kept)
        return Tree(
            np.append(self.sizes, flat.sizes[1]),
            np.concatenate([self.parents[:kept], parents]),
            np.concatenate([self.tables[:kept], flat.tables]),
        )


def table(off: float, on: float) -> Floats:
    """From P(node = 1) in each state of the parent."""
    return np.array([[1 - off, off], [1 - on, on]])
