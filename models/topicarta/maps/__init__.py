"""Turning a hierarchy into a map: the order of its topics, and their cells."""

from topicarta.maps.polygons import area, is_convex, plumpness, rectangle
from topicarta.maps.spectrum import extend_order, hellinger_distances, spectrum_order
from topicarta.maps.succession import kept_bearings, kept_neighbours, succeed
from topicarta.maps.tiling import Tiling, retile, tile, tile_ranked
from topicarta.maps.treemap import Treemap

__all__ = [
    "Tiling",
    "Treemap",
    "area",
    "extend_order",
    "hellinger_distances",
    "is_convex",
    "kept_bearings",
    "kept_neighbours",
    "plumpness",
    "rectangle",
    "retile",
    "spectrum_order",
    "succeed",
    "tile",
    "tile_ranked",
]
