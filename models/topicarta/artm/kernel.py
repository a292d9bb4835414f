"""The two halves of an EM pass, compiled.

Both halves are the same sum, read along the two axes of the counts:

    θ_td ∝ θ_td Σ_w φ_wt n_dw / p_dw        n_wt = φ_wt Σ_d θ_td n_dw / p_dw

with p_dw = Σ_t φ_wt θ_td. Each writes only the rows that it is given, so threads share no
accumulator and the result does not depend on how the work is split. Φ (W, T) and Θ (D, T) are
contiguous float32, with T padded by zeros to a multiple of LANES.
"""

import numpy as np
from numba import njit

from topicarta.arrays import Floats, Integers
from topicarta.artm import sweeps
from topicarta.artm.simd import LANES
from topicarta.artm.sweeps import AHEAD, sweep_into_tile, sweep_rows, sweep_tile, update_theta

TINY = np.float32(sweeps.TINY)
_ZERO = np.float32(0)
_TILE = 2**18
"""Numbers in a tile. A larger one would not stay in the cache."""

_inlined = njit(inline="always", fastmath=True, error_model="numpy")
_kernel = njit(cache=True, nogil=True, fastmath=True, error_model="numpy")


@_inlined
def _scratch(start: int, stop: int, ends: Integers) -> tuple[Integers, Floats, Floats, Floats]:
    """Room for the ids, n, p and z of the longest row."""
    longest = 0
    for row in range(start, stop):
        longest = max(longest, ends[row + 1] - ends[row])
    size = longest + LANES + AHEAD
    ids, n = np.empty(size, np.int64), np.empty(size, np.float32)
    return ids, n, np.empty(size, np.float32), np.empty(size, np.float32)


@_inlined
def _fetch(
    row: int, stop: int, ends: Integers, indices: Integers, counts: Floats, ids: Integers, n: Floats
) -> int:
    """Copy out a row's non-zeros, then the ids that follow, with no weight. Returns the length."""
    first = ends[row]
    size: int = ends[row + 1] - first
    known = min(size + LANES + AHEAD, ends[stop] - first)
    for i in range(known):
        at = np.uint64(first + i)
        ids[i], n[i] = indices[at], counts[at] if i < size else _ZERO
    for i in range(known, size + LANES + AHEAD):
        ids[i], n[i] = 0, 0
    return size


@_kernel
def infer_theta(
    start: int, stop: int, ends: Integers, tokens: Integers, n_dw: Floats,
    phi: Floats, theta: Floats, gain: Floats, shift: Floats, steps: int,
) -> None:  # fmt: skip
    """Take `steps` steps from the θ of documents `start` to `stop`, in place.

    Regularizers enter as r_td = (gain_t − 1) n_td + shift_t. A topic whose θ starts at zero is
    closed to the document, and stays so.
    """
    width = phi.shape[1]
    ids, n, p, z = _scratch(start, stop, ends)
    tile = np.empty(_TILE, np.float32)
    out, bias = np.empty(width, np.float32), np.empty(width, np.float32)
    for d in range(start, stop):
        size, own = _fetch(d, stop, ends, tokens, n_dw, ids, n), theta[d]
        for t in range(width):
            out[t], bias[t] = 0, shift[t] if own[t] > 0 else _ZERO
        for step in range(steps):
            if steps == 1 or (size + LANES) * width > _TILE:
                sweep_rows(phi, ids, size, width, own, n, p, z, out)
            elif step == 0:
                sweep_into_tile(tile, phi, ids, size, width, own, n, p, z, out)
            else:
                sweep_tile(tile, size, width, own, n, p, z, out)
            update_theta(width, own, out, gain, bias)


@_kernel
def count_tokens(
    start: int, stop: int, ends: Integers, documents: Integers, n_wd: Floats, p_wd: Floats,
    phi: Floats, theta: Floats, n_wt: Floats,
) -> None:  # fmt: skip
    """Fill rows `start` to `stop` of n_wt, and their p_wd, from counts held token by token."""
    width = phi.shape[1]
    ids, n, p, z = _scratch(start, stop, ends)
    for w in range(start, stop):
        size, own, out = _fetch(w, stop, ends, documents, n_wd, ids, n), phi[w], n_wt[w]
        for t in range(width):
            out[t] = 0
        sweep_rows(theta, ids, size, width, own, n, p, z, out)
        for t in range(width):
            out[t] *= own[t]
        for i in range(size):
            p_wd[np.uint64(ends[w] + i)] = p[i]


@_kernel
def normalize_topics(start: int, stop: int, n_wt: Floats, phi: Floats) -> None:
    """φ_wt = norm_w(n_wt) over rows `start` to `stop`, which are one modality."""
    width = phi.shape[1]
    n_t = np.zeros(width, np.float64)
    for w in range(start, stop):
        for t in range(width):
            n_t[t] += max(n_wt[w, t], _ZERO)
    scale = np.empty(width, np.float32)
    for t in range(width):
        scale[t] = 1 / n_t[t] if n_t[t] > 0 else 0
    for w in range(start, stop):
        for t in range(width):
            value = n_wt[w, t] * scale[t]
            phi[w, t] = value if value > TINY else _ZERO


@_kernel
def share_of_zeros(matrix: Floats, width: int) -> float:
    """Among the first `width` columns."""
    zeros = 0
    for row in range(len(matrix)):
        for t in range(width):
            zeros += matrix[row, t] == 0
    return zeros / (len(matrix) * width)
