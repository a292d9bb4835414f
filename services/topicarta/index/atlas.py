"""The geometry of an index's map, on a sheet that is `aspect` wide and 1 high."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from topicarta.errors import InputError, NotFoundError, TooLargeError
from topicarta.index.answers import Overview, Region, Topic, TopicPath
from topicarta.maps import Tiling, Treemap, is_convex, rectangle, tile_ranked

NARROWEST, WIDEST = 0.1, 10.0
MOST_CELLS = 50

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
    """Asks for the map reshaped by `emphasis`, for cells for `documents`, or for both."""

    aspect: float = 1.6
    emphasis: tuple[Emphasis, ...] = ()
    documents: tuple[float, ...] = ()
    """A weight for each document cell wanted."""
    outline: tuple[tuple[float, float], ...] = ()
    """The convex polygon that those cells fill, such as a region's; else the whole sheet."""


@dataclass(frozen=True, kw_only=True)
class Layout:
    regions: list[RegionCell]
    documents: list[Cell]


class Atlas:
    """Draws the map of one generation."""

    def __init__(
        self,
        overview: Overview,
        topics: Sequence[Topic],
        regions: Sequence[Region],
        earlier: Sequence[Sequence[Region]] = (),
    ) -> None:
        """`earlier` holds the regions of the generations that this one grew from, oldest first."""
        self._overview = overview
        self._topics = topics
        self._counts = _counts(regions)
        self._history = tuple(map(tuple, (*earlier, regions)))

    def map(self, aspect: float = 1.6) -> TopicMap:
        """Every topic and region, with areas in proportion to their numbers of documents."""
        regions = self._regions(_draw(aspect, self._history))
        largest = {r.path[-1]: r.polygon for r in sorted(regions, key=lambda r: r.count)}
        topics = [MappedTopic(**vars(t), polygon=largest.get(t.id, [])) for t in self._topics]
        return TopicMap(aspect=aspect, overview=self._overview, topics=topics, regions=regions)

    def layout(self, request: LayoutRequest) -> Layout:
        """The geometry that a request asks for; the other part of the answer is empty."""
        return Layout(
            regions=self._emphasize(request) if request.emphasis else [],
            documents=_document_cells(request) if request.documents else [],
        )

    def _emphasize(self, request: LayoutRequest) -> list[RegionCell]:
        emphasis = {each.path: each.weight for each in request.emphasis}
        _check_weights(emphasis.values())
        if unknown := emphasis.keys() - self._counts.keys():
            raise NotFoundError(f"the map has no region {list(min(unknown))}; load the map again")
        return self._regions(_draw(request.aspect, self._history).emphasize(emphasis))

    def _regions(self, treemap: Treemap) -> list[RegionCell]:
        grown = treemap.grown
        return [
            RegionCell(**vars(cell), path=path, count=self._counts[path], grown=path in grown)
            for parent, tiling in treemap.tilings.items()
            for path, cell in zip(treemap.children[parent], _cells(tiling), strict=True)
        ]


@lru_cache(maxsize=128)
def _draw(aspect: float, history: tuple[tuple[Region, ...], ...]) -> Treemap:
    """Kept for all atlases: a filtered, renamed or grown map starts from one already drawn."""
    earlier = _draw(aspect, history[:-1]) if len(history) > 1 else None
    return Treemap.draw(_sheet(aspect), _counts(history[-1]), earlier)


def _counts(regions: Sequence[Region]) -> dict[TopicPath, int]:
    return {region.path: region.count for region in regions}


def _sheet(aspect: float) -> NDArray[np.float64]:
    if not NARROWEST <= aspect <= WIDEST:
        raise InputError(f"aspect must be between {NARROWEST:g} and {WIDEST:g}")
    return rectangle(aspect, 1)


def _check_weights(weights: Iterable[float]) -> None:
    if not all(0 <= weight < math.inf for weight in weights):
        raise InputError("weights must be finite and not negative")


def _document_cells(request: LayoutRequest) -> list[Cell]:
    if max(len(request.documents), len(request.outline)) > MOST_CELLS:
        raise TooLargeError(f"give at most {MOST_CELLS} documents, and as many corners")
    _check_weights(request.documents)
    outline = np.array(request.outline, float) if request.outline else _sheet(request.aspect)
    if not (np.abs(outline).max() <= 2 * WIDEST and is_convex(outline)):
        raise InputError("outline must be a convex polygon on the map, wound as the map's are")
    return _cells(tile_ranked(outline, request.documents))


def _cells(tiling: Tiling) -> list[Cell]:
    parts = zip(tiling.sites.tolist(), tiling.powers.tolist(), tiling.polygons, strict=True)
    return [Cell(site=site, power=power, polygon=shape.tolist()) for site, power, shape in parts]
