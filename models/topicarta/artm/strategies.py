"""The two ways to build one hierarchy over several sources."""

from collections.abc import Sequence

import numpy as np

from topicarta.arrays import Floats, Integers, Mask, blocks
from topicarta.artm.founding import found
from topicarta.artm.growing import Grower
from topicarta.artm.model import Model
from topicarta.artm.recipe import Recipe
from topicarta.artm.sources import kindred_groups, source_groups
from topicarta.corpus.collection import Collection
from topicarta.corpus.counts import Counts
from topicarta.stacks import Stack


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
    model, memberships = found(_part(collection, stages == 0), totals[0].tolist(), recipe)
    for stage, wanted in enumerate(totals[1:], 1):
        del memberships  # They are large, and of the documents so far.
        is_in, quotas = stages <= stage, (wanted - [len(x.numbers) for x in model.layers]).tolist()
        fresh = stages[is_in] == stage
        model, memberships = Grower(_part(collection, is_in), model, fresh, recipe).grow(quotas)
    return model, memberships


def _part(collection: Collection, chosen: Mask) -> Collection:
    """These documents' counts over the whole vocabularies, so that tokens keep their ids."""
    if chosen.all():
        return collection
    modalities = {}
    for name, counts in collection.modalities.items():
        parts = (block[np.flatnonzero(chosen[rows])] for rows, block in blocks(counts.matrix))
        modalities[name] = Counts(counts.vocabulary, Stack(parts).matrix(), counts.content)
    return Collection(modalities, collection.sources[chosen])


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
