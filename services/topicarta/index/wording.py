"""Each topic's likeliest terms, kept for the slider of relevance and for finding related topics."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from topicarta.arrays import Floats, Integers, normalize
from topicarta.topics import Hierarchy

_TERMS_KEPT = 100


@dataclass(frozen=True)
class Wording:
    """Arrays are (topics, terms kept), likeliest first, with topics as in `Placement.topics`."""

    terms: Integers
    probabilities: Floats
    """p(w | t)"""
    lifts: Floats
    """p(w | t) / p(w), where p(w) is over the topics of the level, weighted by their sizes."""

    @classmethod
    def of(cls, hierarchy: Hierarchy) -> "Wording":
        terms, probabilities, lifts = [], [], []
        kept = min(_TERMS_KEPT, len(hierarchy.terms))
        for level, traffic in zip(hierarchy.levels, hierarchy.traffic(), strict=True):
            phi = np.ascontiguousarray(level.words.T, np.float32)
            overall = normalize(traffic.sum(axis=0).astype(np.float32), axis=0) @ phi
            best = np.sort(np.argpartition(-phi, kept - 1, axis=1)[:, :kept], axis=1)
            order = np.argsort(-np.take_along_axis(phi, best, 1), axis=1, kind="stable")
            best = np.take_along_axis(best, order, 1)
            terms.append(hierarchy.terms[best].astype(np.int32))
            probabilities.append(np.take_along_axis(phi, best, 1))
            lifts.append(probabilities[-1] / overall[best].clip(1e-30))
        return cls(np.vstack(terms), np.vstack(probabilities), np.vstack(lifts))

    def overlaps(self, topic: int, others: Sequence[int]) -> Floats:
        """Σ_w √(p q), from 0 to 1, over the terms kept."""
        roots = np.sqrt(normalize(self.probabilities, axis=1))
        own = np.bincount(self.terms[topic], roots[topic], minlength=self.terms.max() + 1)
        return np.asarray((own[self.terms[others]] * roots[others]).sum(axis=1))
