"""Finds the documents that are most like a given one."""

from dataclasses import dataclass
from itertools import islice

from topicarta.arrays import Floats, Integers, Mask, Rows, top
from topicarta.search.postings import Postings
from topicarta.topics.readable import distinct

_TOPIC_WEIGHT = 0.4
_SHARED = 4


@dataclass(frozen=True)
class Neighbours:
    rows: Integers
    likenesses: Floats


def find_neighbours(
    vector: Rows, own_roots: Floats, postings: Postings, roots: Rows, eligible: Mask, count: int
) -> Neighbours:
    """Rank by the cosine of TF-IDF vectors plus the overlap of topics, Σ_t √(θ_td θ_t).

    `vector` (1, terms) and `own_roots` (topics) describe the text; `roots` (D, topics) is √θ.
    Only `eligible` (D) documents are returned.
    """
    telling = vector.data > 0
    cosines = vector.data[telling] @ postings.vectors[vector.indices[telling]]
    likenesses = (cosines + _TOPIC_WEIGHT * (roots @ own_roots)) * eligible
    rows = top(likenesses, count)
    return Neighbours(rows, likenesses[rows])


def shared_words(vector: Rows, rows: Integers, postings: Postings) -> list[tuple[str, ...]]:
    """For each of these documents, the words that add the most to its cosine with `vector`."""
    products = postings.sketches[rows].multiply(vector).tocsr()
    spans = map(slice, products.indptr, products.indptr[1:])
    terms = (products.indices[span][top(products.data[span], 3 * _SHARED)] for span in spans)
    return [
        tuple(islice(distinct(map(postings.vocabulary.spelling, each)), _SHARED)) for each in terms
    ]
