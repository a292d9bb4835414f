"""Works out the documents of the next generation, counting only those that are new."""

from collections.abc import Collection as Names
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from topicarta.arrays import Integers, Mask
from topicarta.corpus import Document
from topicarta.corpus.collection import Collection
from topicarta.corpus.spool import Spool
from topicarta.index.analysis import analyse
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
    read: Spool[Document]

    @classmethod
    def first(cls, read: Spool[Document], settings: Settings) -> "Intake":
        catalog, collection = analyse(
            read, settings.phraser, settings.languages, settings.scheduler
        )
        return replace(cls.counted_already(catalog, collection), read=read)

    @classmethod
    def counted_already(cls, catalog: Catalog, collection: Collection) -> "Intake":
        """Documents for a map that is not stored."""
        before = np.full(len(collection), NEW)
        return cls(catalog, collection, before, before == NEW, 0, [], Spool(Document))

    @classmethod
    def after(
        cls,
        last: Generation,
        name: str,
        store: DataSource,
        read: Spool[Document],
        dropped: Names[str] = (),
        scheduler: str | None = None,
    ) -> "Intake":
        """Generation `name` without its `dropped` sources, and with the documents just read."""
        kept = np.flatnonzero([source not in dropped for source in last.collection.sources])
        catalogs, befores = [last.catalog.take(kept)], list[Integers]([kept])
        fresh, is_fresh, changed = Spool(Document), [False] * len(kept), 0
        for part in read.parts():
            catalogs.append(Catalog.of(part))
            befores.append(_earlier_rows(catalogs[-1], last.catalog))
            twins = iter(store.documents(name, befores[-1][befores[-1] != NEW].tolist()))
            for new, row in zip(part, befores[-1].tolist(), strict=True):
                old = None if row == NEW else next(twins)
                changed += old is not None and old != new
                is_fresh.append(not _counts_alike(new, old))
                fresh.extend([new] if is_fresh[-1] else [])
        before, counted = np.concatenate(befores), np.array(is_fresh)
        terms = last.postings.vocabulary
        _, added = analyse(fresh, terms.phrasebook, terms.languages, scheduler)
        order = np.where(counted, len(last.collection) + counted.cumsum() - 1, before)
        both = Collection.joined([last.collection, added]) if len(added) else last.collection
        catalog = Catalog.joined(catalogs)
        return cls(catalog, both.take(order), before, counted, changed, kept.tolist(), read)

    def save_documents(self, draft: Draft, last: str | None) -> None:
        if last and self.kept:
            draft.keep_documents(last, self.kept)
        draft.save_documents(self.read)


def _earlier_rows(catalog: Catalog, earlier: Catalog) -> Integers:
    rows, (here, there) = np.full(len(catalog.keys), NEW), catalog.rows_of(earlier)
    rows[here] = there
    return rows


def _counts_alike(new: Document, old: Document | None) -> bool:
    return old is not None and _content(new) == _content(old)


def _content(document: Document) -> tuple[object, ...]:
    return document.title, document.text, document.tags, document.author, document.bags
