"""Answers questions from one generation."""

import hashlib
from collections.abc import Iterator
from dataclasses import fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from topicarta.arrays import Floats, Integers, Rows, top
from topicarta.corpus import Document
from topicarta.corpus.counting import count_known_words
from topicarta.corpus.document import TAGS, WORDS, Metadata
from topicarta.errors import NotFoundError, StoreError
from topicarta.index import disk
from topicarta.index.answers import (
    Analysis,
    DocumentPage,
    DocumentView,
    Fragment,
    Listing,
    Overview,
    PlacedDocument,
    SearchResult,
    Topic,
    TopicPath,
)
from topicarta.index.generation import Generation
from topicarta.index.names import given_names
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

    def __init__(
        self, store: DataSource, name: str, generation: Generation, names: dict[int, str]
    ) -> None:
        self.name, self.generation, self.names = name, generation, names
        self._store = store
        self._postings = generation.postings
        self._placement = generation.placement

    @classmethod
    def latest(cls, store: DataSource, known: "Snapshot | None" = None) -> "Snapshot":
        """What the store has now; `known` itself, if nothing has changed since."""
        name, names = current_generation(store), given_names(store)
        if known and known.name == name:
            return known if known.names == names else cls(store, name, known.generation, names)
        try:
            return cls(store, name, disk.load(store.files(name)), names)
        except (NotFoundError, StoreError):
            if store.current() == name:
                raise
            return cls.latest(store)  # Later writers swept it away while it was being read.

    @cached_property
    def version(self) -> str:
        """Changes with the generation, and with people's names for topics."""
        names = repr(sorted(self.names.items())).encode()
        return f"{self.name}+{hashlib.sha256(names).hexdigest()[:8]}" if self.names else self.name

    @cached_property
    def topics(self) -> list[Topic]:
        return [replace(t, name=self.names.get(t.id, t.name)) for t in self._placement.topics]

    @cached_property
    def overview(self) -> Overview:
        return Overview(
            generation=self.version,
            size=len(self._placement.paths),
            unplaced=int(self._placement.under([NO_TOPIC]).sum()),
            sources=self.generation.sources,
            topic_counts=tuple(map(len, self._placement.levels)),
        )

    @cached_property
    def atlas(self) -> "Atlas":
        from topicarta.index.atlas import Atlas  # Its solver is slow to load.

        return Atlas(
            self.overview, self.topics, self._placement.regions, self.generation.lineage.earlier
        )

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
        row = self.generation.catalog.row_of(key)
        [document] = self._store.documents(self.name, [row])
        shares = self._placement.memberships[[row]]
        advice = self._advise(document, self._count(document), shares, row)
        return DocumentView(**_values(document), text=document.text, **self._place(row), **advice)

    def analyze(self, document: Document) -> Analysis:
        counts = self._count(document)
        memberships = self.generation.model.infer({WORDS: self._postings.vocabulary.merged(counts)})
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
        query = parse_query(text, self._postings)
        return query, score_documents(query, self._postings)

    def _count(self, document: Document) -> Rows:
        return count_known_words([document], self._postings.vocabulary)

    def _place(self, row: int) -> dict[str, Any]:
        placement = self._placement
        path = placement.path_ids(placement.paths[row])
        return {"path": path, "topics": placement.weights(placement.memberships, row)}

    def _advise(
        self, document: Document, counts: Rows, shares: Rows, row: int | None = None
    ) -> dict[str, Any]:
        """Similar documents and suggested tags. A text is listed once, and never beside itself."""
        originals = self.generation.catalog.originals
        eligible = originals == np.arange(len(originals))
        if row is not None:
            eligible[originals[row]] = False
        vector = self._postings.vectorize(counts)
        # Dividing by the depth makes the overlap a mean over the levels.
        mean_shares = shares.toarray()[0] / len(self._placement.levels) ** 2
        neighbours = find_neighbours(
            vector, mean_shares, self._postings, self._placement.memberships, eligible, _VOTERS
        )
        tags = suggest_tags(
            vector, neighbours, self.generation.side_modalities[TAGS], self._postings, document.tags
        )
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


def current_generation(store: DataSource) -> str:
    if (name := store.current()) is None:
        raise NotFoundError(f"there is no index in {store}; make one with `build`")
    return name


def _values(document: Document) -> dict[str, Any]:
    return {field.name: getattr(document, field.name) for field in fields(Metadata)}
