"""Links the latents of a level into a Chow-Liu tree."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse.csgraph import breadth_first_order, minimum_spanning_tree

from topicarta.arrays import Floats, Rows
from topicarta.hlta.inference import posteriors
from topicarta.hlta.islands import Island
from topicarta.hlta.progressive import Fitter
from topicarta.hlta.tree import Tree
from topicarta.hlta.words import mutual_information


def bridge(flat: Tree, islands: Sequence[Island], x: Rows, fitter: Fitter) -> Tree:
    """Join the roots of `flat`, which are the latents of `islands`, by a maximum spanning tree."""
    latents = flat.top
    information = _information(posteriors(flat, x, latents).astype(np.float64))
    # MI is under 1, so no cost is zero, which would mean no edge.
    spanning = minimum_spanning_tree(np.triu(1 - information, 1))
    root = int(np.argmax([len(island.tables) >= 3 for island in islands]))
    order, above = breadth_first_order(spanning, root, directed=False)
    parents, tables = flat.parents.copy(), flat.tables.copy()
    for child in order[1:]:
        parent = above[child]
        seeds = islands[parent].seeds + islands[child].seeds
        frozen = [*flat.tables[seeds], None, flat.tables[latents[parent]]]
        parents[latents[child]] = latents[parent]
        tables[latents[child]] = fitter.fit(seeds, [5, 5, 4, 4, 5], frozen)[4]
    return Tree(flat.sizes, parents, tables)


def _information(q: Floats) -> Floats:
    """MI between latents, from their posteriors: (D, T) -> (T, T)."""
    shares = q.mean(axis=0)
    return mutual_information(shares[:, None], shares, q.T @ q / len(q))
