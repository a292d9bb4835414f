"""Convex polygons: arrays of corners (K, 2), in the order that makes their area positive."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def rectangle(width: float, height: float) -> Floats:
    return np.array([[0, 0], [width, 0], [width, height], [0, height]], dtype=np.float64)


def _edges(polygon: Floats) -> Floats:
    return np.concatenate((polygon[1:], polygon[:1])) - polygon


def area(polygon: Floats) -> float:
    corners, edges = polygon - polygon[0], _edges(polygon)
    return float(corners[:, 0] @ edges[:, 1] - corners[:, 1] @ edges[:, 0]) / 2


def plumpness(polygon: Floats) -> float:
    """4π area / perimeter²: 1 for a disc, 0.79 for a square, near 0 for a sliver."""
    return float(4 * np.pi * area(polygon) / np.hypot(*_edges(polygon).T).sum() ** 2)


def is_convex(polygon: Floats) -> bool:
    """Whether corners enclose some area, with none of them outside an edge."""
    edges, offsets = _edges(polygon), polygon - polygon[:, None]
    turns = edges[:, :1] * offsets[..., 1] - edges[:, 1:] * offsets[..., 0]
    return area(polygon) > 1e-12 and bool(turns.min() > -1e-12)


def hull(points: Floats) -> Floats:
    from scipy.spatial import ConvexHull

    corners: Floats = points[ConvexHull(points).vertices]
    return corners


def contains(polygon: Floats, points: Floats) -> NDArray[np.bool_]:
    middle, _, normals = _frame(polygon)
    inside: NDArray[np.bool_] = ((points - middle) @ normals).max(axis=1) < 1
    return inside


def _frame(polygon: Floats) -> tuple[Floats, Floats, Floats]:
    """A polygon's middle, its width and height, and its edges' normals.

    The normals (2, K) are scaled so that `(offset @ normals).max()` is 1 on the rim.
    """
    edges = _edges(polygon)
    lengths = np.hypot(edges[:, 0], edges[:, 1])
    middle = lengths @ (polygon + edges / 2) / lengths.sum()
    # The direction of a vanishing edge is only rounding error.
    real = lengths > 1e-6 * lengths.max()
    normals = edges[real, ::-1] * (1, -1)
    reach = ((polygon[real] - middle) * normals).sum(axis=1)
    return middle, polygon.max(axis=0) - polygon.min(axis=0), normals.T / reach


def carry(points: Floats, source: Floats, target: Floats) -> Floats:
    """Move points (N, 2) from one polygon into another, keeping their arrangement.

    Each keeps its bearing from the middle, and its fraction of the way to the rim.
    """
    old_middle, old_size, old_normals = _frame(source)
    new_middle, new_size, new_normals = _frame(target)
    offsets = points - old_middle
    bearings = offsets * (new_size / old_size)
    wanted = (offsets @ old_normals).max(axis=1)
    reached = np.maximum((bearings @ new_normals).max(axis=1), 1e-12)
    carried: Floats = new_middle + bearings * (wanted / reached)[:, None]
    return carried
