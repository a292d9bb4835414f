"""Power diagrams whose cells have given areas, compiled by Numba.

Site i owns the points x of a convex boundary where |x - site_i|² - power_i is least. Raising
a power enlarges its cell, and Newton's method finds the powers that give the wanted areas.
"""

import numpy as np
from numba import njit

from topicarta.maps.polygons import Floats

_NEWTON_STEPS = 200
_HALVINGS = 40
_RIM = -1.0
"""Stands for the neighbour across an edge of the boundary."""


@njit(cache=True, nogil=True)
def _clip(cell: Floats, count: int, a: float, b: float, c: float, other: int, out: Floats) -> int:
    """Write the part of `cell` where ax + by <= c to `out`, and return its number of corners."""
    kept = 0
    for k in range(count):
        after = k + 1 if k + 1 < count else 0
        here = a * cell[k, 0] + b * cell[k, 1] - c
        there = a * cell[after, 0] + b * cell[after, 1] - c
        if here <= 0 and kept < len(out):
            out[kept, 0], out[kept, 1], out[kept, 2] = cell[k, 0], cell[k, 1], cell[k, 2]
            kept += 1
        if (here <= 0) != (there <= 0) and kept < len(out):
            t = here / (here - there)
            out[kept, 0] = cell[k, 0] + t * (cell[after, 0] - cell[k, 0])
            out[kept, 1] = cell[k, 1] + t * (cell[after, 1] - cell[k, 1])
            out[kept, 2] = other if here <= 0 else cell[k, 2]
            kept += 1
    return kept


@njit(cache=True, nogil=True)
def _carve(
    boundary: Floats, sites: Floats, powers: Floats, i: int, cell: Floats, spare: Floats
) -> tuple[Floats, int]:
    """Cut cell i out of the boundary, in one of two scratch arrays.

    Its rows are x and y relative to the site, and the neighbour across the edge that starts there.
    """
    count = len(boundary)
    for k in range(count):
        cell[k, 0], cell[k, 1] = boundary[k, 0] - sites[i, 0], boundary[k, 1] - sites[i, 1]
        cell[k, 2] = _RIM
    for j in range(len(sites)):
        a, b = sites[j, 0] - sites[i, 0], sites[j, 1] - sites[i, 1]
        c = (a * a + b * b + powers[i] - powers[j]) / 2
        for k in range(count):
            if a * cell[k, 0] + b * cell[k, 1] > c:
                count = _clip(cell, count, a, b, c, j, spare)
                cell, spare = spare, cell
                break
    return cell, count


@njit(cache=True, nogil=True)
def _measure(boundary: Floats, sites: Floats, powers: Floats) -> tuple[Floats, Floats, Floats]:
    """Areas (N,), centroids (N, 2), and the derivatives of areas by powers (N, N)."""
    n = len(sites)
    areas, centroids, slopes = np.zeros(n), np.zeros((n, 2)), np.zeros((n, n))
    first, second = np.zeros((n + len(boundary), 3)), np.zeros((n + len(boundary), 3))
    for i in range(n):
        cell, count = _carve(boundary, sites, powers, i, first, second)
        x = y = 0.0
        for k in range(count):
            after = k + 1 if k + 1 < count else 0
            x0, y0, x1, y1 = cell[k, 0], cell[k, 1], cell[after, 0], cell[after, 1]
            triangle = (x0 * y1 - x1 * y0) / 2
            areas[i] += triangle
            x, y = x + triangle * (x0 + x1) / 3, y + triangle * (y0 + y1) / 3
            if cell[k, 2] != _RIM:
                # A unit of power moves an edge by 1 / (twice the distance between its sites).
                j = int(cell[k, 2])
                apart = (sites[j, 0] - sites[i, 0]) ** 2 + (sites[j, 1] - sites[i, 1]) ** 2
                slope = np.sqrt(((x1 - x0) ** 2 + (y1 - y0) ** 2) / apart) / 2
                slopes[i, j] -= slope
                slopes[i, i] += slope
        if areas[i] > 0:
            centroids[i, 0] = sites[i, 0] + x / areas[i]
            centroids[i, 1] = sites[i, 1] + y / areas[i]
    return areas, centroids, slopes


@njit(cache=True, nogil=True)
def _newton_step(slopes: Floats, areas: Floats, targets: Floats) -> Floats:
    """Solve slopes @ step = targets - areas, destroying `slopes`.

    Only differences of powers matter, so the last stays put. What remains of the Laplacian is
    positive definite and mostly zeros: elimination needs no pivots and skips most rows.
    """
    last = len(areas) - 1
    step = np.zeros(last + 1)
    for i in range(last):
        step[i] = targets[i] - areas[i]
    for i in range(last):
        slopes[i, i] = max(slopes[i, i], 1e-12)
        for j in range(i + 1, last):
            if slopes[j, i] != 0:
                factor = slopes[j, i] / slopes[i, i]
                step[j] -= factor * step[i]
                for k in range(i, last):
                    slopes[j, k] -= factor * slopes[i, k]
    for i in range(last - 1, -1, -1):
        for k in range(i + 1, last):
            step[i] -= slopes[i, k] * step[k]
        step[i] /= slopes[i, i]
    return step


@njit(cache=True, nogil=True)
def _misfit(areas: Floats, targets: Floats) -> tuple[float, float, float]:
    """The sum of squared errors, the worst relative error, and the smallest area."""
    squares, worst, smallest = 0.0, 0.0, np.inf
    for i in range(len(areas)):
        squares += (areas[i] - targets[i]) ** 2
        worst = max(worst, abs(areas[i] / targets[i] - 1))
        smallest = min(smallest, areas[i])
    return squares, worst, smallest


@njit(cache=True, nogil=True)
def fit_powers(
    boundary: Floats, sites: Floats, powers: Floats, targets: Floats, tolerance: float
) -> Floats:
    """Change `powers` in place until areas are within `tolerance` of `targets`.

    Sites are distinct and inside the boundary. Returns the cells' centroids.
    """
    areas, centroids, slopes = _measure(boundary, sites, powers)
    # Newton's method cannot revive an empty cell. With equal powers every cell holds its site.
    for attempt in range(4):
        if _misfit(areas, targets)[2] > 0:
            break
        for i in range(len(powers)):
            powers[i] *= (3 - attempt) / 4
        areas, centroids, slopes = _measure(boundary, sites, powers)

    squares, worst, smallest = _misfit(areas, targets)
    floor = min(smallest, _misfit(targets, targets)[2]) / 2
    for _ in range(_NEWTON_STEPS):
        if worst <= tolerance:
            break
        step = _newton_step(slopes, areas, targets)
        # Go the whole step, then back by halves until the error falls and no cell collapses.
        for halving in range(_HALVINGS):
            for i in range(len(powers)):
                powers[i] += step[i] if halving == 0 else -step[i] * 0.5**halving
            areas, centroids, slopes = _measure(boundary, sites, powers)
            reached, worst, smallest = _misfit(areas, targets)
            if smallest >= floor and reached < squares:
                break
        squares = reached
    return centroids


@njit(cache=True, nogil=True)
def trace(boundary: Floats, sites: Floats, powers: Floats, i: int) -> Floats:
    """The corners of cell i, (K, 3): x, y, and the cell across the next edge, or -1."""
    room = len(sites) + len(boundary)
    cell, count = _carve(boundary, sites, powers, i, np.zeros((room, 3)), np.zeros((room, 3)))
    for k in range(count):
        cell[k, 0] += sites[i, 0]
        cell[k, 1] += sites[i, 1]
    return cell[:count]
