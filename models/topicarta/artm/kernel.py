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
from topicarta.artm.simd import BLOCK, add_block

# Smaller probabilities become zero, so that no product of two is a slow, denormal number.
TINY = np.float32(1e-14)
_ZERO = np.float32(0)


_inlined = njit(inline="always", fastmath=True, error_model="numpy")
_kernel = njit(cache=True, nogil=True, fastmath=True, error_model="numpy")


@_inlined
def _scratch(ends: Integers) -> tuple[Integers, Floats, Floats]:
    """Room for the ids, counts and p of the longest row."""
    longest = BLOCK
    for row in range(len(ends) - 1):
        longest = max(longest, ends[row + 1] - ends[row] + BLOCK)
    return np.empty(longest, np.intp), np.empty(longest, np.float32), np.empty(longest, np.float32)


@_inlined
def _fetch(
    row: int, ends: Integers, indices: Integers, counts: Floats, ids: Integers, n: Floats
) -> int:
    """Copy out a row's non-zeros, and fill up its last block with zeros. Returns the length."""
    size: int = ends[row + 1] - ends[row]
    for i in range(size):
        at = np.uint64(ends[row] + i)
        ids[i], n[i] = indices[at], counts[at]
    for i in range(size, size + BLOCK):
        ids[i], n[i] = 0, 0
    return size


@_inlined
def _weighted_sum(
    own: Floats, others: Floats, size: int, ids: Integers, n: Floats, p: Floats, out: Floats
) -> None:
    """p_i = own · others[id_i], and out = Σ_i others[id_i] n_i / p_i."""
    for t in range(len(out)):
        out[t] = 0
    for first in range(0, size, BLOCK):
        add_block(own, others, ids, n, p, out, first)  # type: ignore[call-arg]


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
    ids, n, p = _scratch(ends[start : stop + 1])
    own, n_td, bias = np.empty(width, np.float32), np.empty(width, np.float32), shift.copy()
    for d in range(start, stop):
        size = _fetch(d, ends, tokens, n_dw, ids, n)
        for t in range(width):
            own[t] = theta[d, t]
            bias[t] = shift[t] if own[t] > 0 else _ZERO
        for _ in range(steps):
            _weighted_sum(own, phi, size, ids, n, p, n_td)
            n_d = _ZERO
            for t in range(width):
                n_td[t] = max(own[t] * n_td[t] * gain[t] + bias[t], _ZERO)
                n_d += n_td[t]
            scale = np.float32(1) / n_d if n_d > 0 else _ZERO
            for t in range(width):
                value = n_td[t] * scale
                own[t] = value if value > TINY else _ZERO
        for t in range(width):
            theta[d, t] = own[t]


@_kernel
def count_tokens(
    start: int, stop: int, ends: Integers, documents: Integers, n_wd: Floats, p_wd: Floats,
    phi: Floats, theta: Floats, n_wt: Floats,
) -> None:  # fmt: skip
    """Fill rows `start` to `stop` of n_wt, and their p_wd, from counts held token by token."""
    width = phi.shape[1]
    ids, n, p = _scratch(ends[start : stop + 1])
    row = np.empty(width, np.float32)
    for w in range(start, stop):
        size = _fetch(w, ends, documents, n_wd, ids, n)
        _weighted_sum(phi[w], theta, size, ids, n, p, row)
        for t in range(width):
            n_wt[w, t] = phi[w, t] * row[t]
        for i in range(ends[w + 1] - ends[w]):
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
