"""Fetches a generation's documents from the store, and sets them beside their places."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from topicarta.arrays import Floats, Integers
from topicarta.corpus import Document
from topicarta.corpus.document import Metadata
from topicarta.index.answers import Fragment, Listing, PlacedDocument
from topicarta.index.generation import Generation
from topicarta.search import Highlighter, Query
from topicarta.stores import DataSource

_BATCH = 1000


@dataclass(frozen=True)
class Shelf:
    store: DataSource
    name: str
    """Of the stored generation."""
    generation: Generation
    stored_rows: Integers | None = None
    """Where the documents are in the store, if `generation` maps only some of them."""

    def part(self, generation: Generation, rows: Integers) -> "Shelf":
        return replace(self, generation=generation, stored_rows=self._stored(rows))

    def fetch(self, rows: Integers) -> list[Document]:
        return list(self.store.documents(self.name, self._stored(rows).tolist()))

    def look_up(self, key: str) -> tuple[int, Document]:
        """A document with its row."""
        row = self.generation.catalog.row_of(key)
        return row, self.fetch(np.array([row]))[0]

    def placed(self, rows: Integers) -> Iterator[PlacedDocument]:
        for start in range(0, len(rows), _BATCH):
            batch = rows[start : start + _BATCH]
            for row, document in zip(batch.tolist(), self.fetch(batch), strict=True):
                yield PlacedDocument(**self.values(document, row), text=document.text)

    def listings(
        self, rows: Integers, query: Query | None = None, scores: Floats | None = None
    ) -> tuple[Listing, ...]:
        highlighter = Highlighter(query or Query(), self.generation.postings.vocabulary)
        listings = []
        for row, document in zip(rows.tolist(), self.fetch(rows), strict=True):
            fragments = tuple(Fragment(*run) for run in highlighter.fragments(document.text))
            listing = Listing(
                **self.values(document, row),
                snippet="".join(fragment.text for fragment in fragments),
                fragments=fragments,
                match=scores is not None and bool(scores[row] > 0),
            )
            listings.append(listing)
        return tuple(listings)

    def values(self, document: Document, row: int) -> dict[str, Any]:
        """The fields that every record of a document has."""
        placement = self.generation.placement
        return {
            **values_of(document, Metadata),
            "path": placement.path_ids(placement.paths[row]),
            "topics": placement.weights(placement.memberships, row),
        }

    def _stored(self, rows: Integers) -> Integers:
        return rows if self.stored_rows is None else self.stored_rows[rows]


def values_of(record: Metadata, kind: type[Metadata] | None = None) -> dict[str, Any]:
    """A record's fields, or those that it has from `kind`, without copying their values."""
    return {field.name: getattr(record, field.name) for field in fields(kind or record)}
