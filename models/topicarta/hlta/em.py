"""Global EM: refits all the tables of a tree together."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice

import numpy as np

from topicarta.arrays import Floats, Rows, normalize
from topicarta.hlta.inference import expectations
from topicarta.hlta.progressive import LEAST_GAIN
from topicarta.hlta.recipe import TreeRecipe
from topicarta.hlta.tree import NO_PARENT, Tree
from topicarta.progress import track

_MOST_STEPWISE_PASSES = 10
_STEP_DECAY = 0.75
# Keeps probabilities strictly between 0 and 1 where there are no pseudo-counts.
_TRACE = 1e-9


def refit(tree: Tree, x: Rows, recipe: TreeRecipe, random: np.random.Generator) -> Tree:
    if recipe.em == "stepwise" and x.shape[0] > recipe.minibatch:
        return _stepwise(tree, x, recipe, random)
    steps, last = islice(batch_steps(tree, x), recipe.passes + 1), -np.inf
    for step in track(steps, "Fitting the tree", unit="passes", total=recipe.passes + 1):
        tree, objective = step
        if objective - last <= LEAST_GAIN:
            break
        last = objective
    return tree


def batch_steps(tree: Tree, x: Rows) -> Iterator[tuple[Tree, float]]:
    """The tree before each step, with the objective that no step lowers.

    That is the log-likelihood plus Σ ln θ, the prior that adds 1 to every count.
    """
    while True:
        counts, likelihood = expectations(tree, x)
        prior = np.log(tree.tables).sum() - np.log(tree.tables[tree.parents == NO_PARENT, 1]).sum()
        yield tree, likelihood + float(prior)
        tree = _maximized(tree, counts + 1)


def _stepwise(tree: Tree, x: Rows, recipe: TreeRecipe, random: np.random.Generator) -> Tree:
    """Keep a running mean of the minibatches' counts.

    It starts at what the tree itself expects. From zero, the first update would forget every word
    and topic that the first minibatch happens to lack.
    """
    documents = x.shape[0]
    batches = np.array_split(random.permutation(documents), -(-documents // recipe.minibatch))
    updates = min(recipe.updates, _MOST_STEPWISE_PASSES * len(batches))
    on = np.where(tree.parents == NO_PARENT, 0, tree.marginals[tree.parents])
    mean = np.column_stack([1 - on, on])[:, :, None] * tree.tables
    schedule = enumerate(islice(cycle(batches), updates))
    for update, rows in track(schedule, "Fitting the tree", unit="updates", total=updates):
        counts, _ = expectations(tree, x[rows])
        mean += (update + 2) ** -_STEP_DECAY * (counts / len(rows) - mean)
        tree = _maximized(tree, mean + _TRACE)
    return replace(tree, tables=(documents * tree.tables + 1) / (documents + 2))


def _maximized(tree: Tree, counts: Floats) -> Tree:
    tables, roots = normalize(counts, axis=2), tree.parents == NO_PARENT
    tables[roots, 1] = tables[roots, 0]
    return replace(tree, tables=tables)
