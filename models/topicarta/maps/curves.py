"""Space-filling paths through the unit square, along which cells are first set out."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from topicarta.maps.polygons import Floats


@cache
def _hilbert(order: int) -> Floats:
    if order == 0:
        return np.array([[0.5, 0.5]])
    part = _hilbert(order - 1)
    turned = part[:, ::-1]
    corners = np.array([[0, 0], [0, 1], [1, 1], [1, 0]])
    quarters: Floats = np.stack([turned, part, part, 1 - turned]) + corners[:, None]
    return quarters.reshape(-1, 2) / 2


def serpentine(rows: int) -> Floats:
    """A path that runs along each row in turn, to the right and then back."""
    along = (np.arange(64) + 0.5) / 64
    x = np.concatenate([along[::-1] if row % 2 else along for row in range(rows)])
    return np.column_stack([x, np.repeat((np.arange(rows) + 0.5) / rows, len(along))])


def paths(count: int, aspect: float) -> Iterator[Floats]:
    """Paths (P, 2) for `count` cells in a region `aspect` times as wide as it is high.

    Hilbert curves come first: they keep whole stretches of the path together, not just pairs.
    """
    for curve in (_hilbert(5)[:, ::-1], _hilbert(5)):
        for x_flipped, y_flipped in ((0, 0), (0, 1), (1, 0), (1, 1)):
            yield np.abs(curve - (x_flipped, y_flipped))
    for rounded in (np.floor, np.ceil):
        yield serpentine(max(1, int(rounded(np.sqrt(count / aspect)))))
        yield serpentine(max(1, int(rounded(np.sqrt(count * aspect)))))[:, ::-1]


def stations(path: Floats, shares: Floats) -> Floats:
    """Cut a path into stretches in proportion to `shares`, and return their centres (N, 2)."""
    # Even the smallest share gets a stretch of its own, so that no two centres coincide.
    cuts = np.concatenate([[0], np.cumsum(0.9 * shares + 0.1 / len(shares))]) * len(path)
    sums = np.concatenate([[[0, 0]], np.cumsum(path, axis=0)])
    at_cuts = np.column_stack([np.interp(cuts, np.arange(len(sums)), axis) for axis in sums.T])
    centres: Floats = np.diff(at_cuts, axis=0) / np.diff(cuts)[:, None]
    return centres
