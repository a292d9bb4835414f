"""The linear spectrum: topics in a line, so that neighbours are as alike as possible."""

from collections.abc import Sequence

import numpy as np

from topicarta.arrays import Floats

LARGEST_EXACT = 12
_STARTS = 8


def hellinger_distances(topics: Floats) -> Floats:
    """From 0 (identical) to 1 (no shared tokens), between columns: (W, T) -> (T, T)."""
    roots = np.sqrt(topics)
    # Rounding can push the overlap of identical topics just past 1.
    distances: Floats = np.sqrt(np.clip(1 - roots.T @ roots, 0, None))
    return distances


def spectrum_order(distances: Floats) -> list[int]:
    """The shortest open path through all topics: exact for a few, by local search beyond."""
    count = len(distances)
    # An extra stop, at no distance from any other, turns the open path into a round trip.
    closed = np.pad(distances.astype(np.float64), (0, 1))
    if count <= LARGEST_EXACT:
        return _exact_path(closed[:count, :count])
    firsts = np.linspace(0, count - 1, _STARTS).astype(int)
    tours = [_improve(_nearest_neighbours(distances, first), closed) for first in firsts]
    return min(tours, key=lambda tour: closed[tour[:-1], tour[1:]].sum())[1:-1]


def extend_order(order: Sequence[int], others: Sequence[int], distances: Floats) -> list[int]:
    """Put each of `others` into a path where it lengthens it least, leaving the path in order."""
    closed = np.pad(distances, (0, 1))
    tour = [len(distances), *order, len(distances)]
    for topic in others:
        before, after = tour[:-1], tour[1:]
        detours = closed[before, topic] + closed[topic, after] - closed[before, after]
        tour.insert(int(detours.argmin()) + 1, topic)
    return tour[1:-1]


def _exact_path(distances: np.ndarray) -> list[int]:
    """Held-Karp: `shortest[s, t]` is the shortest path through the set s that ends at t."""
    count = len(distances)
    bits = 1 << np.arange(count)
    shortest = np.full((1 << count, count), np.inf)
    shortest[bits, np.arange(count)] = 0
    for visited in range(1, 1 << count):
        rest = np.flatnonzero(visited & bits == 0)
        shortest[visited | bits[rest], rest] = (shortest[visited] + distances[rest]).min(axis=1)
    path: list[int] = []
    visited = (1 << count) - 1
    while visited:
        path.append(int((shortest[visited] + (distances[path[-1]] if path else 0)).argmin()))
        visited ^= 1 << path[-1]
    return path


def _nearest_neighbours(distances: Floats, first: int) -> list[int]:
    path = [int(first)]
    remaining = distances.copy()
    for _ in range(len(distances) - 1):
        remaining[:, path[-1]] = np.inf
        path.append(int(remaining[path[-1]].argmin()))
    return [len(distances), *path, len(distances)]


def _improve(tour: list[int], distances: np.ndarray) -> list[int]:
    """Make the best reversal of a run (2-opt) or move of a short run (Or-opt) while one helps."""
    while True:
        between = distances[np.ix_(tour, tour)]
        moves = [_best_reversal(tour, between), *(_best_move(tour, between, n) for n in (1, 2, 3))]
        change, better = min(moves)
        if change > -1e-9:
            return tour
        tour = better


def _best_reversal(tour: list[int], between: np.ndarray) -> tuple[float, list[int]]:
    links = between.diagonal(1)
    changes = np.triu(between[:-1, :-1] + between[1:, 1:] - links[:, None] - links, 2)
    i, j = divmod(int(changes.argmin()), len(links))
    return changes[i, j], [*tour[: i + 1], *tour[j:i:-1], *tour[j + 1 :]]


def _best_move(tour: list[int], between: np.ndarray, length: int) -> tuple[float, list[int]]:
    """Take the run of `length` stops from position i, and put it into link j, either way round."""
    links = between.diagonal(1)
    first = np.arange(1, len(tour) - length)
    last = first + length - 1
    saved = links[first - 1] + links[last] - between[first - 1, last + 1]
    forwards = between[first, :-1] + between[last, 1:]
    backwards = between[last, :-1] + between[first, 1:]
    changes = np.minimum(forwards, backwards) - links - saved[:, None]
    link = np.arange(len(links))
    changes[(link >= first[:, None] - 1) & (link <= last[:, None])] = np.inf
    row, j = divmod(int(changes.argmin()), len(links))
    i = row + 1
    run = tour[i : i + length][:: 1 if forwards[row, j] <= backwards[row, j] else -1]
    rest = tour[:i] + tour[i + length :]
    at = j + 1 if j < i else j + 1 - length
    return changes[row, j], rest[:at] + run + rest[at:]
