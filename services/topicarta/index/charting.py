"""Makes a model's hierarchy into the map's topics: ordered, numbered and named."""

from itertools import pairwise

import numpy as np

from topicarta.arrays import Floats, Integers
from topicarta.corpus.collection import Collection
from topicarta.index.answers import Topic
from topicarta.index.placement import Placement, join_levels, to_columns
from topicarta.maps import hellinger_distances, spectrum_order
from topicarta.search import Postings
from topicarta.topics import Hierarchy, name_topics


def spectrum_orders(hierarchy: Hierarchy) -> list[Integers]:
    """For each level, its topics family by family, and each family along its own spectrum."""
    orders = []
    above = [0]
    for level, traffic in zip(hierarchy.levels, hierarchy.traffic(), strict=True):
        distances, main_parents = hellinger_distances(level.words), traffic.argmax(axis=0)
        order: list[int] = []
        for parent in above:
            family = np.flatnonzero(main_parents == parent)
            line = family[spectrum_order(distances[np.ix_(family, family)])].tolist()
            if order and line and distances[order[-1], line[-1]] < distances[order[-1], line[0]]:
                line.reverse()
            order += line
        orders.append(np.array(order))
        above = order
    return orders


def chart(hierarchy: Hierarchy, collection: Collection, postings: Postings) -> Placement:
    """Describe the topics of a hierarchy that is in spectrum order, and place its documents."""
    topics: list[Topic] = []
    above: list[int] = []
    spans = [(0.0, 1.0)]
    descriptions = name_topics(hierarchy, collection)
    for depth, traffic in enumerate(hierarchy.traffic()):
        spans = _divide(spans, traffic.argmax(axis=0))
        first_id = len(topics) + 1
        for description, counts, span in zip(descriptions[depth], traffic.T, spans, strict=True):
            parents = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
            topic = Topic(
                id=len(topics) + 1,
                level=depth,
                name=description.name,
                parents=tuple(above[parent] for parent in parents) if depth else (),
                size=int(counts.sum()),
                words=description.words,
                tags=description.tags,
                position=round(sum(span) / 2, 5),
            )
            topics.append(topic)
        above = list(range(first_id, len(topics) + 1))
    paths = to_columns(hierarchy.paths, [len(level) for level in descriptions])
    memberships = join_levels([level.memberships for level in hierarchy.levels])
    return Placement(topics, paths, memberships, _typicality(hierarchy.paths, postings))


def _divide(spans: list[tuple[float, float]], parents: Integers) -> list[tuple[float, float]]:
    """Share each parent's span of the spectrum equally among its children, which are in order."""
    parts: list[tuple[float, float]] = []
    for (low, high), count in zip(spans, np.bincount(parents), strict=False):
        cuts = np.linspace(low, high, count + 1).tolist()
        parts += pairwise(cuts)
    return parts


def _typicality(paths: Integers, postings: Postings) -> Floats:
    """The cosine between each document and the centre of its topic, on each level."""
    vectors = postings.vectors.T.tocsr()
    vectors.eliminate_zeros()
    typicality = np.zeros(paths.shape, np.float32)
    for depth, labels in enumerate(paths.T):
        for topic in range(labels.max() + 1):
            rows = np.flatnonzero(labels == topic)
            own = vectors[rows]
            centre: Floats = own.sum(axis=0)
            typicality[rows, depth] = own @ centre / np.linalg.norm(centre)
    return typicality
