"""Suggests tags for a text."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

import numpy as np

from topicarta.arrays import Rows, top
from topicarta.corpus.counts import Counts
from topicarta.search.postings import Postings
from topicarta.search.similar import Neighbours
from topicarta.text import is_nameable

SUGGESTIONS = 5


def suggest_tags(
    vector: Rows, neighbours: Neighbours, tags: Counts, postings: Postings, own: Iterable[str]
) -> list[str]:
    """Tags that its neighbours have and it lacks; its key words fill the places that are left."""
    votes = neighbours.likenesses**2 @ tags.matrix[neighbours.rows]
    voted = map(tags.vocabulary.spelling, top(votes, len(votes)))
    seen = {tag.casefold() for tag in own}

    def is_new(tag: str) -> bool:
        before = len(seen)
        seen.add(tag.casefold())
        return len(seen) > before

    return list(islice(filter(is_new, chain(voted, _key_words(vector, postings))), SUGGESTIONS))


def _key_words(vector: Rows, postings: Postings) -> Iterator[str]:
    """The heaviest terms; first those that read well and lead to other documents too."""
    terms = vector.indices[top(vector.data, 10 * SUGGESTIONS)]
    terms = terms[np.argsort(postings.document_frequencies[terms] < 3, kind="stable")]
    yield from filter(is_nameable, map(postings.vocabulary.spelling, terms))
    yield from map(postings.vocabulary.spelling, terms)
