"""Chooses the pairs of topics that people are asked about."""

from itertools import pairwise, product

import numpy as np

from topicarta.index.answers import Topic
from topicarta.index.placement import Placement
from topicarta.index.votes import digest

Pair = tuple[Topic, Topic]
"""A topic, and one from the level below it."""

MOST_PAIRS = 100
_ROUND = 10
"""So many edges, and as many non-edges, are shuffled together."""


def choose_pairs(placement: Placement) -> list[Pair]:
    """Half edges, a quarter near misses and a quarter other non-edges, as far as the map has them.

    Every round has that mix, so whoever stops early leaves a balanced sample. Lots are drawn by
    digests of ids, so all bridges agree and a grown or pruned map keeps most of its pairs.
    """
    pairs = [pair for levels in pairwise(placement.levels) for pair in product(*levels)]
    pairs.sort(key=lambda pair: _lot("choice", pair))
    edges = [pair for pair in pairs if pair[0].id in pair[1].parents][: MOST_PAIRS // 2]
    others = [pair for pair in pairs if pair[0].id not in pair[1].parents]
    near = _near_misses(placement, others)[: len(edges) // 2]
    near.sort(key=lambda pair: _lot("choice", pair))
    far = [pair for pair in others[: len(edges)] if pair not in near][: len(edges) - len(near)]

    places = [
        (rank // share, _lot("order", pair), pair)
        for kind, share in ((edges, _ROUND), (near, _ROUND // 2), (far, _ROUND // 2))
        for rank, pair in enumerate(kind)
    ]
    return [pair for *_, pair in sorted(places, key=lambda place: place[:2])]


def _near_misses(placement: Placement, non_edges: list[Pair]) -> list[Pair]:
    """Each subtopic with the likeliest parent that it does not have, the closest pairs first.

    Closeness is the cosine between two topics' shares of the documents. Choosing by their words
    would handicap the measures that the votes are to judge.
    """
    shared = (placement.memberships.T @ placement.memberships).toarray()
    lengths = np.sqrt(shared.diagonal()).clip(min=1e-9)
    cosines = shared / np.outer(lengths, lengths)
    column = {topic.id: number for number, topic in enumerate(placement.topics)}
    closest: dict[int, Pair] = {}
    for pair in sorted(non_edges, key=lambda p: -cosines[column[p[0].id], column[p[1].id]]):
        closest.setdefault(pair[1].id, pair)
    return list(closest.values())


def _lot(purpose: str, pair: Pair) -> str:
    return digest(purpose, pair[0].id, pair[1].id)
