"""Answers questions from one generation."""

import hashlib
import weakref
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING

import numpy as np

from topicarta.arrays import Floats, Mask, top
from topicarta.errors import NotFoundError, StoreError
from topicarta.index import disk
from topicarta.index.answering.advice import Adviser
from topicarta.index.answering.breakdown import break_down
from topicarta.index.answering.finding import Finder
from topicarta.index.answering.profile import profile
from topicarta.index.answering.shelf import Shelf
from topicarta.index.answers import (
    Breakdown,
    DocumentPage,
    Overview,
    PlacedDocument,
    Region,
    SearchResult,
    SourceSize,
    Topic,
    TopicCount,
    TopicPath,
    TopicView,
)
from topicarta.index.names import given_names
from topicarta.index.placement import NO_TOPIC
from topicarta.stores import DataSource

if TYPE_CHECKING:
    from topicarta.index.atlas import Atlas

_FILTERS_KEPT, _REMAPS_KEPT = 16, 4


class Snapshot:
    """Arguments are trusted here; `Explorer` checks them."""

    def __init__(
        self,
        shelf: Shelf,
        names: dict[int, str],
        twin: "Snapshot | None" = None,
        shown: Mask | None = None,
    ) -> None:
        """`names` are people's own for topics. Only the documents that are `shown` count.

        A `twin` of the same shelf lends what it has prepared.
        """
        self.name, self.generation, self.names = shelf.name, shelf.generation, names
        self._shelf, self._placement = shelf, shelf.generation.placement
        self._finder: Finder = twin._finder if twin else Finder(shelf.generation)
        self._shown = self._placement.under([]) if shown is None else shown
        self.adviser = Adviser(shelf, self._finder)
        # Without a cycle, a generation's memory and files go as soon as it is replaced.
        self._filters = lru_cache(_FILTERS_KEPT)(partial(Snapshot._filtered, weakref.proxy(self)))
        self._fresh: Callable[[bytes], Snapshot] = (
            twin._fresh if twin else lru_cache(_REMAPS_KEPT)(partial(_fresh_map, shelf))
        )

    @classmethod
    def latest(cls, store: DataSource, known: "Snapshot | None" = None) -> "Snapshot":
        """What the store has now; `known` itself, if nothing has changed since."""
        name, names = current_generation(store), given_names(store)
        if known and known.name == name:
            return known if known.names == names else cls(known._shelf, names, known)
        try:
            return cls(Shelf(store, name, disk.load(store.files(name))), names)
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
        sizes = {each.id: each.count for each in self._counts[0]}
        return [
            replace(topic, name=self.names.get(topic.id, topic.name), size=sizes.get(topic.id, 0))
            for topic in self._placement.topics
        ]

    @property
    def regions(self) -> tuple[Region, ...]:
        return self._counts[1]

    @cached_property
    def overview(self) -> Overview:
        facets = self._finder.facets
        sizes = facets.source_sizes(np.flatnonzero(self._shown))
        return Overview(
            generation=self.version,
            size=int(sizes.sum()),
            unplaced=int(np.count_nonzero(self._inside((NO_TOPIC,)))),
            sources=tuple(map(SourceSize, facets.sources.tokens, sizes.tolist())),
            topic_counts=tuple(map(len, self._placement.levels)),
        )

    @cached_property
    def atlas(self) -> "Atlas":
        from topicarta.index.atlas import Atlas  # Its solver is slow to load.

        earlier = self.generation.lineage.earlier
        if not self._shown.all():  # A filtered map is the whole one, reshaped.
            earlier = (*earlier, self._placement.regions)
        return Atlas(self.overview, self.topics, self.regions, earlier)

    def topic(self, topic_id: int) -> TopicView:
        if topic_id == NO_TOPIC:
            raise NotFoundError("the unplaced documents are not a topic")
        return profile(self.topics[self._placement.column(topic_id)], self.generation)

    def topic_documents(self, path: TopicPath, text: str, page: slice) -> DocumentPage:
        rows, matches = np.flatnonzero(self._inside(path)), self._finder.match(text, self._shown)
        scores = matches.scores[rows]
        # Typicality is at most 1, so every match comes before every other document.
        ranks = np.where(scores > 0, 3 + scores, self._typicality(path)[rows])
        listed = rows[top(ranks, page.stop)[page]]
        return DocumentPage(len(rows), self._shelf.listings(listed, matches.query, matches.scores))

    def search(self, text: str, within: TopicPath, page: slice) -> SearchResult:
        matches = self._finder.match(text, self._shown)
        topics, regions = self._placement.count(matches.scores > 0)
        scores = matches.scores * self._inside(within) if within else matches.scores
        return SearchResult(
            total=int(np.count_nonzero(scores > 0)),
            hits=self._shelf.listings(top(scores, page.stop)[page], matches.query, scores),
            topics=topics,
            regions=regions,
            suggestion=self._finder.speller.suggest(text),
        )

    def breakdown(self, text: str, within: TopicPath, containing: str) -> Breakdown:
        chosen = self._select(text, within) > 0
        return break_down(chosen, self._shown, containing, self._finder, self._placement)

    def documents(self, text: str, within: TopicPath, page: slice) -> Iterator[PlacedDocument]:
        ranks = self._select(text, within)
        return self._shelf.placed(top(ranks, len(ranks) if page.stop is None else page.stop)[page])

    def remapped(self, text: str, within: TopicPath) -> "Snapshot":
        return self._fresh(np.flatnonzero(self._select(text, within)).tobytes())

    def filtered(self, text: str) -> "Snapshot":
        return self._filters(text)

    def _filtered(self, text: str) -> "Snapshot":
        return Snapshot(self._shelf, self.names, self, self._select(text, ()) > 0)

    def _select(self, text: str, within: TopicPath) -> Floats:
        """Ranks for the matches under `within`; with no query, for all the documents there."""
        inside = self._inside(within)
        if text.strip():
            return self._finder.match(text, self._shown).scores * inside
        return self._typicality(within) * inside if within else inside.astype(np.float32)

    def _inside(self, topic_ids: TopicPath) -> Mask:
        return self._placement.under(topic_ids) & self._shown

    def _typicality(self, path: TopicPath) -> Floats:
        return 1 + self._placement.typicality[:, self._placement.level_of(path[-1])]

    @cached_property
    def _counts(self) -> tuple[tuple[TopicCount, ...], tuple[Region, ...]]:
        return self._placement.count(self._shown)


def _fresh_map(shelf: Shelf, selection: bytes) -> Snapshot:
    from topicarta.index.answering.remapping import remap  # It loads the kernels.

    rows = np.frombuffer(selection, np.intp)
    return Snapshot(shelf.part(remap(shelf.generation, rows), rows), {})


def current_generation(store: DataSource) -> str:
    if (name := store.current()) is None:
        raise NotFoundError(f"there is no index in {store}; make one with `build`")
    return name
