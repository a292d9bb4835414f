"""Treats sources fairly: each with its own background, and none drowned by another."""

import numpy as np
from numpy.typing import NDArray

from topicarta.arrays import Floats, Integers, top

_SMALLEST_GROUP = 100
_MOST_GROUPS = 12
_HEAVIEST_DOCUMENT = 10


def source_groups(sources: NDArray[np.object_]) -> Integers:
    """Number each document by its source. Small sources count as one, which comes last."""
    numbers: dict[str, int] = {}
    own = np.array([numbers.setdefault(name, len(numbers)) for name in sources])
    sizes = np.bincount(own).astype(np.float32)
    large = top(sizes * (sizes >= _SMALLEST_GROUP), _MOST_GROUPS)
    return np.unique(np.where(np.isin(own, large), own, len(sizes)), return_inverse=True)[1]


def background_groups(sources: NDArray[np.object_]) -> Integers:
    """The background topic that is open to each document, or −1.

    A handful of documents gets none: it would soak up their very subjects.
    """
    groups = source_groups(sources)
    return np.where(np.bincount(groups)[groups] >= _SMALLEST_GROUP, groups, -1)


def balanced_weights(sources: NDArray[np.object_]) -> Floats:
    """Weigh documents so that sources count alike, but ten cannot outweigh a collection.

    The mean weight is 1.
    """
    groups = source_groups(sources)
    sizes = np.bincount(groups)
    weights = np.minimum(sizes.max() / sizes, _HEAVIEST_DOCUMENT)[groups]
    balanced: Floats = (weights / weights.mean()).astype(np.float32)
    return balanced
