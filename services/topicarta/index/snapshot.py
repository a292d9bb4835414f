"""Answers questions from one generation."""

from collections.abc import Iterator
from dataclasses import fields
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from topicarta.arrays import Floats, Integers, Rows, top
from topicarta.corpus import Document
from topicarta.corpus.counts import count_known_words, full_text
from topicarta.corpus.document import Metadata
from topicarta.errors import NotFoundError
from topicarta.index.answers import (
    Analysis,
    DocumentPage,
    DocumentView,
    Fragment,
    Listing,
    Overview,
    PlacedDocument,
    Region,
    SearchResult,
    TopicPath,
)
from topicarta.index.generation import Generation
from topicarta.index.placement import NO_TOPIC, join_levels
from topicarta.search import (
    Highlighter,
    Query,
    find_neighbours,
    parse_query,
    score_documents,
    suggest_tags,
)
from topicarta.stores import DataSource

if TYPE_CHECKING:
    from topicarta.index.atlas import Atlas

_VOTERS = 20
_SIMILAR = 5


class Snapshot:
    """Arguments are trusted here; `Index` checks them."""

    def __init__(self, store: DataSource, name: str) -> None:
        self.name = name
        self.generation = Generation.load(store.files(name))
        self._store = store
        self._postings = self.generation.postings
        self._placement = self.generation.placement

    @cached_property
    def overview(self) -> Overview:
        return Overview(
            generation=self.name,
            size=len(self.generation.keys),
            unplaced=int(self._placement.under([NO_TOPIC]).sum()),
            sources=self.generation.sources,
            topic_counts=tuple(map(len, self._placement.levels)),
        )

    @cached_property
    def regions(self) -> tuple[Region, ...]:
        return self._placement.count(self._placement.under([]))[1]

    @cached_property
    def atlas(self) -> "Atlas":
        from topicarta.index.atlas import Atlas  # Its solver is slow to load.

        return Atlas(self.overview, self._placement.topics, self.regions)

    def topic_documents(self, path: TopicPath, text: str, page: slice) -> DocumentPage:
        inside = self._placement.under(path)
        query, scores = self._score(text)
        typicality = self._placement.typicality[:, self._placement.level_of(path[-1])]
        # Typicality is at most 1, so every match comes before every other document.
        ranks = np.where(scores > 0, 2 + scores, 1 + typicality) * inside
        rows = top(ranks, page.stop)[page]
        return DocumentPage(int(inside.sum()), self._listings(rows, query, scores))

    def search(self, text: str, within: TopicPath, page: slice) -> SearchResult:
        query, scores = self._score(text)
        topics, regions = self._placement.count(scores > 0)
        scores *= self._placement.under(within)
        hits = self._listings(top(scores, page.stop)[page], query, scores)
        total = int(np.count_nonzero(scores))
        return SearchResult(total=total, hits=hits, topics=topics, regions=regions)

    def document(self, key: str) -> DocumentView:
        found = np.flatnonzero(self.generation.keys == key.encode(errors="replace"))
        if not len(found):
            raise NotFoundError(f"the index has no document with the key {key[:40]!r}")
        row = int(found[0])
        [document] = self._store.documents(self.name, [row])
        shares = self._placement.memberships[[row]]
        advice = self._advise(document, self._count(document), shares, row)
        return DocumentView(**_values(document), text=document.text, **self._place(row), **advice)

    def analyze(self, document: Document) -> Analysis:
        counts = self._count(document)
        memberships = self.generation.model.infer(counts)
        shares = join_levels(memberships)
        return Analysis(
            title=document.title,
            path=self._placement.path_ids(self._placement.route(memberships)[0]),
            topics=self._placement.weights(shares, 0),
            **self._advise(document, counts, shares),
        )

    def documents(self) -> Iterator[PlacedDocument]:
        for row, document in enumerate(self._store.iter_documents(self.name)):
            yield PlacedDocument(**_values(document), text=document.text, **self._place(row))

    def _score(self, text: str) -> tuple[Query, Floats]:
        query = parse_query(text, self._postings.vocabulary)
        return query, score_documents(query, self._postings)

    def _count(self, document: Document) -> Rows:
        return count_known_words(full_text(document), self._postings.vocabulary)

    def _place(self, row: int) -> dict[str, Any]:
        placement = self._placement
        path = placement.path_ids(placement.paths[row])
        return {"path": path, "topics": placement.weights(placement.memberships, row)}

    def _advise(
        self, document: Document, counts: Rows, shares: Rows, row: int | None = None
    ) -> dict[str, Any]:
        """Similar documents and suggested tags. A text is listed once, and never beside itself."""
        originals = self.generation.originals
        eligible = originals == np.arange(len(originals))
        if row is not None:
            eligible[originals[row]] = False
        vector = self._postings.vectorize(counts)
        # Dividing by the depth makes the overlap a mean over the levels.
        mean_shares = shares.toarray()[0] / len(self._placement.levels) ** 2
        neighbours = find_neighbours(
            vector, mean_shares, self._postings, self._placement.memberships, eligible, _VOTERS
        )
        tags = suggest_tags(vector, neighbours, self.generation.tags, self._postings, document.tags)
        similar = self._listings(neighbours.rows[:_SIMILAR])
        return {"suggested_tags": tuple(tags), "similar": similar}

    def _listings(
        self, rows: Integers, query: Query = (), scores: Floats | None = None
    ) -> tuple[Listing, ...]:
        highlighter = Highlighter(query, self._postings.vocabulary)
        listings = []
        for row, document in zip(
            rows, self._store.documents(self.name, rows.tolist()), strict=True
        ):
            fragments = tuple(Fragment(*run) for run in highlighter.fragments(document.text))
            listing = Listing(
                **_values(document),
                **self._place(row),
                snippet="".join(fragment.text for fragment in fragments),
                fragments=fragments,
                match=scores is not None and bool(scores[row] > 0),
            )
            listings.append(listing)
        return tuple(listings)


def _values(document: Document) -> dict[str, Any]:
    return {field.name: getattr(document, field.name) for field in fields(Metadata)}
