"""PEM-HLTA: learns a tree from a binary matrix, a level at a time."""

import numpy as np
from scipy import sparse

from topicarta.arrays import Rows
from topicarta.hlta.bitsets import Columns
from topicarta.hlta.bridging import bridge
from topicarta.hlta.em import refit
from topicarta.hlta.inference import posteriors
from topicarta.hlta.islands import find_islands, side_by_side
from topicarta.hlta.progressive import Fitter
from topicarta.hlta.recipe import TreeRecipe
from topicarta.hlta.tree import Tree
from topicarta.hlta.words import oriented
from topicarta.progress import track


def learn(x: Rows, recipe: TreeRecipe, seed: int) -> Tree:
    """The stored entries of `x` (documents, words) mark the words that each document has."""
    random = np.random.default_rng(seed)
    sample = x[np.sort(random.permutation(x.shape[0])[: recipe.sample_size])]
    tree = _build(sample, recipe.top_for(x.shape[0]), recipe, random)
    return oriented(refit(tree, x, recipe, random))


def _build(x: Rows, top_size: int, recipe: TreeRecipe, random: np.random.Generator) -> Tree:
    """Each level is a flat model of the likelier states of the latents below it."""
    tree: Tree | None = None
    data = x
    while True:
        fitter = Fitter(Columns.of(data), recipe.starts, random)
        islands = list(track(find_islands(fitter, recipe), "Finding topics", unit="topics"))
        flat, is_top = side_by_side(islands), len(islands) <= top_size
        if is_top or recipe.bridging == "all":
            flat = bridge(flat, islands, data, fitter)
        tree = tree.under(flat) if tree else flat
        if is_top:
            return tree
        judge, evidence = (tree, x) if recipe.bridging == "all" else (flat, data)
        data = sparse.csr_array(posteriors(judge, evidence, judge.top).round())
