"""The one door to an index, for Python, the command line and the bridges."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Self

from topicarta.artm import Model
from topicarta.corpus import Document, Fields, as_sources, read_upload
from topicarta.errors import InputError, NotFoundError, TooLargeError
from topicarta.index.answers import (
    Analysis,
    DocumentPage,
    DocumentView,
    Overview,
    PlacedDocument,
    Region,
    SearchResult,
    Topic,
)
from topicarta.index.settings import Settings
from topicarta.index.snapshot import Snapshot
from topicarta.stores import DataSource, open_store

if TYPE_CHECKING:
    from topicarta.index.atlas import Layout, LayoutRequest, TopicMap

DEFAULT_PATH = "topicarta-index"
LARGEST_PAGE = 100
LONGEST_QUERY = 10_000
_USUAL_FIELDS = Fields()


class Index:
    """A collection with its map of topics. Get one from `Index.build` or `Index.open`."""

    def __init__(self, store: DataSource) -> None:
        self._store = store
        self._snapshot = Snapshot(store, self._current())

    @classmethod
    def build(
        cls,
        sources: object,
        path: str | PathLike[str] = DEFAULT_PATH,
        *,
        store: str | None = None,
        topics: int | Sequence[int] | None = None,
        seed: int = 0,
        fields: Fields = _USUAL_FIELDS,
    ) -> Self:
        """Map `sources` (paths, iterables of dicts or strings, data frames) and open the result.

        `topics` gives the number on each level, top first. `store` is a MongoDB URL.
        """
        from topicarta.index.building import build

        levels = (topics,) if isinstance(topics, int) else topics
        settings = Settings(topics=None if levels is None else tuple(levels), seed=seed)
        with open_store(Path(path), store) as opened:
            build(opened, as_sources(sources), fields, settings)
        return cls.open(path, store=store)

    @classmethod
    def open(cls, path: str | PathLike[str] = DEFAULT_PATH, *, store: str | None = None) -> Self:
        with ExitStack() as on_failure:
            index = cls(on_failure.enter_context(open_store(Path(path), store)))
            on_failure.pop_all()
        return index

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def generation(self) -> str:
        """Names the state that answers come from; every build makes a new one."""
        return self._snapshot.name

    @property
    def model(self) -> Model:
        """The trained model, with Φ and Ψ of each level."""
        return self._snapshot.generation.model

    def refresh(self) -> bool:
        """Switch to what a later build has published. Returns whether there was any."""
        if (current := self._current()) == self.generation:
            return False
        self._snapshot = Snapshot(self._store, current)
        return True

    def warm_up(self) -> None:
        """Load the kernels and dictionaries now, so that the first real answer is quick."""
        words = " ".join(word for topic in self.topics() for word in topic.words[:1])
        self.analyze(words)
        self.search(words[:100])
        self.map()

    def overview(self) -> Overview:
        return self._snapshot.overview

    def topics(self) -> list[Topic]:
        """Every topic, level by level, in spectrum order."""
        return list(self._snapshot.generation.placement.topics)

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

    def document(self, key: str) -> DocumentView:
        """A document with suggested tags and similar documents."""
        return self._snapshot.document(key)

    def documents(self) -> Iterator[PlacedDocument]:
        """Every document, in the order in which it was read."""
        return self._snapshot.documents()

    def analyze(self, text: str) -> Analysis:
        """Find where a text belongs, without storing it."""
        if not text.strip():
            raise InputError("the text is empty")
        return self._snapshot.analyze(Document(key="", source="", id="", title="", text=text))

    def analyze_file(self, name: str, content: bytes) -> Analysis:
        """`analyze` for a file of any kind that `build` reads; `name` tells the kind."""
        return self._snapshot.analyze(read_upload(name, content))

    def map(self, aspect: float = 1.6) -> "TopicMap":
        """The topics with their polygons, on a sheet that is `aspect` wide and 1 high."""
        return self._snapshot.atlas.map(aspect)

    def layout(self, request: "LayoutRequest") -> "Layout":
        """The map with some regions grown, or one region divided among documents."""
        return self._snapshot.atlas.layout(request)

    def _current(self) -> str:
        if (generation := self._store.current()) is None:
            raise NotFoundError(f"there is no index in {self._store}; make one with `build`")
        return generation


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
