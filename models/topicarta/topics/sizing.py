"""Decides how many topics a collection gets."""

import math
from collections.abc import Sequence

import numpy as np

from topicarta.arrays import Integers

SMALLEST_TOPIC = 3
"""Documents that a topic needs, on average, to be worth a cell."""

_MOST_AT_THE_TOP = 20
_USUAL_SMALLEST_SUBTOPIC = 20


def plan_levels(document_count: int, wanted: Sequence[int] | None) -> list[int]:
    """Topics on each level: those wanted, as far as the documents can fill them."""
    most = max(document_count // SMALLEST_TOPIC, 1)
    return sorted({min(count, most) for count in wanted or _usual_levels(document_count)})


def usual_top(document_count: int) -> int:
    """No more top topics than can be taken in at a glance."""
    return min(round(1.5 * math.cbrt(document_count)), _MOST_AT_THE_TOP)


def _usual_levels(document_count: int) -> list[int]:
    top = usual_top(document_count)
    below = min(document_count // _USUAL_SMALLEST_SUBTOPIC, int(top * math.log10(document_count)))
    return [top, below] if below >= 2 * top else [top]


def share_out(child_count: int, parent_sizes: Integers) -> Integers:
    """Give larger parents more children; but first two to each, as an only child says nothing."""
    shares = np.ones(len(parent_sizes), np.intp)
    for _ in range(child_count - len(shares)):
        claims = parent_sizes / (shares + 0.5) + (shares == 1) * parent_sizes.sum()
        claims[parent_sizes < 2 * (shares + 1)] = 0
        if not claims.any():
            break
        shares[claims.argmax()] += 1
    return shares
