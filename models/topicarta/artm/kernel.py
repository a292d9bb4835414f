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
from topicarta.artm.simd import LANES, fma, load, splat, store, total

# Smaller probabilities become zero, so that no product of two is a slow, denormal number.
TINY = np.float32(1e-14)
_ZERO = np.float32(0)


@njit(inline="always", fastmath=True, error_model="numpy")
def _ratio(n: np.float32, p: np.float32) -> np.float32:
    return n / p if p > 0 else _ZERO


@njit(inline="always", fastmath=True, error_model="numpy")
def _weighted_sum(
    own: Floats, at: int, others: Floats, ids: Integers, n: Floats, span: tuple[int, int],
    out: Floats, p: Floats,
) -> None:  # fmt: skip
    """For the non-zeros i in `span`: p_i = own[at] · others[id_i], out = Σ others[id_i] n_i / p_i.

    Four rows go at a time, to keep the arithmetic units busy. Past the end, the last row is
    repeated with a weight of zero.
    """
    width, last = len(out), span[1] - 1
    zero = splat(_ZERO)
    for t in range(0, width, LANES):
        store(out, t, zero)
    for i in range(span[0], span[1], 4):
        j, k, m = min(i + 1, last), min(i + 2, last), min(i + 3, last)
        a, b, c, d = ids[i] * width, ids[j] * width, ids[k] * width, ids[m] * width
        sum_a = sum_b = sum_c = sum_d = zero
        for t in range(0, width, LANES):
            x = load(own, at * width + t)
            sum_a = fma(load(others, a + t), x, sum_a)
            sum_b = fma(load(others, b + t), x, sum_b)
            sum_c = fma(load(others, c + t), x, sum_c)
            sum_d = fma(load(others, d + t), x, sum_d)
        p_a, p_b, p_c, p_d = total(sum_a), total(sum_b), total(sum_c), total(sum_d)
        p[i], p[j], p[k], p[m] = p_a, p_b, p_c, p_d
        z_a = splat(_ratio(n[i], p_a))
        z_b = splat(_ratio(n[j] if j > i else _ZERO, p_b))
        z_c = splat(_ratio(n[k] if k > j else _ZERO, p_c))
        z_d = splat(_ratio(n[m] if m > k else _ZERO, p_d))
        for t in range(0, width, LANES):
            x = fma(load(others, a + t), z_a, fma(load(others, b + t), z_b, load(out, t)))
            store(out, t, fma(load(others, c + t), z_c, fma(load(others, d + t), z_d, x)))


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def infer_theta(
    start: int, stop: int, ends: Integers, tokens: Integers, n_dw: Floats, p_dw: Floats,
    phi: Floats, theta: Floats, gain: Floats, shift: Floats, steps: int,
) -> None:  # fmt: skip
    """Take `steps` steps from the θ of documents `start` to `stop`, in place.

    Regularizers enter as r_td = (gain_t − 1) n_td + shift_t. A topic whose θ starts at zero is
    closed to the document, and stays so.
    """
    width = phi.shape[1]
    n_td, is_open = np.empty(width, np.float32), np.empty(width, np.bool_)
    for d in range(start, stop):
        for t in range(width):
            is_open[t] = theta[d, t] > 0
        for _ in range(steps):
            _weighted_sum(theta, d, phi, tokens, n_dw, (ends[d], ends[d + 1]), n_td, p_dw)
            n_d = _ZERO
            for t in range(width):
                value = theta[d, t] * n_td[t] * gain[t] + shift[t]
                n_td[t] = value if is_open[t] and value > 0 else _ZERO
                n_d += n_td[t]
            scale = _ratio(np.float32(1), n_d)
            for t in range(width):
                value = n_td[t] * scale
                theta[d, t] = value if value > TINY else _ZERO


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def count_tokens(
    start: int, stop: int, ends: Integers, documents: Integers, n_wd: Floats, p_wd: Floats,
    phi: Floats, theta: Floats, n_wt: Floats,
) -> None:  # fmt: skip
    """Fill rows `start` to `stop` of n_wt, and their p_wd, from counts held token by token."""
    width = phi.shape[1]
    row = np.empty(width, np.float32)
    for w in range(start, stop):
        _weighted_sum(phi, w, theta, documents, n_wd, (ends[w], ends[w + 1]), row, p_wd)
        for t in range(width):
            n_wt[w, t] = phi[w, t] * row[t]


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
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
