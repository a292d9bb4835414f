"""Learns a tree from a collection, and chooses what the map shows of it."""

import numpy as np

from topicarta.arrays import Floats, Integers, top
from topicarta.corpus.collection import Collection
from topicarta.errors import InputError, TooLargeError
from topicarta.hlta.learning import learn
from topicarta.hlta.leaves import Leaves
from topicarta.hlta.model import TreeModel
from topicarta.hlta.recipe import TreeRecipe
from topicarta.hlta.tree import Tree
from topicarta.topics import UNPLACED
from topicarta.topics.sizing import SMALLEST_TOPIC

MOST_TERMS = 20_000
"""The mutual information of all pairs takes 1.6 GB at this size."""

_TOP_OVERSHOOT = 1.25
_DOCUMENTS_PER_SUBTOPIC = 8
_LEAST_BRANCHING = 1.5


def train(
    collection: Collection, terms: Integers, recipe: TreeRecipe, seed: int
) -> tuple[TreeModel, list[Floats]]:
    """A model of these terms, and the documents' memberships (D, T) on each level of its map."""
    if len(terms) > MOST_TERMS:
        raise TooLargeError(
            f"HLTA models at most {MOST_TERMS:,} words; choose a smaller vocabulary"
        )
    leaves = Leaves(terms)
    x = leaves.presence(collection.matrices)
    if not x.nnz:
        raise InputError("the documents have no words to model")
    tree = learn(x, recipe, seed)
    most = min(recipe.finest_level, len(collection) // _DOCUMENTS_PER_SUBTOPIC)
    levels = _levels(tree, _top_level(tree, recipe.top_for(len(collection))), most)
    model = TreeModel(leaves, tree, levels)
    model = model.select(_worth_a_cell(model.route(model.infer(collection.matrices))))
    return model, model.infer(collection.matrices)


def _top_level(tree: Tree, wanted: int) -> Integers:
    """The tree's top may be far smaller than wanted: open up the topics with the most words."""
    topics = tree.top.tolist()
    widths = tree.covers(tree.top, tree.level(0)).sum(axis=1)
    for topic in tree.top[np.argsort(-widths, kind="stable")].tolist() if tree.height > 1 else ():
        opened = [other for other in topics if other != topic] + tree.children(topic).tolist()
        has_room = len(topics) < wanted and len(opened) <= _TOP_OVERSHOOT * wanted
        if has_room or 2 * len(topics) < wanted:
            topics = opened
    return np.array(topics)


def _levels(tree: Tree, first: Integers, most: int) -> tuple[Integers, ...]:
    """Go down from the top, while all children are latents and there are at most `most`."""
    levels = [first]
    while tree.heights[levels[-1]].min() > 1:
        children = np.concatenate([tree.children(topic) for topic in levels[-1].tolist()])
        if len(children) > most:
            break
        levels.append(children)
    return tuple(levels)


def _worth_a_cell(paths: Integers) -> list[Integers]:
    """The topics of each level, less the stubs, whose few documents go to their next best topics.

    A parent's two largest children always stay, since an only child says nothing; and a level on
    which most topics would be only children is left out, with those below it.
    """
    paths = paths[paths[:, 0] != UNPLACED]
    kept: list[Integers] = []
    parents = np.zeros(len(paths), np.intp)
    for depth in range(paths.shape[1]):
        topics, first, sizes = np.unique(paths[:, depth], return_index=True, return_counts=True)
        is_kept = sizes >= min(SMALLEST_TOPIC, np.median(sizes))
        for parent in np.unique(parents):
            is_kept[top(sizes * (parents[first] == parent), 2)] = True
        if kept and is_kept.sum() < _LEAST_BRANCHING * len(kept[-1]):
            break
        kept.append(topics[is_kept])
        paths = paths[np.isin(paths[:, depth], kept[-1])]
        parents = paths[:, depth]
    return kept
