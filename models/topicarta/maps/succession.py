"""Carrying a tiling over to a later state, in which cells have come, gone and changed size.

Fitting areas to fixed sites is optimal transport, which moves cells without turning them. So the
survivors keep their sites, and all that has to be chosen is where the newcomers start.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from topicarta.maps.curves import paths, stations
from topicarta.maps.polygons import Floats, area, carry, contains, hull, plumpness, rectangle
from topicarta.maps.tiling import CELL_BUDGET, Tiling, relax, shares_of, tile

Origins = Sequence[int | None]
"""For each cell, its index in the earlier tiling; None for a newcomer."""

_CROWDING = 0.2
"""Newcomers with more than this share of the area may push the survivors into a corner."""
_BULKY = 3
"""A run as large as this many survivors would part them; smaller ones stay among them."""
_SMALLEST_SCALE = 0.2
"""Sites that start closer together than this would make the fit slow and unsteady."""
_ELBOW_ROOM = 0.01
_UNNOTICED = 0.02
"""A loss of plumpness that is not worth moving any site for."""
_STEPS_PER_ROUND = 3
_ROUNDS = 8
_LEAST_GAIN = 0.004
"""Lloyd's method also makes cells drift, so it stops once they gain less plumpness than this."""


def succeed(
    earlier: Tiling, origins: Origins, boundary: Floats, weights: Sequence[float]
) -> Tiling:
    """Tile `boundary` so that the cells which `earlier` had keep their neighbours and bearings."""
    kept = _survivors(origins)
    if not kept:
        return tile(boundary, weights)
    shares = shares_of(weights)
    # The survivors spread over whatever the others have left.
    land = hull(np.concatenate([earlier.sites[list(kept)], *(earlier.polygons[i] for i in kept)]))
    sites = np.zeros((len(origins), 2))
    sites[list(kept.values())] = carry(earlier.sites[list(kept)], land, boundary)
    if len(kept) == len(origins) == len(earlier.sites):
        refitted = relax(boundary, sites, shares, 0)
        if _shapeliness(refitted) > _shapeliness(earlier) - _UNNOTICED:
            return refitted
    runs = [
        list(run) for new, run in groupby(range(len(origins)), lambda i: origins[i] is None) if new
    ]
    for run in runs:
        hosts = [o for i in _beside(run, len(origins)) if (o := origins[i]) is not None]
        gap = carry(_gap(earlier, hosts, leading=run[0] == 0)[None], land, boundary)[0]
        sites[run] = _huddle(gap, run, sites, shares, boundary)
    starts = [sites, *_cornered(sites, runs, shares, boundary)]
    attempts = (_plump(boundary, s, shares) for s in starts[: 1 + CELL_BUDGET // len(shares)])
    return max(attempts, key=lambda later: _merit(earlier, origins, later))


def kept_bearings(earlier: Tiling, origins: Origins, later: Tiling) -> float:
    """The share of the left-right and above-below orders among survivors that still hold."""
    now = _survivors(origins)
    before, after = earlier.sites[list(now)], later.sites[list(now.values())]
    reversals = ((before[:, None] - before) * (after[:, None] - after) < 0).sum()
    return float(1 - reversals / max(1, 2 * len(now) * (len(now) - 1)))


def kept_neighbours(earlier: Tiling, origins: Origins, later: Tiling) -> float:
    """The share of the borders between survivors that still exist."""
    now = _survivors(origins)
    borders = [(now[a], now[b]) for a in now for b in earlier.neighbours[a] if b in now]
    return 1 - sum(j not in later.neighbours[i] for i, j in borders) / max(1, len(borders))


def _survivors(origins: Origins) -> dict[int, int]:
    """Each survivor's later index, by its earlier one."""
    return {origin: i for i, origin in enumerate(origins) if origin is not None}


def _merit(earlier: Tiling, origins: Origins, later: Tiling) -> float:
    return (
        2 * kept_bearings(earlier, origins, later)
        + kept_neighbours(earlier, origins, later)
        - later.breaks / len(origins)
        + min(map(plumpness, later.polygons)) / 2
    )


def _beside(run: list[int], count: int) -> list[int]:
    return [i for i in (run[0] - 1, run[-1] + 1) if 0 <= i < count]


def _gap(earlier: Tiling, hosts: list[int], *, leading: bool) -> Floats:
    """Where a run starts: in a corner of its first host, towards the other or else outwards.

    On an edge, a small cell between two large ones would be a sliver.
    """
    corners = earlier.polygons[hosts[0]]
    if len(hosts) > 1:
        best = np.hypot(*(corners - earlier.sites[hosts[1]]).T).argmin()
    else:
        best = np.hypot(*(corners - earlier.boundary.mean(axis=0)).T).argmax()
    # The first survivor may host a run on each side, and the two must not start at one point.
    gap: Floats = corners[best] + (0.2 if leading else 0.1) * (corners.mean(axis=0) - corners[best])
    return gap


def _huddle(gap: Floats, run: list[int], sites: Floats, shares: Floats, boundary: Floats) -> Floats:
    """Sites for a run, so close around `gap` that they swell as one and let nobody in between."""
    # Even beside a speck or the rim, the sites need some room to be told apart.
    gap = gap + _ELBOW_ROOM * (boundary.mean(axis=0) - gap)
    reach = max(np.hypot(*(sites - gap).T).min() / 2, _ELBOW_ROOM * np.sqrt(area(boundary)))
    while not contains(boundary, gap + (rectangle(1, 1) - 0.5) * reach).all() and reach > 1e-9:
        reach /= 2
    routes = [gap + (path - 0.5) * reach for path in paths(len(run), 1)]
    return _line_up(routes, run, sites, shares)


def _cornered(
    sites: Floats, runs: list[list[int]], shares: Floats, boundary: Floats
) -> Iterator[Floats]:
    """Starts in which the old map shrinks whole into a corner, and newcomers take the rest."""
    usual = np.delete(shares, [i for run in runs for i in run]).mean()
    crowd = [i for run in runs if shares[run].sum() > _BULKY * usual for i in run]
    if shares[crowd].sum() < _CROWDING:
        return
    scale = max(_SMALLEST_SCALE, np.sqrt(np.delete(shares, crowd).sum()))
    width, height = np.ptp(boundary, axis=0)
    routes = [carry(path, rectangle(1, 1), boundary) for path in paths(len(crowd), width / height)]
    for corner in boundary:
        start, room = corner + (sites - corner) * scale, corner + (boundary - corner) * scale
        around = [route[~contains(room, route)] for route in routes]
        start[crowd] = _line_up([route for route in around if len(route) > 1], crowd, start, shares)
        yield start


def _line_up(routes: list[Floats], run: list[int], sites: Floats, shares: Floats) -> Floats:
    """Sites for a run, along whichever route makes the shortest way through it and its hosts."""
    before, after = sites[max(0, run[0] - 1) : run[0]], sites[run[-1] + 1 : run[-1] + 2]

    def length(line: Floats) -> float:
        return float(np.hypot(*np.diff(np.concatenate([before, line, after]), axis=0).T).sum())

    line = min((stations(route, shares[run] / shares[run].sum()) for route in routes), key=length)
    # Specks may share a point of a coarse route, so each is drawn inwards by its own amount.
    parted: Floats = line + (line.mean(axis=0) - line) * np.linspace(0, 0.05, len(run))[:, None]
    return parted


def _shapeliness(tiling: Tiling) -> float:
    plump = [plumpness(polygon) for polygon in tiling.polygons]
    return (sum(plump) / len(plump) + min(plump)) / 2


def _plump(boundary: Floats, sites: Floats, shares: Floats) -> Tiling:
    reached = 0.0
    for _ in range(_ROUNDS):
        tiling = relax(boundary, sites, shares, _STEPS_PER_ROUND)
        before, reached, sites = reached, _shapeliness(tiling), tiling.sites
        if reached - before < _LEAST_GAIN:
            break
    return tiling
