"""The questions that a map answers: the whole index's, a filtered one's, or a fresh one's."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from topicarta.corpus import Document, read_upload
from topicarta.errors import InputError, TooLargeError
from topicarta.index.answers import (
    Analysis,
    Breakdown,
    DocumentPage,
    DocumentView,
    Overview,
    Passage,
    PlacedDocument,
    Region,
    SearchResult,
    Topic,
    TopicView,
)
from topicarta.index.snapshot import Snapshot
from topicarta.limits import LARGEST_PAGE, LONGEST_QUERY

if TYPE_CHECKING:
    from topicarta.index.atlas import Layout, LayoutRequest, TopicMap


class Explorer:
    """A map to read from. An `Index` is one, and gives others by `filtered` and `remap`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot

    def filtered(self, query: str) -> "Explorer":
        """The same topics with only the documents that match, such as `source:news date:2024`."""
        return Explorer(self._snapshot.filtered(_checked(query))) if query.strip() else self

    def remap(self, query: str = "", *, within: Sequence[int] = ()) -> "Explorer":
        """A fresh map, with its own topics, of the matches under `within`. Nothing is stored."""
        return Explorer(self._snapshot.remapped(_checked(query), tuple(within)))

    def overview(self) -> Overview:
        return self._snapshot.overview

    def topics(self) -> list[Topic]:
        """Every topic, level by level, in spectrum order."""
        return list(self._snapshot.topics)

    def topic(self, topic_id: int) -> TopicView:
        """A topic with its likeliest terms and its related topics."""
        return self._snapshot.topic(topic_id)

    def regions(self) -> list[Region]:
        """Every path that has documents, depth first. Children's counts add up to a parent's."""
        return list(self._snapshot.regions)

    def topic_documents(
        self,
        topic_id: int,
        *,
        within: Sequence[int] = (),
        query: str = "",
        offset: int = 0,
        limit: int = 10,
    ) -> DocumentPage:
        """A topic's documents: matches of `query` first, then the most typical.

        `within` keeps those under the given parents. Topic 0 has the unplaced documents.
        """
        path = (*within, topic_id)
        return self._snapshot.topic_documents(path, _checked(query), _page(offset, limit))

    def search(
        self, query: str, *, within: Sequence[int] = (), offset: int = 0, limit: int = 10
    ) -> SearchResult:
        """Rank the matches under the topics `within`, and count all matches by topic."""
        return self._snapshot.search(_checked(query), tuple(within), _page(offset, limit))

    def breakdown(
        self, query: str = "", *, within: Sequence[int] = (), containing: str = ""
    ) -> Breakdown:
        """Count the matches under `within`, or all there, by source, tag, author and date.

        Only the commonest tags and authors are listed, of those `containing` a text.
        """
        return self._snapshot.breakdown(_checked(query), tuple(within), _checked(containing))

    def document(self, key: str) -> DocumentView:
        """A document with suggested tags and similar documents."""
        return self._snapshot.adviser.view(key)

    def passages(self, key: str) -> list[Passage]:
        """A document's text in passages, each with the topic that explains it best."""
        return list(self._snapshot.adviser.passages(key))

    def documents(
        self,
        query: str = "",
        *,
        within: Sequence[int] = (),
        offset: int = 0,
        limit: int | None = None,
    ) -> Iterator[PlacedDocument]:
        """Every document in the order of reading; or the matches under `within`, best first."""
        if min(offset, limit or 0) < 0:
            raise InputError("offset and limit must not be negative")
        page = slice(offset, None if limit is None else offset + limit)
        return self._snapshot.documents(_checked(query), tuple(within), page)

    def analyze(self, text: str | Path) -> Analysis:
        """Find where a text, or the file at a `Path`, belongs. Nothing is stored."""
        if isinstance(text, Path):
            return self.analyze_file(text.name, text.read_bytes())
        if not text.strip():
            raise InputError("the text is empty")
        return self._snapshot.adviser.analyze(Document.of(text))

    def analyze_file(self, name: str, content: bytes) -> Analysis:
        """`analyze` for a file of any kind that `build` reads; `name` tells the kind."""
        return self._snapshot.adviser.analyze(read_upload(name, content))

    def map(self, aspect: float = 1.6) -> "TopicMap":
        """The topics with their polygons, on a sheet that is `aspect` wide and 1 high."""
        return self._snapshot.atlas.map(aspect)

    def layout(self, request: "LayoutRequest") -> "Layout":
        """The map with some regions grown, or one region divided among documents."""
        return self._snapshot.atlas.layout(request)


def _page(offset: int, limit: int) -> slice:
    if offset < 0:
        raise InputError("offset must not be negative")
    if not 0 <= limit <= LARGEST_PAGE:
        raise InputError(f"limit must be from 0 to {LARGEST_PAGE}; use offset for more")
    return slice(offset, offset + limit)


def _checked(query: str) -> str:
    if len(query) > LONGEST_QUERY:
        raise TooLargeError(f"a query may have {LONGEST_QUERY:,} characters; analyze longer texts")
    return query
