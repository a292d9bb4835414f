"""The geometry of an index's map, on a sheet that is `aspect` wide and 1 high."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from topicarta.errors import InputError, NotFoundError, TooLargeError
from topicarta.index.answers import Overview, Region, Topic, TopicPath
from topicarta.maps import Tiling, Treemap, rectangle, tile

NARROWEST, WIDEST = 0.1, 10.0
MOST_DOCUMENT_CELLS = 50

Polygon = list[list[float]]


@dataclass(frozen=True, kw_only=True)
class Cell:
    """The points x of its parent where |x - site|² - power is less than for any sibling.

    Blending the sites and powers of two layouts gives a true tiling at every step between them.
    """

    site: list[float]
    power: float
    polygon: Polygon


@dataclass(frozen=True, kw_only=True)
class RegionCell(Cell):
    path: TopicPath
    count: int
    grown: bool


@dataclass(frozen=True, kw_only=True)
class MappedTopic(Topic):
    polygon: Polygon
    """Its largest region; empty if it has no documents."""


@dataclass(frozen=True, kw_only=True)
class TopicMap:
    aspect: float
    overview: Overview
    topics: list[MappedTopic]
    regions: list[RegionCell]
    """Parents before their children, and siblings in spectrum order."""


@dataclass(frozen=True)
class Emphasis:
    """How strongly a search or an upload points at a region, on any scale."""

    path: TopicPath
    weight: float


@dataclass(frozen=True, kw_only=True)
class LayoutRequest:
    aspect: float = 1.6
    emphasis: tuple[Emphasis, ...] = ()
    within: TopicPath = ()
    """The region to divide among `documents`."""
    documents: tuple[float, ...] = ()
    """A weight for each document cell wanted."""


@dataclass(frozen=True, kw_only=True)
class Layout:
    regions: list[RegionCell]
    documents: list[Cell]


class Atlas:
    """Draws the map of one generation, and keeps the drawings that were asked for last."""

    def __init__(
        self, overview: Overview, topics: Sequence[Topic], regions: Sequence[Region]
    ) -> None:
        self._overview = overview
        self._topics = topics
        self._counts = {region.path: region.count for region in regions}
        self._treemap = lru_cache(maxsize=32)(self._draw)

    def map(self, aspect: float = 1.6) -> TopicMap:
        """Every topic and region, with areas in proportion to their numbers of documents."""
        regions = self.layout(LayoutRequest(aspect=aspect)).regions
        largest = {r.path[-1]: r.polygon for r in sorted(regions, key=lambda r: r.count)}
        topics = [MappedTopic(**vars(t), polygon=largest.get(t.id, [])) for t in self._topics]
        return TopicMap(aspect=aspect, overview=self._overview, topics=topics, regions=regions)

    def layout(self, request: LayoutRequest) -> Layout:
        """The map with its emphasized regions grown, and document cells inside one region."""
        self._check(request)
        treemap = self._treemap(request.aspect)
        treemap = treemap.emphasize({each.path: each.weight for each in request.emphasis})
        regions = [
            RegionCell(
                **vars(cell), path=path, count=self._counts[path], grown=path in treemap.grown
            )
            for parent, tiling in treemap.tilings.items()
            for path, cell in zip(treemap.children[parent], _cells(tiling), strict=True)
        ]
        if not request.documents:
            return Layout(regions=regions, documents=[])
        documents = _cells(tile(treemap.polygons[request.within], request.documents))
        return Layout(regions=regions, documents=documents)

    def _draw(self, aspect: float) -> Treemap:
        return Treemap.draw(rectangle(aspect, 1), self._counts)

    def _check(self, request: LayoutRequest) -> None:
        if not NARROWEST <= request.aspect <= WIDEST:
            raise InputError(f"aspect must be between {NARROWEST:g} and {WIDEST:g}")
        if len(request.documents) > MOST_DOCUMENT_CELLS:
            raise TooLargeError(f"ask for at most {MOST_DOCUMENT_CELLS} document cells at a time")
        if len(request.emphasis) > len(self._counts):
            raise TooLargeError("emphasis has more entries than the map has regions")
        weights = [*request.documents, *(each.weight for each in request.emphasis)]
        if not all(0 <= weight < math.inf for weight in weights):
            raise InputError("weights must be finite and not negative")
        for path in (request.within, *(each.path for each in request.emphasis)):
            if path and path not in self._counts:
                raise NotFoundError(f"the map has no region {list(path)}; load the map again")


def _cells(tiling: Tiling) -> list[Cell]:
    parts = zip(tiling.sites.tolist(), tiling.powers.tolist(), tiling.polygons, strict=True)
    return [Cell(site=site, power=power, polygon=shape.tolist()) for site, power, shape in parts]
