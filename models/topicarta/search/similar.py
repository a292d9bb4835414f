"""Finds the documents that are most like a given one."""

from dataclasses import dataclass

import numpy as np

from topicarta.arrays import Floats, Integers, Mask, Rows, top, with_values
from topicarta.search.postings import Postings

_TOPIC_WEIGHT = 0.3


@dataclass(frozen=True)
class Neighbours:
    rows: Integers
    likenesses: Floats


def find_neighbours(
    vector: Rows, shares: Floats, postings: Postings, memberships: Rows, eligible: Mask, count: int
) -> Neighbours:
    """Rank by the cosine of TF-IDF vectors plus the overlap of topics, Σ_t √(θ_td θ_t).

    `vector` (1, terms) and `shares` (topics) describe the text; `memberships` is (D, topics), and
    only `eligible` (D) documents are returned.
    """
    telling = vector.data > 0
    cosines = vector.data[telling] @ postings.vectors[vector.indices[telling]]
    overlaps = with_values(memberships, np.sqrt(memberships.data)) @ np.sqrt(shares)
    likenesses = (cosines + _TOPIC_WEIGHT * overlaps) * eligible
    rows = top(likenesses, count)
    return Neighbours(rows, likenesses[rows])
