"""Lines topics up and colours them. Those that were on the last map keep their order and colour."""

from collections.abc import Mapping, Sequence
from itertools import groupby

import numpy as np

from topicarta.arrays import Floats, Integers
from topicarta.index.succession import Forebear, Forebears
from topicarta.maps import extend_order, hellinger_distances, spectrum_order
from topicarta.topics import Hierarchy

_FINEST_COLOUR_STEP = 0.015


def spectrum_orders(hierarchy: Hierarchy, forebears: Forebears) -> list[Integers]:
    """For each level, its topics family by family, and each family along its own spectrum."""
    orders = []
    above = [0]
    for level, traffic, known in zip(hierarchy.levels, hierarchy.traffic(), forebears, strict=True):
        distances, main_parents = hellinger_distances(level.words), traffic.argmax(axis=0)
        order: list[int] = []
        for parent in above:
            family = np.flatnonzero(main_parents == parent).tolist()
            order += _line_up(family, distances, known, after=order[-1:])
        orders.append(np.array(order))
        above = order
    return orders


def _line_up(
    family: list[int], distances: Floats, known: Mapping[int, Forebear], after: list[int]
) -> list[int]:
    old = sorted((topic for topic in family if topic in known), key=lambda t: known[t].rank)
    new = [topic for topic in family if topic not in known]
    line = [new[i] for i in spectrum_order(distances[np.ix_(new, new)])]
    if old:
        return extend_order(old, line, distances)
    is_backwards = after and line and distances[after[0], line[-1]] < distances[after[0], line[0]]
    return line[::-1] if is_backwards else line


def top_positions(kept: Sequence[float | None]) -> list[float]:
    """Spread each run of new topics between the positions of its neighbours."""
    positions: list[float] = []
    for is_new, group in groupby(kept, lambda position: position is None):
        run = list(group)
        low, high = [0, *positions][-1], [*kept, 1][len(positions) + len(run)] or 1
        step = (high - low) / (len(run) + 1)
        if abs(step) < _FINEST_COLOUR_STEP and 2 < len(run) < len(kept):
            step += 1 / (len(run) + 1)  # Too many to tell apart: go once round the colours.
        positions += [(low + step * n) % 1 if is_new else old or 0 for n, old in enumerate(run, 1)]
    return positions


def child_positions(
    kept: Sequence[float | None], parents: Integers, above: list[float]
) -> list[float]:
    """Spread each family about its parent's position."""
    ranks = np.arange(len(parents)) - np.searchsorted(parents, parents)  # They come in families.
    offsets = ((ranks + 0.5) / np.bincount(parents)[parents] - 0.5) / (len(above) + 1)
    spread = (np.array(above)[parents] + offsets).clip(0, 1).tolist()
    return [new if old is None else old for old, new in zip(kept, spread, strict=True)]
