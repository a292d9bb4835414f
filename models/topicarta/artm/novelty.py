"""Finds the subjects in new documents that a level's topics explain badly."""

import math
from dataclasses import dataclass

import numpy as np

from topicarta.arrays import Floats, Integers, Mask, Rows, members, sum_by
from topicarta.artm.embedding import unit
from topicarta.artm.seeding import own_cosines, split
from topicarta.threads import product
from topicarta.topics import UNPLACED
from topicarta.topics.sizing import usual_top

SMALLEST_NEW_TOPIC = 8
_EXPLAINED = 0.6
"""Old topics explain a cluster if its documents are this close to them, relative to its centre."""


@dataclass(frozen=True)
class Arrivals:
    """New documents, as one level sees them. Labels are UNPLACED where they do not apply."""

    vectors: Rows
    settled: Integers
    """The topic of each old document."""
    parents: Integers
    """The parent of each new document."""
    known_parents: int
    """Parents from this number on have just been opened, and need children in any case."""

    def new_subjects(self, rng: np.random.Generator, quota: int | None) -> Integers:
        """Label the documents of each topic to open: `quota` of them, or all that are needed."""
        count = self._candidate_count() if quota is None else math.ceil(4 / 3 * quota)
        labels = split(self.vectors, self._worthy_parents(count), count, rng)
        if labels.max() == UNPLACED:
            return labels
        rows = np.flatnonzero(labels != UNPLACED)
        new, clusters = self.vectors[rows], members(labels[rows], labels.max() + 1)
        sizes, sums = np.bincount(labels[rows]), sum_by(labels[rows], new)
        own = clusters @ own_cosines(product(new, sums.T), sums, labels[rows])
        old = clusters @ self._nearest_cosines(new)
        is_orphan = clusters @ (self.parents[rows] >= self.known_parents) > sizes / 2
        if quota is None:
            is_opened = is_orphan | ((old < _EXPLAINED * own) & (sizes >= SMALLEST_NEW_TOPIC))
        else:
            is_opened = np.lexsort((old - own, ~is_orphan)).argsort() < quota
        return _keep_labels(labels, is_opened)

    def _candidate_count(self) -> int:
        """As finely as the old documents are divided, allowing for how many new ones there are."""
        new, old = int(np.sum(self.parents >= 0)), max(int(np.sum(self.settled >= 0)), 1)
        scale = min(math.sqrt(new / old), usual_top(new) / usual_top(old))
        count = round(scale * len(np.unique(self.settled[self.settled >= 0])))
        return max(min(count, new // SMALLEST_NEW_TOPIC), 1)

    def _worthy_parents(self, count: int) -> Integers:
        """The few documents that stray under an old parent are not worth a candidate."""
        sizes = np.bincount(self.parents + 1)[self.parents + 1]
        is_stray = 4 * count * sizes < np.count_nonzero(self.parents >= 0)
        return np.where(is_stray & (self.parents < self.known_parents), UNPLACED, self.parents)

    def _nearest_cosines(self, new: Rows) -> Floats:
        centres = unit(sum_by(self.settled, self.vectors))
        cosines: Floats = product(new, centres.T).max(axis=1, initial=0)
        return cosines


def _keep_labels(labels: Integers, kept: Mask) -> Integers:
    renumbered = np.where(kept, kept.cumsum() - 1, UNPLACED)
    return np.where(labels == UNPLACED, UNPLACED, renumbered[labels])
