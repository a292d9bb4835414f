"""Exact inference in a tree, compiled, at a cost that follows the words that a document has.

All that node v learns from below is the log-odds r_v = ln λ_v(1) − ln λ_v(0), so nothing
underflows. With T its table, it sends up m_v(j) = T[j, 0] + T[j, 1] exp r_v, and ln P(document) is
Σ_v ln m_v(0). Everything is worked out once for the empty document; a real one revisits only the
ancestors of its words. Arrays by node have a spare last place, for the parent −1 of a root.
"""

import numpy as np
from numba import njit

from topicarta.arrays import Floats, Integers

# The columns of a state: r_v, ln m_v(0), ln m_v(1) − ln m_v(0), and P(v = 1 | parent, document).
_ODDS, _SCALE, _RATIO, _IF_OFF, _IF_ON = range(5)

_kernel = njit(cache=True, nogil=True, error_model="numpy")


@_kernel
def _reach(nodes: Integers, parents: Integers, seen: Integers, mark: int, out: Integers) -> int:
    """Put `nodes` and their ancestors at the end of `out`, children first; return their start."""
    first = len(out)
    for node in nodes:
        length = 0
        while node >= 0 and seen[node] != mark:
            seen[node], out[length] = mark, node
            node, length = parents[node], length + 1
        for step in range(length - 1, -1, -1):
            first -= 1
            out[first] = out[step]
    return first


@njit(inline="always", error_model="numpy")
def _send(node: int, tables: Floats, state: Floats) -> None:
    """Fill in a latent's state from its log-odds."""
    odds = state[node, _ODDS]
    lesser = np.exp(-abs(odds))
    off, on = (lesser, 1.0) if odds > 0 else (1.0, lesser)
    m_0 = tables[node, 0, 0] * off + tables[node, 0, 1] * on
    m_1 = tables[node, 1, 0] * off + tables[node, 1, 1] * on
    state[node, _SCALE], state[node, _RATIO] = np.log(m_0) + max(odds, 0), np.log(m_1 / m_0)
    state[node, _IF_OFF] = tables[node, 0, 1] * on / m_0
    state[node, _IF_ON] = tables[node, 1, 1] * on / m_1


@_kernel
def _prepare(parents: Integers, tables: Floats, words: int) -> tuple[Integers, Floats, Floats]:
    """The nodes, children first; their states in the empty document; and with words present."""
    count = len(parents)
    order, seen = np.empty(count, np.intp), np.zeros(count, np.intp)
    _reach(np.arange(count), parents, seen, 1, order)
    empty, present = np.zeros((count + 1, 5)), np.ones((count + 1, 5))
    for node in order:
        if node < words:
            for k, state in enumerate((empty, present)):
                state[node, _SCALE] = np.log(tables[node, 0, k])
                state[node, _RATIO] = np.log(tables[node, 1, k] / tables[node, 0, k])
        else:
            _send(int(node), tables, empty)
        empty[parents[node], _ODDS] += empty[node, _RATIO]
    return order, empty, present


@_kernel
def _upward(
    touched: Integers, parents: Integers, tables: Floats, words: int, empty: Floats, state: Floats
) -> float:
    """Update the touched latents' states. Returns ln P(document) − ln P(empty document)."""
    for node in touched:
        state[node, _ODDS] = empty[node, _ODDS]
    gain = 0.0
    for node in touched:
        if node >= words:
            _send(node, tables, state)
        state[parents[node], _ODDS] += state[node, _RATIO] - empty[node, _RATIO]
        gain += state[node, _SCALE] - empty[node, _SCALE]
    return gain


@_kernel
def expect(
    ends: Integers, indices: Integers, parents: Integers, tables: Floats, words: int
) -> tuple[Floats, float]:
    """Σ_d P(parent = j, node = k | d) as (nodes, 2, 2), and Σ_d ln P(d). A root counts at j = 0."""
    order, empty, state = _prepare(parents, tables, words)
    count, documents = len(parents), len(ends) - 1
    reached, seen = np.empty(count, np.intp), np.full(count, -1)
    posterior, n = np.zeros(count + 1), np.zeros((count + 1, 2, 2))
    likelihood = documents * empty[:, _SCALE].sum()
    for row in range(documents):
        first = _reach(indices[ends[row] : ends[row + 1]], parents, seen, row, reached)
        likelihood += _upward(reached[first:], parents, tables, words, empty, state)
        for node in reached[first:][::-1]:
            on = posterior[parents[node]]
            if_off, if_on = (1 - on) * state[node, _IF_OFF], on * state[node, _IF_ON]
            posterior[node] = if_off + if_on
            n[node, 0, 0] += 1 - on - if_off
            n[node, 0, 1] += if_off
            n[node, 1, 0] += on - if_on
            n[node, 1, 1] += if_on
    # In all other documents a node follows its parent as it does in the empty one.
    n[-1, 0, 0] = documents
    for node in order[::-1]:
        for j in range(2):
            mass = n[parents[node], 0, j] + n[parents[node], 1, j]
            rest = max(mass - n[node, j, 0] - n[node, j, 1], 0)
            n[node, j, 0] += rest * (1 - empty[node, _IF_OFF + j])
            n[node, j, 1] += rest * empty[node, _IF_OFF + j]
    return n[:-1], float(likelihood)


@_kernel
def infer(
    ends: Integers, indices: Integers, parents: Integers, tables: Floats, words: int,
    wanted: Integers, out: Floats,
) -> None:  # fmt: skip
    """Write P(node = 1 | d) for the wanted latents to `out` (documents, wanted)."""
    _, empty, state = _prepare(parents, tables, words)
    count = len(parents)
    reached, needed, seen = np.empty(count, np.intp), np.empty(count, np.intp), np.full(count, -1)
    needed = needed[_reach(wanted, parents, seen, -2, needed) :][::-1]
    posterior = np.zeros(count + 1)
    for row in range(len(ends) - 1):
        first = _reach(indices[ends[row] : ends[row + 1]], parents, seen, row, reached)
        _upward(reached[first:], parents, tables, words, empty, state)
        for node in needed:
            if seen[node] == row:
                if_off, if_on = state[node, _IF_OFF], state[node, _IF_ON]
            else:
                if_off, if_on = empty[node, _IF_OFF], empty[node, _IF_ON]
            posterior[node] = if_off + (if_on - if_off) * posterior[parents[node]]
        for column, node in enumerate(wanted):
            out[row, column] = posterior[node]
