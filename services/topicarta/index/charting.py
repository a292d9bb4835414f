"""Makes a model's hierarchy into the map's topics: ordered, numbered and named."""

from collections.abc import Iterator

import numpy as np

from topicarta.arrays import Floats, Integers
from topicarta.corpus.collection import Collection
from topicarta.index.answers import Topic
from topicarta.index.ordering import child_positions, top_positions
from topicarta.index.placement import Placement, join_levels, to_columns
from topicarta.index.succession import Forebear, Forebears
from topicarta.index.wording import Wording
from topicarta.search import Postings
from topicarta.text import split_words
from topicarta.topics import Hierarchy, name_topics


def chart(
    hierarchy: Hierarchy,
    collection: Collection,
    postings: Postings,
    ids: list[list[int]],
    forebears: Forebears,
) -> Placement:
    """Describe the topics of a hierarchy that is in spectrum order, and place its documents."""
    topics = list(_topics(hierarchy, collection, ids, forebears))
    paths = to_columns(hierarchy.paths, [len(level) for level in ids])
    memberships = join_levels([level.memberships for level in hierarchy.levels], hierarchy.paths)
    typicality = _typicality(hierarchy.paths, postings)
    return Placement(topics, paths, memberships, typicality, Wording.of(hierarchy))


def _topics(
    hierarchy: Hierarchy, collection: Collection, ids: list[list[int]], forebears: Forebears
) -> Iterator[Topic]:
    kept_names = [
        {topic: old.topic.name for topic, old in known.items() if _still_fits(old, collection)}
        for known in forebears
    ]
    descriptions = name_topics(hierarchy, collection, kept_names)
    positions: list[float] = []
    for depth, (traffic, known) in enumerate(zip(hierarchy.traffic(), forebears, strict=True)):
        kept = [known[t].topic.position if t in known else None for t in range(len(ids[depth]))]
        positions = (
            child_positions(kept, traffic.argmax(axis=0), positions)
            if depth
            else top_positions(kept)
        )
        for number, (description, counts) in enumerate(
            zip(descriptions[depth], traffic.T, strict=True)
        ):
            parents = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
            yield Topic(
                id=ids[depth][number],
                level=depth,
                name=description.name,
                parents=tuple(ids[depth - 1][parent] for parent in parents) if depth else (),
                size=int(counts.sum()),
                words=description.words,
                tags=description.tags,
                position=round(positions[number], 5),
            )


def _still_fits(forebear: Forebear, collection: Collection) -> bool:
    """A name stays while its topic is much the same and the collection has its words."""
    terms = collection.words.vocabulary
    words = split_words(terms.languages.segment(forebear.topic.name))
    readings = ((word, *terms.languages.readings(word)) for word in words)
    return not forebear.has_drifted and all(terms.ids.keys() & each for each in readings)


def _typicality(paths: Integers, postings: Postings) -> Floats:
    """The cosine between each document and the centre of its topic, on each level."""
    typicality = np.zeros(paths.shape, np.float32)
    for depth, labels in enumerate(paths.T):
        for topic in range(labels.max() + 1):
            rows = np.flatnonzero(labels == topic)
            own = postings.sketches[rows]
            centre: Floats = own.sum(axis=0)
            typicality[rows, depth] = own @ centre / (np.linalg.norm(centre) or 1)
    return typicality
