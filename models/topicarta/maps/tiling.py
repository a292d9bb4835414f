"""Dividing a convex polygon into plump cells of given weights."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from topicarta.maps.curves import paths, serpentine, stations
from topicarta.maps.polygons import Floats, area, carry, plumpness, rectangle

_SMALLEST_SHARE = 1e-7
"""What a weight of zero gets, so that every cell exists."""
_TOLERANCE = 1e-4
_ROUGH_TOLERANCE = 0.05
_SETTLING_STEPS = 24
_ADJUSTING_STEPS = 3
_PLUMP_ENOUGH = 0.7
CELL_BUDGET = 600
"""Cells laid out over all the attempts at one tiling; larger tilings get fewer attempts."""


@dataclass(frozen=True)
class Tiling:
    """A power diagram: cell i is where |x - sites[i]|² - powers[i] is least."""

    boundary: Floats
    sites: Floats
    powers: Floats
    polygons: list[Floats]
    neighbours: list[set[int]]

    @property
    def breaks(self) -> int:
        """How many cells do not touch the one before them."""
        return sum(i - 1 not in self.neighbours[i] for i in range(1, len(self.neighbours)))


def tile(boundary: Floats, weights: Sequence[float]) -> Tiling:
    """Give each weight a cell, with consecutive cells adjacent wherever that can be found."""
    shares = shares_of(weights)
    width, height = np.ptp(boundary, axis=0)
    routes = islice(paths(len(shares), width / height), max(1, CELL_BUDGET // len(shares)))
    attempts = (_settle(boundary, route, shares) for route in routes)
    best = next(attempts)
    least = _flaws(best)
    while least > (0, -_PLUMP_ENOUGH) and (attempt := next(attempts, None)):
        if attempt.breaks <= best.breaks and (flaws := _flaws(attempt)) < least:
            best, least = attempt, flaws
    return best


def tile_ranked(boundary: Floats, weights: Sequence[float]) -> Tiling:
    """Give each weight a cell, from the first at the top left to the last at the bottom right."""
    # With an odd number of rows, the path ends on the right.
    rows = int(np.sqrt(len(weights))) | 1
    return _settle(boundary, serpentine(rows), shares_of(weights))


def retile(tiling: Tiling, boundary: Floats, weights: Sequence[float]) -> Tiling:
    """Fit a tiling to a new boundary and new weights, keeping its cells' neighbours."""
    sites = carry(tiling.sites, tiling.boundary, boundary)
    return relax(boundary, sites, shares_of(weights), _ADJUSTING_STEPS)


def _flaws(tiling: Tiling) -> tuple[int, float]:
    return tiling.breaks, -min(map(plumpness, tiling.polygons))


def shares_of(weights: Sequence[float]) -> Floats:
    """Weights as positive fractions of their sum."""
    relative = np.array(weights, dtype=np.float64) / (max(weights) or 1)
    shares: Floats = np.maximum(relative, _SMALLEST_SHARE)
    return shares / float(shares.sum())


def _settle(boundary: Floats, path: Floats, shares: Floats) -> Tiling:
    # Lloyd's method would keep the symmetry of the path, and leave a grid of boxes.
    jitter = np.random.default_rng(0).random((len(shares), 2)) - 0.5
    start = stations(path, shares) * 0.9 + 0.05 + jitter * min(0.09, 0.3 / np.sqrt(len(shares)))
    return relax(boundary, carry(start, rectangle(1, 1), boundary), shares, _SETTLING_STEPS)


def relax(boundary: Floats, sites: Floats, shares: Floats, steps: int) -> Tiling:
    """Lloyd's method: fit the areas, move each site to its cell's centroid, and repeat."""
    from topicarta.maps.power import fit_powers, trace

    whole, powers = area(boundary), np.zeros(len(shares))
    # Specks would force tiny Newton steps, so they stay larger until the sites have settled.
    padded = np.maximum(shares, 0.05 / len(shares))
    padded *= whole / padded.sum()
    for _ in range(steps):
        sites = fit_powers(boundary, sites, powers, padded, _ROUGH_TOLERANCE)
    fit_powers(boundary, sites, powers, shares * whole, _TOLERANCE)
    cells = [trace(boundary, sites, powers, i) for i in range(len(sites))]
    polygons = [cell[:, :2].copy() for cell in cells]
    neighbours = [{int(j) for j in cell[:, 2].tolist() if j >= 0} for cell in cells]
    return Tiling(boundary, sites, powers, polygons, neighbours)
