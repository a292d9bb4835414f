"""Chooses the edges to keep between two levels."""

import numpy as np

from topicarta.arrays import Floats, Mask
from topicarta.quality.ranking import descending, inverse_dp_in_order


def best_edges(edges: Mask, strengths: Floats, scores: Floats, keep: float | None = None) -> Mask:
    """The `edges` that are needed, and the k best of the spare ones. All arrays are (A, T).

    Each child's and each parent's best edge is needed, and so is an edge without a score. k is
    the share `keep` of the spare edges, or else the last peak of their inverse DP. The needed ones
    stay off that curve: they beat a spare one on both counts, so it would only ever rise.
    """
    ranked = np.where(edges & np.isfinite(scores), scores, -np.inf)
    is_best = (ranked == ranked.max(axis=0)) | (ranked == ranked.max(axis=1, keepdims=True))
    kept: Mask = edges & (is_best | np.isinf(ranked))
    spare = np.flatnonzero(edges & ~kept)
    spare = spare[descending(ranked.flat[spare])]
    if keep is not None:
        kept.flat[spare[: round(keep * len(spare))]] = True
    elif len(spare):
        curve = inverse_dp_in_order(strengths.flat[spare], scores.flat[spare])
        kept.flat[spare[: len(spare) - curve[::-1].argmax()]] = True
    return kept
