"""Reranks the best matches of a long query by what they have in common."""

import numpy as np

from topicarta.arrays import Floats, top
from topicarta.search.postings import Postings

_CANDIDATES = 200
_LEADERS = _NEIGHBOURS = 5
_NEIGHBOURS_SAY = 0.6


def rerank(scores: Floats, postings: Postings) -> Floats:
    """Favour documents like the leaders, and then those whose nearest neighbours score well.

    The matches stay the same, and the candidates stay above the rest.
    """
    rows = top(scores, _CANDIDATES)
    if len(rows) <= 2 * _NEIGHBOURS:
        return scores
    vectors = postings.sketches[rows]
    cosines: Floats = (vectors @ vectors.T).toarray()
    own = scores[rows] / scores[rows[0]]
    likeness = cosines[:, :_LEADERS] @ own[:_LEADERS] ** 2
    own += likeness / (likeness.max() or 1)

    np.fill_diagonal(cosines, 0)
    cosines *= cosines >= np.partition(cosines, -_NEIGHBOURS, axis=1)[:, [-_NEIGHBOURS]]
    totals = cosines.sum(axis=1)
    around = np.divide(cosines @ own, totals, out=own.copy(), where=totals > 0)
    reranked = scores.copy()
    reranked[rows] = scores[rows[0]] + (1 - _NEIGHBOURS_SAY) * own + _NEIGHBOURS_SAY * around
    return reranked
