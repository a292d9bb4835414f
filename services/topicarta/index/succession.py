"""Recognises the topics of one generation in the next."""

from dataclasses import dataclass

import numpy as np

from topicarta.arrays import Floats, Integers, members, normalize
from topicarta.corpus.collection import Collection
from topicarta.index.answers import Topic
from topicarta.index.catalog import Catalog
from topicarta.index.generation import Generation
from topicarta.topics import Hierarchy

_SAME_TOPIC = 0.5
_UNDRIFTED = 0.8


@dataclass(frozen=True)
class Forebear:
    """What a topic was in the last generation."""

    topic: Topic
    rank: int
    """Its place in its level's order."""
    overlap: float
    """Σ_w √(φ_w φ′_w) between the two, from 0 to 1, over the words that both generations have."""

    @property
    def has_drifted(self) -> bool:
        return self.overlap < _UNDRIFTED


Forebears = list[dict[int, Forebear]]
"""For each level, by topic number; a new topic has none."""


def find_forebears(
    last: Generation, hierarchy: Hierarchy, collection: Collection, catalog: Catalog
) -> Forebears:
    """Pair topics one to one by their words and their documents; either is enough."""
    from scipy.optimize import linear_sum_assignment

    old_rows, new_rows = last.catalog.rows_of(catalog)
    model = last.model.translate(last.collection, collection)
    _, old_terms, new_terms = np.intersect1d(model.terms, hierarchy.terms, return_indices=True)
    forebears: Forebears = [{} for _ in hierarchy.levels]
    for depth, (topics, phi) in enumerate(zip(last.placement.levels, model.words(), strict=True)):
        if depth == len(hierarchy.levels):
            break
        old_words = normalize(phi, axis=0)[old_terms]
        words = np.sqrt(old_words).T @ np.sqrt(hierarchy.levels[depth].words[new_terms])
        old_labels = last.placement.labels(depth)[old_rows]
        documents = _shared_documents(old_labels, hierarchy.paths[new_rows, depth], words.shape)
        for old, new in zip(*linear_sum_assignment(words + documents, maximize=True), strict=True):
            if max(words[old, new], documents[old, new]) >= _SAME_TOPIC:
                forebears[depth][int(new)] = Forebear(topics[old], int(old), float(words[old, new]))
    return forebears


def _shared_documents(old: Integers, new: Integers, shape: tuple[int, ...]) -> Floats:
    """Dice's coefficient for each pair of topics."""
    shared = (members(old, shape[0]) @ members(new, shape[1]).T).toarray()
    dice: Floats = 2 * shared / (shared.sum(axis=1)[:, None] + shared.sum(axis=0)).clip(1)
    return dice
