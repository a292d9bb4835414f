"""Finds the documents that are most like a given one."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice, starmap

import numpy as np

from topicarta.arrays import Floats, Integers, Mask, Rows, blocks, normalize, top, with_values
from topicarta.search.postings import Postings
from topicarta.topics.readable import distinct

_TOPIC_WEIGHT = 0.4
_SHARED = 4
_MOST_UNBOUNDED = 30_000
"""Among so few documents, ruling some out takes longer than comparing all."""
_LEADERS_PER_PLACE = 8
_ROUNDING = 1e-5
_FEW = 0.25
"""Up to this share of the documents, picking them out is quicker than reading all."""


@dataclass(frozen=True)
class Neighbours:
    rows: Integers
    likenesses: Floats


class Likeness:
    """The cosine of TF-IDF vectors plus the overlap of topics, Σ_t √(θ_td θ_t)."""

    def __init__(self, postings: Postings, memberships: Rows) -> None:
        self._postings, self._memberships = postings, memberships

    def nearest(self, vector: Rows, shares: Rows, eligible: Mask, count: int) -> Neighbours:
        """`vector` (1, terms) and `shares` (1, topics) describe a text. The ranking is exact."""
        cosines = self._postings.cosines(vector)
        own = _TOPIC_WEIGHT * np.sqrt(normalize(shares.toarray()[0], axis=0))

        def likenesses(rows: Integers | slice, memberships: Rows) -> Floats:
            overlaps = with_values(memberships, np.sqrt(memberships.data)) @ own
            return np.asarray(cosines[rows] + overlaps * self._scales[rows])

        if len(eligible) > _MOST_UNBOUNDED:
            leaders = top(cosines * eligible, _LEADERS_PER_PLACE * count)
            known = np.sort(likenesses(leaders, self._memberships[leaders]))
            if len(known) >= count:  # An overlap is at most 1, so a low cosine cannot catch up.
                eligible = eligible & (cosines >= known[-count] - _TOPIC_WEIGHT - _ROUNDING)
        rows = np.flatnonzero(eligible)
        if len(rows) < _FEW * len(eligible):
            scores = likenesses(rows, self._memberships[rows])
        else:
            scores = np.concatenate(list(starmap(likenesses, blocks(self._memberships))))[rows]
        best = top(scores, count)
        return Neighbours(rows[best], scores[best])

    @cached_property
    def _scales(self) -> Floats:
        """What each document's √θ is multiplied by, for its memberships to sum to 1."""
        totals = self._memberships @ np.ones(self._memberships.shape[1], np.float32)
        return np.asarray(1 / np.sqrt(np.where(totals > 0, totals, 1)))


def shared_words(vector: Rows, rows: Integers, postings: Postings) -> list[tuple[str, ...]]:
    """For each of these documents, the words that add the most to its cosine with `vector`."""
    products = postings.sketches[rows].multiply(vector).tocsr()
    spans = map(slice, products.indptr, products.indptr[1:])
    terms = (products.indices[span][top(products.data[span], 3 * _SHARED)] for span in spans)
    return [
        tuple(islice(distinct(map(postings.vocabulary.spelling, each)), _SHARED)) for each in terms
    ]
