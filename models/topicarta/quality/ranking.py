"""Whether the pairs that a model links most strongly are the ones that a measure likes.

`strengths` (normalised Ψ) and `scores` (an edge measure) have one shape, a value for each pair.
Pairs without a score are left out, and the earlier of two equals ranks first. The curves at k
have a value for each k from 1 to `depth`, or to the number of pairs. Higher is always better.
"""

from collections.abc import Sequence

import numpy as np

from topicarta.arrays import Floats, Integers
from topicarta.errors import InputError


def average_quality(strengths: Floats, scores: Floats, thresholds: Sequence[float]) -> Floats:
    """For each threshold, the mean score of the pairs that are stronger; NaN if there are none."""
    strengths, scores = _response(strengths, scores)
    counts = np.searchsorted(-strengths, -np.asarray(thresholds))
    means: Floats = np.r_[np.nan, scores.cumsum() / np.arange(1, len(scores) + 1)][counts]
    return means


def average_precision(strengths: Floats, scores: Floats, depth: int) -> Floats:
    """AP@k of the k strongest pairs, of which those among the k best scored are relevant."""
    _, scores = _response(strengths, scores)
    places = np.argsort(descending(scores))[:depth]
    curve = np.empty(len(places))
    for k in range(1, len(places) + 1):
        hits = np.flatnonzero(places[:k] < k) + 1
        curve[k - 1] = np.sum(np.arange(1, len(hits) + 1) / hits) / k
    return curve


def ndcg(strengths: Floats, scores: Floats, depth: int) -> Floats:
    """NDCG@k of the strongest pairs. A pair's gain is its score less the lowest score."""
    _, scores = _response(strengths, scores)
    gains = scores - scores.min(initial=np.inf)
    discounts = np.log2(np.arange(len(gains)) + 2)
    found, ideal = (np.cumsum(x / discounts)[:depth] for x in (gains, np.sort(gains)[::-1]))
    curve: Floats = np.divide(found, ideal, out=np.ones_like(found), where=ideal > 0)
    return curve


def inverse_dp(strengths: Floats, scores: Floats, depth: int) -> Floats:
    """1 / the share of defective pairs among the k strongest edges; chance gives about 2.

    Two edges are defective if the stronger has the lower score. A tie counts half, since every
    parent's strongest edge is 1. The share is smoothed to (defective + 1) / (k(k − 1)/2 + 2).
    """
    strengths, scores = _response(strengths, scores)
    return inverse_dp_in_order(strengths[:depth], scores[:depth])


def inverse_dp_in_order(strengths: Floats, scores: Floats) -> Floats:
    """Inverse DP of the first k edges, in whatever order they are given."""
    defects = [
        (k - np.sign(strengths[:k] - strengths[k]) @ np.sign(scores[:k] - scores[k])) / 2
        for k in range(len(scores))
    ]
    curve: Floats = (np.arange(len(scores)).cumsum() + 2) / (np.cumsum(defects) + 1)
    return curve


def descending(values: Floats) -> Integers:
    return np.argsort(-values, kind="stable")


def _response(strengths: Floats, scores: Floats) -> tuple[Floats, Floats]:
    """Both for the pairs that have a score, strongest first."""
    strengths, scores = np.asarray(strengths, np.float64), np.asarray(scores, np.float64)
    if strengths.shape != scores.shape:
        raise InputError(
            f"the strengths are {strengths.shape} and the scores {scores.shape}; transpose Ψ?"
        )
    is_scored = np.isfinite(scores)
    order = descending(strengths[is_scored])
    return strengths[is_scored][order], scores[is_scored][order]
