"""Where documents lie on the map."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy import sparse

from topicarta.arrays import Floats, Integers, Mask, Rows, slabs
from topicarta.errors import NotFoundError
from topicarta.index.answers import Region, Topic, TopicCount, TopicPath, TopicWeight
from topicarta.index.wording import Wording
from topicarta.topics import UNPLACED, best_paths

NO_TOPIC = 0
"""The id under which unplaced documents are listed."""

_SMALLEST_SHARE = 0.01
_SURE = 0.5
"""A membership that is kept however many others the document has."""


@dataclass(frozen=True)
class Placement:
    """Arrays refer to a topic by its column: its position in `topics`."""

    topics: Sequence[Topic]
    """Level by level, in spectrum order."""
    paths: Integers
    """(D, levels) of columns, or UNPLACED."""
    memberships: Rows
    """(D, topics)"""
    typicality: Floats
    """(D, levels): how like the other documents of its topic a document is."""
    wording: Wording

    def path_ids(self, columns: Integers) -> TopicPath:
        return tuple(self.topics[column].id for column in columns.tolist() if column != UNPLACED)

    def weights(self, memberships: Rows, row: int) -> tuple[TopicWeight, ...]:
        span = slice(memberships.indptr[row], memberships.indptr[row + 1])
        topics = [self.topics[column] for column in memberships.indices[span].tolist()]
        pairs = zip(topics, memberships.data[span].tolist(), strict=True)
        ordered = sorted(pairs, key=lambda pair: (pair[0].level, -pair[1]))
        return tuple(
            TopicWeight(topic.id, max(round(weight, 4), 1e-4)) for topic, weight in ordered
        )

    def labels(self, level: int) -> Integers:
        """Each document's topic on one level, by its place in that level, or UNPLACED."""
        columns = self.paths[:, level]
        return np.where(columns == UNPLACED, UNPLACED, columns - sum(map(len, self.levels[:level])))

    def level_of(self, topic_id: int) -> int:
        return 0 if topic_id == NO_TOPIC else self.topics[self.column(topic_id)].level

    def under(self, topic_ids: Sequence[int]) -> Mask:
        """The documents whose paths pass through all of these topics."""
        inside = np.ones(len(self.paths), np.bool_)
        for topic_id in topic_ids:
            inside &= self.paths[:, self.level_of(topic_id)] == self.column(topic_id)
        return inside

    def count(self, chosen: Mask) -> tuple[tuple[TopicCount, ...], tuple[Region, ...]]:
        """How many of the chosen documents each topic and each region has."""
        leaves, leaf_of = self._leaves
        by_topic: dict[int, int] = {}
        by_path: dict[TopicPath, int] = {}
        counts = np.bincount(leaf_of.compress(chosen)).tolist()
        for path, count in zip(leaves, counts, strict=False):
            for depth, topic_id in enumerate(path if count else (), 1):
                by_topic[topic_id] = by_topic.get(topic_id, 0) + count
                by_path[path[:depth]] = by_path.get(path[:depth], 0) + count
        topics = sorted(by_topic.items(), key=lambda item: (self.level_of(item[0]), -item[1]))
        regions = tuple(Region(*item) for item in by_path.items())
        return tuple(TopicCount(*item) for item in topics), regions

    def route(self, evidence: Sequence[Floats]) -> Integers:
        """The paths of other documents, by places within levels, from the model's evidence."""
        return best_paths(evidence, self._edges)

    @cached_property
    def regions(self) -> tuple[Region, ...]:
        return self.count(self.under([]))[1]

    @cached_property
    def levels(self) -> list[list[Topic]]:
        depths = range(self.paths.shape[1])
        return [[topic for topic in self.topics if topic.level == depth] for depth in depths]

    @cached_property
    def _edges(self) -> list[Mask]:
        return [np.ones((1, len(self.levels[0])), np.bool_)] + [
            np.array([[parent.id in child.parents for child in below] for parent in above])
            for above, below in pairwise(self.levels)
        ]

    @cached_property
    def _leaves(self) -> tuple[list[TopicPath], Integers]:
        """The distinct paths, depth first in spectrum order, and which each document has."""
        leaf_of = np.zeros(len(self.paths), np.int64)
        for columns in self.paths.T:
            codes = leaf_of * (len(self.topics) + 1) + columns + 1
            leaf_of = (np.cumsum(np.bincount(codes) > 0) - 1)[codes]
        examples = np.zeros(leaf_of.max() + 1, np.intp)
        examples[leaf_of] = np.arange(len(leaf_of))
        return [self.path_ids(path) for path in self.paths[examples]], leaf_of.astype(np.int32)

    @cached_property
    def _columns(self) -> dict[int, int]:
        return {NO_TOPIC: UNPLACED} | {topic.id: i for i, topic in enumerate(self.topics)}

    def column(self, topic_id: int) -> int:
        if topic_id not in self._columns:
            raise NotFoundError(f"the index has no topic {topic_id}")
        return self._columns[topic_id]


def to_columns(paths: Integers, topic_counts: Sequence[int]) -> Integers:
    """From numbers within each level to columns."""
    starts = np.cumsum([0, *topic_counts[:-1]], dtype=np.int32)
    return np.where(paths == UNPLACED, UNPLACED, paths + starts)


def join_levels(memberships: Sequence[Floats], paths: Integers) -> Rows:
    """Memberships on all levels side by side. Those too small to matter stay only on a path."""
    parts = [_joined(shares, labels) for *shares, labels in slabs([*memberships, paths])]
    return parts[0] if len(parts) == 1 else sparse.vstack(parts, format="csr")


def _joined(memberships: Sequence[Floats], paths: Integers) -> Rows:
    levels = []
    for weights, labels in zip(memberships, paths.T, strict=True):
        is_kept = (
            weights >= np.minimum(_SMALLEST_SHARE * weights.sum(axis=1).clip(1), _SURE)[:, None]
        )
        is_kept[np.arange(len(labels)), labels] |= labels != UNPLACED
        levels.append(sparse.csr_array(weights * is_kept))
    return sparse.hstack(levels, format="csr")
