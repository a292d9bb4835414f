"""Turning a hierarchy into a map: the order of its topics, and their cells."""

from topicarta.maps.polygons import area, plumpness, rectangle
from topicarta.maps.tiling import Tiling, retile, tile
from topicarta.maps.treemap import Treemap

__all__ = ["Tiling", "Treemap", "area", "plumpness", "rectangle", "retile", "tile"]
