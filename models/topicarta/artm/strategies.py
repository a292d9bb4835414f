"""The two ways to build one hierarchy over several sources."""

from collections.abc import Sequence

import numpy as np

from topicarta.arrays import Floats, Integers
from topicarta.artm.founding import found
from topicarta.artm.growing import Grower
from topicarta.artm.model import Model
from topicarta.artm.recipe import Recipe
from topicarta.artm.sources import kindred_groups, source_groups
from topicarta.corpus.collection import Collection


def train(
    collection: Collection, topic_counts: Sequence[int], recipe: Recipe
) -> tuple[Model, list[Floats]]:
    """A model with `topic_counts` on its levels, and the documents' memberships (D, T) on each.

    The heterogeneous strategy founds the map on the first source, and grows it by each of the rest.
    """
    stages = _stages(collection, recipe)
    if not stages.any():
        return found(collection, topic_counts, recipe)
    totals = _running_totals(topic_counts, np.bincount(stages), recipe)
    known = collection.take(np.flatnonzero(stages == 0))
    model, memberships = found(known, totals[0].tolist(), recipe)
    for stage, wanted in enumerate(totals[1:], 1):
        rows = np.flatnonzero(stages <= stage)
        grown = collection.take(rows)
        grower = Grower(grown, model.translate(known, grown), stages[rows] == stage, recipe)
        quotas = [
            int(total) - len(x.numbers) for total, x in zip(wanted, model.layers, strict=True)
        ]
        model, memberships = grower.grow(quotas=quotas)
        known = grown
    return model.translate(known, collection), memberships


def _stages(collection: Collection, recipe: Recipe) -> Integers:
    """When each document comes in. A second source of one kind has no topics to open."""
    if recipe.strategy == "concat":
        return np.zeros(len(collection), np.intp)
    if recipe.growth.new_topics:
        return kindred_groups(collection)
    return source_groups(collection.sources)


def _running_totals(topic_counts: Sequence[int], sizes: Integers, recipe: Recipe) -> Integers:
    """(sources, levels): the topics there should be once each source is in.

    A source's share goes with the square root of its size, so a small one is not drowned.
    """
    shares = np.sqrt(sizes).cumsum() if recipe.growth.new_topics else np.ones(len(sizes))
    totals = np.outer(shares / shares[-1], topic_counts).round().astype(np.intp)
    return totals.clip(max(len(recipe.seed_words), 1))
