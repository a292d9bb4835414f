"""A latent tree as a topic model, with the part of it that the map shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

from topicarta.arrays import Floats, Integers, Mask, Rows, slabs
from topicarta.corpus.collection import Collection
from topicarta.errors import InputError
from topicarta.hlta.leaves import Leaves
from topicarta.hlta.tree import Tree
from topicarta.hlta.words import word_distributions
from topicarta.topics import UNPLACED, Hierarchy, Level, best_paths

# Memberships are float32, which tells nothing nearer to 1 than this from 1.
_SUREST = 1e-7


@dataclass(frozen=True)
class TreeModel:
    leaves: Leaves
    tree: Tree
    topics: tuple[Integers, ...]
    """The latents on each level of the map, top first. Inference uses the whole tree."""
    grows: ClassVar[Literal[False]] = False

    @property
    def terms(self) -> Integers:
        return self.leaves.terms

    def infer(self, counts: Mapping[str, Rows]) -> list[Floats]:
        """P(topic | document) as (D, T) on each level; zero for a document with no known word."""
        from topicarta.hlta.inference import posteriors  # Searching needs no kernels.

        x = self.leaves.presence(counts)
        memberships = posteriors(self.tree, x, np.concatenate(self.topics))
        memberships[np.diff(x.indptr) == 0] = 0
        return _split(memberships, [len(level) for level in self.topics])

    def evidence(self, memberships: Sequence[Floats]) -> list[Floats]:
        """ln P(d | topic) − ln P(d | background): how far a document moves the topic's log-odds.

        By membership itself, the topics that most documents are in would win every path.
        """
        lift = -4 * np.log(np.float32(_SUREST))  # Only a document with no known word scores zero.
        is_placed = memberships[0].any(axis=1, keepdims=True)
        return [
            (_log_odds(posteriors) - _log_odds(self.tree.marginals[level]) + lift) * is_placed
            for posteriors, level in zip(memberships, self.topics, strict=True)
        ]

    def route(self, memberships: Sequence[Floats]) -> Integers:
        """(D, levels): the chain of topics for which each document is the strongest evidence."""
        return np.vstack([best_paths(self.evidence(x), self.edges) for x in slabs(memberships)])

    def link(self, memberships: Sequence[Floats]) -> tuple["TreeModel", Hierarchy]:
        """Route documents down the edges. A topic that gets none leaves the map, not the tree."""
        paths = self.route(memberships)
        is_placed = paths[:, 0] != UNPLACED
        if not is_placed.any():
            raise InputError("no document has any word of the model; build the index again")
        kept = [np.unique(labels) for labels in paths[is_placed].T]
        for labels, own in zip(paths.T, kept, strict=True):
            labels[is_placed] = np.searchsorted(own, labels[is_placed])
        model = self.select(kept)
        shares = (m[:, own] for m, own in zip(memberships, kept, strict=True))
        levels = tuple(map(Level, model.words(), model.edges, shares))
        return model, Hierarchy(self.terms, levels, paths)

    def select(self, topics: Sequence[Integers]) -> "TreeModel":
        """Keep the given topics of each level, in the given order."""
        chosen = tuple(level[own] for level, own in zip(self.topics, topics, strict=False))
        return replace(self, topics=chosen)

    def translate(self, old: Collection, new: Collection) -> "TreeModel":
        """The same model over another vocabulary. A word that it lacks is absent everywhere."""
        return replace(self, leaves=self.leaves.translate(old, new))

    def words(self) -> list[Floats]:
        """(W, T) for each level: the topics as distributions over `terms`."""
        return [word_distributions(self.tree, level, self.leaves.known) for level in self.topics]

    @cached_property
    def edges(self) -> list[Mask]:
        """(A, T) for each level, with one root above the top."""
        top = np.ones((1, len(self.topics[0])), np.bool_)
        return [top, *(self.tree.covers(*levels) for levels in pairwise(self.topics))]

    def to_arrays(self) -> dict[str, Floats | Integers]:
        return {
            "terms": self.leaves.ids,
            "sizes": self.tree.sizes,
            "parents": self.tree.parents,
            "tables": self.tree.tables,
            "topics": np.concatenate(self.topics),
            "topic_counts": np.array([len(level) for level in self.topics]),
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> "TreeModel":
        tree = Tree(arrays["sizes"], arrays["parents"], arrays["tables"])
        topics = _split(arrays["topics"], arrays["topic_counts"].tolist())
        return cls(Leaves(arrays["terms"]), tree, tuple(topics))


def _split(columns: NDArray[Any], counts: Sequence[int]) -> list[NDArray[Any]]:
    return np.split(columns, np.cumsum(counts[:-1], dtype=np.intp), axis=-1)


def _log_odds(p: Floats) -> Floats:
    p = p.astype(np.float32).clip(_SUREST, 1 - _SUREST)
    return np.log(p / (1 - p))
