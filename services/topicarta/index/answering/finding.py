"""Decides which documents a query finds, and in what order."""

from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np
from scipy import sparse

from topicarta.arrays import Floats, Integers, Mask, Rows, unit_rows
from topicarta.corpus.document import TAGS
from topicarta.corpus.vocabulary import Vocabulary
from topicarta.index.generation import Generation
from topicarta.search import (
    Facets,
    Likeness,
    Neighbours,
    Query,
    Speller,
    Tagger,
    Timeline,
    alternatives,
    parse_query,
    rerank,
    score_documents,
)

_MOST_ALIKE = 100


@dataclass(frozen=True)
class Matches:
    query: Query
    scores: Floats
    """(D): positive for a match."""

    def either(self, other: "Matches") -> "Matches":
        """The query keeps only what is to be highlighted."""
        own, theirs = self.query, other.query
        words = Query(own.clauses + theirs.clauses, own.phrases + theirs.phrases)
        return Matches(words, self.scores + other.scores)


class Finder:
    """Made once for a generation; each of its tools is prepared when first needed."""

    def __init__(self, generation: Generation) -> None:
        self._generation = generation
        self._postings, self._placement = generation.postings, generation.placement
        self._likeness = Likeness(self._postings, self._placement.memberships)
        self.speller = Speller(self._postings)
        self.tagger = Tagger(generation.side_modalities[TAGS], self._postings)

    def match(self, text: str, shown: Mask) -> Matches:
        """Among the documents that are `shown`. Where no words rank them, typical ones lead."""
        first, *others = (self._match(each, shown) for each in alternatives(text))
        return reduce(Matches.either, others, first)

    def _match(self, text: str, shown: Mask) -> Matches:
        query = parse_query(text, self._postings)
        scores = score_documents(query, self._postings)
        scores *= shown & self.facets.passing(x for x in query.filters if x.field != "like")
        likes = [each for each in query.filters if each.field == "like"]
        for like in likes:
            alike = self._alike(self.facets.with_keys(like.value), scores > 0)
            scores *= alike == 0 if like.is_negated else alike
        if query.is_long:
            scores = rerank(scores, self._postings)
        elif not (query.has_words or likes):
            scores *= 1 + self._placement.typicality[:, -1]
        return Matches(query, scores)

    def neighbours(
        self, vector: Rows, shares: Rows, own: Integers, count: int, among: Mask | bool = True
    ) -> Neighbours:
        """A text that the collection has several times is listed once; that of `own` rows never."""
        catalog = self._generation.catalog
        eligible = catalog.is_original & ~catalog.copies(own) & among
        return self._likeness.nearest(vector, shares, eligible, count)

    @cached_property
    def facets(self) -> Facets:
        generation, catalog = self._generation, self._generation.catalog
        names = [source.name for source in generation.sources]
        return Facets(
            sources=Vocabulary(names, names, lemmatized=False),
            source_ends=np.cumsum([0, *(source.size for source in generation.sources)]),
            tags=generation.side_modalities[TAGS],
            authors=catalog.authors,
            dates=catalog.dates,
            rows_with=catalog.rows_with,
            postings=self._postings,
        )

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline.of(self._generation.catalog.dates)

    def _alike(self, rows: Integers, among: Mask) -> Floats:
        """Scores for the documents that are most like these taken together."""
        total = sparse.csr_array(np.ones((1, len(rows)), np.float32))
        vector = unit_rows(total @ self._postings.sketches[rows])
        shares = total @ self._placement.memberships[rows]
        found = self.neighbours(vector, shares, rows, _MOST_ALIKE, among)
        scores = np.zeros(len(among), np.float32)
        scores[found.rows] = found.likenesses
        return scores
