"""Voronoi treemaps: tilings within tilings, and how a search reshapes them."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from topicarta.maps.polygons import Floats
from topicarta.maps.succession import succeed
from topicarta.maps.tiling import Tiling, retile, tile

Path = tuple[int, ...]

_MOST_GROWN = 5
_LEAST_EMPHASIS = 0.05
"""A region with less than this fraction of its strongest sibling's emphasis does not grow."""
_YIELDED = 0.45
"""The fraction of their area that the other regions give up."""


@dataclass(frozen=True)
class Treemap:
    boundary: Floats
    weights: Mapping[Path, float]
    children: Mapping[Path, list[Path]]
    tilings: Mapping[Path, Tiling]
    """The division of each region that has children; the whole map's path is ()."""
    polygons: Mapping[Path, Floats]
    grown: frozenset[Path] = frozenset()

    @classmethod
    def draw(
        cls, boundary: Floats, weights: Mapping[Path, float], earlier: "Treemap | None" = None
    ) -> "Treemap":
        """Lay out regions that are given parents first, and siblings in the order to keep.

        Those that an `earlier` map had keep their places among each other.
        """
        children = defaultdict(list)
        for path in weights:
            children[path[:-1]].append(path)
        tilings: dict[Path, Tiling] = {}
        polygons: dict[Path, Floats] = {(): boundary}
        for parent, paths in children.items():
            sizes = [weights[path] for path in paths]
            if earlier and parent in earlier.children:
                tilings[parent] = earlier._redivide(parent, polygons[parent], paths, sizes)
            else:
                tilings[parent] = tile(polygons[parent], sizes)
            polygons.update(zip(paths, tilings[parent].polygons, strict=True))
        return cls(boundary, weights, dict(children), tilings, polygons)

    def emphasize(self, emphasis: Mapping[Path, float]) -> "Treemap":
        """Let the most emphasized regions of each parent grow at their siblings' expense."""
        weights, tilings, polygons = dict(self.weights), dict(self.tilings), dict(self.polygons)
        grown: set[Path] = set()
        for parent, paths in self.children.items():
            leaders = _leaders(paths, emphasis)
            if not leaders and polygons[parent] is self.polygons[parent]:
                continue
            grown.update(leaders)
            if leaders:
                others = [path for path in paths if path not in leaders]
                freed = _YIELDED * sum(weights[path] for path in others)
                weights |= {path: weights[path] * (1 - _YIELDED) for path in others}
                weights |= {path: weights[path] + freed * part for path, part in leaders.items()}
            tilings[parent] = retile(tilings[parent], polygons[parent], [weights[p] for p in paths])
            polygons.update(zip(paths, tilings[parent].polygons, strict=True))
        return Treemap(self.boundary, weights, self.children, tilings, polygons, frozenset(grown))

    def _redivide(
        self, parent: Path, boundary: Floats, paths: list[Path], sizes: list[float]
    ) -> Tiling:
        tiling, old = self.tilings[parent], self.children[parent]
        unchanged = paths == old and sizes == [self.weights[path] for path in old]
        if unchanged and np.array_equal(boundary, tiling.boundary):
            return tiling
        places = {path: i for i, path in enumerate(old)}
        return succeed(tiling, [places.get(path) for path in paths], boundary, sizes)


def _leaders(siblings: list[Path], emphasis: Mapping[Path, float]) -> dict[Path, float]:
    """The siblings that grow, each with its part of the area that the others give up."""
    ranked = sorted((p for p in siblings if emphasis.get(p, 0) > 0), key=lambda p: -emphasis[p])
    # Some must be left to give way.
    room = min(_MOST_GROWN, max(1, len(siblings) - 1))
    strengths = {path: emphasis[path] / emphasis[ranked[0]] for path in ranked[:room]}
    strong = {path: value for path, value in strengths.items() if value >= _LEAST_EMPHASIS}
    return {path: value / sum(strong.values()) for path, value in strong.items()}
