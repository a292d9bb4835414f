"""Treats sources fairly: each with its own background, and none drowned by another."""

import numpy as np
from numpy.typing import NDArray

from topicarta.arrays import Floats, Integers, blocks, members, top
from topicarta.artm.features import strong_idf
from topicarta.artm.problem import NO_BACKGROUND
from topicarta.corpus.collection import Collection
from topicarta.corpus.weights import tf_idf

_SMALLEST_GROUP = 100
_MOST_GROUPS = 12
_HEAVIEST_DOCUMENT = 10
_ALIKE = 0.85


def source_groups(sources: NDArray[np.object_]) -> Integers:
    """Number each document by its source. Small sources count as one, which comes last."""
    numbers: dict[str, int] = {}
    own = np.array([numbers.setdefault(name, len(numbers)) for name in sources])
    sizes = np.bincount(own).astype(np.float32)
    large = top(sizes * (sizes >= _SMALLEST_GROUP), _MOST_GROUPS)
    return np.unique(np.where(np.isin(own, large), own, len(sizes)), return_inverse=True)[1]


def kindred_groups(collection: Collection) -> Integers:
    """As `source_groups`, but sources on the same subjects, such as a paper's years, are one.

    They are alike by the cosine of their mean TF-IDF vectors, less each document's product with
    itself, which would make small sources seem different.
    """
    groups, words = source_groups(collection.sources), collection.words
    if not groups.any():
        return groups
    weights = strong_idf(words.document_frequencies, len(collection)) * words.content
    sizes, has_words = np.bincount(groups), np.empty(len(groups), np.bool_)
    sums = np.zeros((len(sizes), len(weights)), np.float32)
    for rows, block in blocks(words.merged):
        vectors = tf_idf(block, weights)
        sums += (members(groups[rows], len(sizes)) @ vectors).toarray()
        has_words[rows] = vectors @ np.ones_like(weights) > 0
    products = sums @ sums.T
    own = products.diagonal() - np.bincount(groups, has_words)
    lengths = np.sqrt(own.clip(1e-9) * sizes / (sizes - 1).clip(1))
    leaders = np.arange(len(sizes))
    for group, is_alike in enumerate(products >= _ALIKE * np.outer(lengths, lengths)):
        leaders[group] = leaders[np.append(is_alike[:group], True).argmax()]
    return np.unique(leaders, return_inverse=True)[1][groups]


def background_groups(sources: NDArray[np.object_]) -> Integers:
    """The background topic that is open to each document, or NO_BACKGROUND.

    A handful of documents gets none: it would soak up their very subjects.
    """
    groups = source_groups(sources)
    return np.where(np.bincount(groups)[groups] >= _SMALLEST_GROUP, groups, NO_BACKGROUND)


def balanced_weights(sources: NDArray[np.object_]) -> Floats:
    """Weigh documents so that sources count alike, but ten cannot outweigh a collection.

    The mean weight is 1.
    """
    groups = source_groups(sources)
    sizes = np.bincount(groups)
    weights = np.minimum(sizes.max() / sizes, _HEAVIEST_DOCUMENT)[groups]
    balanced: Floats = (weights / weights.mean()).astype(np.float32)
    return balanced
