"""What an index answers with: the same records in Python, the terminal and HTTP."""

from dataclasses import dataclass

from topicarta.corpus.document import Metadata

TopicPath = tuple[int, ...]
"""A chain of topic ids along edges, top level first."""


@dataclass(frozen=True, kw_only=True)
class Topic:
    id: int
    level: int
    name: str
    parents: tuple[int, ...]
    """The main parent comes first."""
    size: int
    """The number of documents whose path passes through the topic."""
    words: tuple[str, ...]
    tags: tuple[str, ...]
    position: float
    """Where the topic lies on the linear spectrum, from 0 to 1, which sets its colour."""


@dataclass(frozen=True)
class Region:
    """The documents under one path. A subtopic has a region under each of its parents."""

    path: TopicPath
    count: int


@dataclass(frozen=True)
class TopicWeight:
    id: int
    weight: float


@dataclass(frozen=True)
class TopicCount:
    id: int
    count: int


@dataclass(frozen=True)
class Term:
    text: str
    probability: float
    """p(w | t)"""
    lift: float
    """p(w | t) / p(w). LDAvis's relevance is λ ln(probability) + (1 − λ) ln(lift)."""


@dataclass(frozen=True, kw_only=True)
class TopicView(Topic):
    terms: tuple[Term, ...]
    """Its hundred likeliest."""
    related: tuple[TopicWeight, ...]
    """The topics of its level whose words overlap the most with its own, from 0 to 1."""


@dataclass(frozen=True)
class SourceSize:
    name: str
    size: int


@dataclass(frozen=True, kw_only=True)
class Overview:
    generation: str
    size: int
    unplaced: int
    sources: tuple[SourceSize, ...]
    topic_counts: tuple[int, ...]
    """How many topics each level has."""


@dataclass(frozen=True)
class Fragment:
    """A run of a snippet's text; runs that match the query are flagged."""

    text: str
    match: bool


@dataclass(frozen=True, kw_only=True)
class Listing(Metadata):
    """A document without its text, as lists show it."""

    path: TopicPath
    topics: tuple[TopicWeight, ...]
    snippet: str
    """The passage that best matches the query; without one, the document's opening."""
    fragments: tuple[Fragment, ...]
    """The snippet again, cut at the matching words."""
    match: bool
    """Whether the document matches the query."""


@dataclass(frozen=True, kw_only=True)
class Similar(Listing):
    shared: tuple[str, ...]
    """The most telling words that the two texts have in common."""


@dataclass(frozen=True)
class Passage:
    text: str
    topic: int
    """One of the text's own lowest topics, or 0 where none of them stands out."""


@dataclass(frozen=True, kw_only=True)
class PlacedDocument(Metadata):
    text: str
    path: TopicPath
    """Empty if the document has no usable words."""
    topics: tuple[TopicWeight, ...]
    """Level by level, heaviest first."""


@dataclass(frozen=True, kw_only=True)
class DocumentView(PlacedDocument):
    suggested_tags: tuple[str, ...]
    similar: tuple[Similar, ...]


@dataclass(frozen=True)
class DocumentPage:
    total: int
    documents: tuple[Listing, ...]


@dataclass(frozen=True, kw_only=True)
class SearchResult:
    total: int
    hits: tuple[Listing, ...]
    topics: tuple[TopicCount, ...]
    """Matches in each topic that has any: level by level, most first."""
    regions: tuple[Region, ...]
    """The same matches, counted by path."""
    suggestion: str
    """The query with its typos corrected; empty if it has none."""


@dataclass(frozen=True)
class Tally:
    name: str
    count: int


@dataclass(frozen=True)
class SourceTally(Tally):
    regions: tuple[Region, ...]
    """Where its documents lie; given for the eight largest sources."""


@dataclass(frozen=True)
class Period:
    name: str
    """As a `date:` filter takes it: 2024-03-01, 2024-03, 2024 or 2020..2024."""
    count: int
    total: int
    """All the map's documents of the period, of which `count` is a share."""


@dataclass(frozen=True, kw_only=True)
class Breakdown:
    total: int
    sources: tuple[SourceTally, ...]
    tags: tuple[Tally, ...]
    authors: tuple[Tally, ...]
    timeline: tuple[Period, ...]
    """Empty if no document has a date."""


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """Where a text from outside the collection belongs."""

    title: str
    path: TopicPath
    topics: tuple[TopicWeight, ...]
    suggested_tags: tuple[str, ...]
    similar: tuple[Similar, ...]
    passages: tuple[Passage, ...]
    """Of its first 100,000 characters."""
