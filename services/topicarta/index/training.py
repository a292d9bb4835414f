"""Trains the kind of model that the settings ask for."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from topicarta.arrays import Floats, Integers
from topicarta.artm import Model, strategies
from topicarta.corpus.collection import Collection
from topicarta.corpus.counts import Counts
from topicarta.corpus.selection import allowed_terms, cut_terms
from topicarta.hlta import TreeModel
from topicarta.index.generation import AnyModel
from topicarta.index.settings import Settings
from topicarta.text.collocations import GREATEST_SHARE, USUAL_SIZE, select

Trained = tuple[AnyModel, list[Floats]]
"""A model, and the documents' memberships (D, T) on each of its levels."""


def kind_of(settings: Settings) -> type[AnyModel]:
    return TreeModel if settings.model == "hlta" else Model


def train(collection: Collection, topic_counts: Sequence[int], settings: Settings) -> Trained:
    if kind_of(settings) is Model:
        return strategies.train(collection, topic_counts, settings)
    from topicarta.hlta import training

    recipe = settings.tree
    if settings.topics and not recipe.top_size:
        recipe = replace(recipe, top_size=settings.topics[0])
    return training.train(collection, tree_terms(collection.words, settings), recipe, settings.seed)


def tree_terms(words: Counts, settings: Settings) -> Integers:
    """The P best terms of the rewritten text. The t-test's bigrams get their places first."""
    size, everyone = settings.vocabulary_size or USUAL_SIZE, np.ones(words.matrix.shape[0], "f4")
    allowed = allowed_terms(words, settings.stop_words)
    bigrams = allowed & words.vocabulary.is_phrase & (settings.collocations == "ttest")
    first = select(words.merged, size, bigrams)
    others = cut_terms(words, allowed, everyone, (2, GREATEST_SHARE)) & ~bigrams
    return np.append(first, select(words.merged, size - len(first), others))
