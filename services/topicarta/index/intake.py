"""Works out the documents of the next generation, counting only those that are new."""

from collections.abc import Collection as Names
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from topicarta.arrays import Integers, Mask
from topicarta.corpus import Document
from topicarta.corpus.collection import Collection
from topicarta.index.catalog import Catalog
from topicarta.index.generation import Generation
from topicarta.index.settings import Settings
from topicarta.stores import DataSource, Draft

NEW = -1


@dataclass(frozen=True)
class Intake:
    catalog: Catalog
    collection: Collection
    before: Integers
    """The row that each document's key had in the last generation, or NEW."""
    counted: Mask
    """The documents that are new, or whose words or tags changed."""
    changed: int
    """How many documents differ in any way from those of the same key."""
    kept: Sequence[int]
    """The rows of the sources that were not read again. They come first."""
    read: Sequence[Document]

    @classmethod
    def first(cls, read: Sequence[Document], settings: Settings) -> "Intake":
        before = np.full(len(read), NEW)
        collection = Collection.of(read, settings.phraser, settings.languages)
        return cls(Catalog.of(read), collection, before, before == NEW, 0, [], read)

    @classmethod
    def counted_already(cls, catalog: Catalog, collection: Collection) -> "Intake":
        """Documents for a map that is not stored."""
        before = np.full(len(collection), NEW)
        return cls(catalog, collection, before, before == NEW, 0, [], [])

    @classmethod
    def after(
        cls,
        last: Generation,
        name: str,
        store: DataSource,
        read: Sequence[Document],
        dropped: Names[str],
    ) -> "Intake":
        """Generation `name` without its `dropped` sources, and with the documents just read."""
        is_dropped = np.array([source in dropped for source in last.collection.sources])
        kept, rows = np.flatnonzero(~is_dropped), np.flatnonzero(is_dropped).tolist()
        stored = store.documents(name, rows) if read else []
        known = {document.key: (row, document) for row, document in zip(rows, stored, strict=False)}
        twins = [known.get(document.key, (NEW, None)) for document in read]
        before = np.concatenate([kept, [row for row, _ in twins]]).astype(np.intp)
        pairs = list(zip(read, (old for _, old in twins), strict=True))
        counted = np.array([False] * len(kept) + [not _counts_alike(*pair) for pair in pairs])
        changed = sum(old is not None and old != new for new, old in pairs)
        fresh = [read[row - len(kept)] for row in np.flatnonzero(counted).tolist()]
        order = np.where(counted, len(last.collection) + counted.cumsum() - 1, before)
        terms = last.postings.vocabulary
        added = Collection.of(fresh, terms.phrasebook, terms.languages)
        collection = last.collection.join(added).take(order)
        catalog = last.catalog.take(kept).join(Catalog.of(read))
        return cls(catalog, collection, before, counted, changed, kept.tolist(), read)

    def save_documents(self, draft: Draft, last: str | None) -> None:
        if last and self.kept:
            draft.keep_documents(last, self.kept)
        draft.save_documents(self.read)


def _counts_alike(new: Document, old: Document | None) -> bool:
    return old is not None and _content(new) == _content(old)


def _content(document: Document) -> tuple[object, ...]:
    return document.title, document.text, document.tags, document.author, document.bags
