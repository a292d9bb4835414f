"""Makes a model's hierarchy into the map's topics: ordered, numbered and named."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from topicarta.arrays import Floats, Integers, Rows
from topicarta.corpus.collection import Collection
from topicarta.index.answers import Topic
from topicarta.index.ordering import child_positions, top_positions
from topicarta.index.placement import Placement, join_levels, to_columns
from topicarta.index.succession import Forebear, Forebears
from topicarta.index.wording import Wording
from topicarta.search import Postings
from topicarta.text import split_words
from topicarta.topics import Hierarchy, name_topics


@dataclass(frozen=True)
class Chart:
    """All of a `Placement` that needs no postings. It is far smaller than its hierarchy."""

    topics: list[Topic]
    paths: Integers
    """(D, levels), by places within levels."""
    memberships: Rows
    wording: Wording

    @classmethod
    def of(
        cls,
        hierarchy: Hierarchy,
        collection: Collection,
        ids: list[list[int]],
        forebears: Forebears,
    ) -> "Chart":
        """Describe the topics of a hierarchy that is in spectrum order, and place its documents."""
        topics = list(_topics(hierarchy, collection, ids, forebears))
        shares = join_levels([level.memberships for level in hierarchy.levels], hierarchy.paths)
        return cls(topics, hierarchy.paths, shares, Wording.of(hierarchy))

    def placement(self, postings: Postings) -> Placement:
        counts = np.bincount([topic.level for topic in self.topics]).tolist()
        columns, typicality = to_columns(self.paths, counts), _typicality(self.paths, postings)
        return Placement(self.topics, columns, self.memberships, typicality, self.wording)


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
