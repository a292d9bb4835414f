"""Decides which documents a query finds, and in what order."""

from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np
from scipy import sparse

from topicarta.arrays import Floats, Mask, Rows, members, unit_rows, with_values
from topicarta.corpus.counts import Counts
from topicarta.corpus.document import TAGS
from topicarta.corpus.vocabulary import Vocabulary
from topicarta.index.generation import Generation
from topicarta.search import (
    Facets,
    Neighbours,
    Query,
    Speller,
    Tagger,
    Timeline,
    alternatives,
    find_neighbours,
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
        self.speller = Speller(self._postings)
        self.tagger = Tagger(generation.side_modalities[TAGS], self._postings)

    def match(self, text: str, shown: Mask) -> Matches:
        """Among the documents that are `shown`. Where no words rank them, typical ones lead."""
        first, *others = (self._match(each, shown) for each in alternatives(text))
        return reduce(Matches.either, others, first)

    def _match(self, text: str, shown: Mask) -> Matches:
        query = parse_query(text, self._postings)
        scores = score_documents(query, self._postings) * shown
        scores *= self.facets.passing(each for each in query.filters if each.field != "like")
        likes = [each for each in query.filters if each.field == "like"]
        for like in likes:
            alike = self._alike(self.facets.with_keys(like.value), scores > 0)
            scores *= alike == 0 if like.is_negated else alike
        if query.is_long:
            scores = rerank(scores, self._postings)
        elif not (query.has_words or likes):
            scores *= 1 + self._placement.typicality[:, -1]
        return Matches(query, scores)

    def neighbours(self, vector: Rows, shares: Rows, eligible: Mask, count: int) -> Neighbours:
        """A text that the collection has several times is listed once."""
        originals = self._generation.catalog.originals
        eligible = eligible & (originals == np.arange(len(originals)))
        roots = _roots(shares).toarray()[0]
        return find_neighbours(vector, roots, self._postings, self._roots, eligible, count)

    def others(self, chosen: Mask) -> Mask:
        """The documents that are neither chosen, nor a copy of one that is."""
        originals = self._generation.catalog.originals
        return ~np.isin(originals, originals[chosen])

    @cached_property
    def facets(self) -> Facets:
        generation, catalog = self._generation, self._generation.catalog
        names = [source.name for source in generation.sources]
        labels = np.arange(len(names)).repeat([source.size for source in generation.sources])
        sources = Counts.whole(
            Vocabulary(names, names, False), members(labels, len(names)).T.tocsr()
        )
        tags = generation.side_modalities[TAGS]
        return Facets(sources, tags, catalog.authors, catalog.dates, catalog.keys, self._postings)

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline.of(self._generation.catalog.dates)

    @cached_property
    def _roots(self) -> Rows:
        return _roots(self._placement.memberships)

    def _alike(self, chosen: Mask, eligible: Mask) -> Floats:
        """Scores for the documents that are most like the chosen ones taken together."""
        mean = sparse.csr_array((chosen / max(int(chosen.sum()), 1)).astype(np.float32)[None])
        vector, shares = (
            unit_rows(mean @ self._postings.sketches),
            mean @ self._placement.memberships,
        )
        found = self.neighbours(vector, shares, eligible & self.others(chosen), _MOST_ALIKE)
        return np.bincount(found.rows, found.likenesses, len(chosen)).astype(np.float32)


def _roots(memberships: Rows) -> Rows:
    """Square roots of memberships that are scaled to sum to 1 over all levels."""
    return unit_rows(with_values(memberships, np.sqrt(memberships.data)))
