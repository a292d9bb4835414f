"""What a tree says about documents. A row of `x` marks the leaves that a document has."""

import numpy as np

from topicarta.arrays import Floats, Integers, Rows
from topicarta.hlta import passes
from topicarta.hlta.tree import Tree
from topicarta.threads import over_rows


def posteriors(tree: Tree, x: Rows, latents: Integers) -> Floats:
    """(D, latents): P(latent = 1 | the words that a document has, and those that it lacks)."""
    out = np.empty((x.shape[0], len(latents)), np.float32)
    ends, arguments = _arguments(tree, x)
    wanted = latents.astype(np.intp)
    over_rows(lambda a, b: passes.infer(ends[a : b + 1], *arguments, wanted, out[a:b]), ends)
    return out


def expectations(tree: Tree, x: Rows) -> tuple[Floats, float]:
    """The expected counts (nodes, 2, 2) of each parent's and child's states, and Σ_d ln P(d)."""
    ends, arguments = _arguments(tree, x)
    parts = over_rows(lambda a, b: passes.expect(ends[a : b + 1], *arguments), ends)
    counts, likelihoods = zip(*parts, strict=True)
    return np.sum(counts, axis=0), float(sum(likelihoods))


def _arguments(tree: Tree, x: Rows) -> tuple[Integers, tuple[Integers, Integers, Floats, int]]:
    """Always of the same types, writable even if the tree is memory-mapped, to compile once."""
    parents, tables = np.array(tree.parents, np.intp), np.array(tree.tables, order="C")
    return x.indptr.astype(np.intp), (x.indices.astype(np.intp), parents, tables, x.shape[1])
