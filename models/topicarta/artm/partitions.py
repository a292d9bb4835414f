"""One run of documents in the kernel's form, and its share of an EM pass.

All of this may run on another machine, and more than once, so it changes nothing that it is given.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from topicarta.arrays import Floats, Integers, Rows, scale_rows
from topicarta.artm import kernel
from topicarta.artm.problem import STEPS
from topicarta.artm.simd import LANES
from topicarta.threads import over_rows

_CACHE_LINE = 64


@dataclass(frozen=True)
class Step:
    """What a partition needs for a pass. Topics are padded, as the kernel wants them."""

    phi: Floats
    starts: Floats
    """As in `Problem`."""
    gain: Floats
    shift: Floats
    visible_count: int


@dataclass(frozen=True)
class Sums:
    """What comes back from a partition; its Θ does not."""

    n_wt: Floats
    sizes: Floats
    """(T): Σ_d n_d θ_td."""
    log_likelihood: float
    zeros: float
    """Σ_d of the share of zeros in the visible part of θ_d."""

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(*(own + vars(other)[name] for name, own in vars(self).items()))


@dataclass(frozen=True)
class Partition:
    n_dw: Rows
    n_wd: Rows
    """The same counts by token, times their documents' weights."""
    n_d: Floats
    backgrounds: Integers

    @classmethod
    def of(cls, documents: tuple[Rows, Floats, Integers]) -> "Partition":
        """From the documents' counts, weights and backgrounds."""
        n_dw, weights, backgrounds = documents
        weighted = scale_rows(n_dw, weights)
        return cls(n_dw, weighted.T.tocsr(), weighted.sum(axis=1), backgrounds)

    def take_pass(self, step: Step) -> Sums:
        theta, phi = self.first_theta(step), aligned(step.phi)
        take_steps(self.n_dw, phi, theta, step.gain, step.shift, STEPS)
        return self.count_tokens(phi, theta, step.visible_count)

    def first_theta(self, step: Step) -> Floats:
        theta = zeros(len(self.n_d), len(step.gain))
        return step.starts.take(self.backgrounds, axis=0, out=theta, mode="wrap")

    def count_tokens(self, phi: Floats, theta: Floats, visible_count: int) -> Sums:
        ends, documents, n_wd = _parts(self.n_wd)
        n_wt, p_wd = zeros(*phi.shape), np.empty_like(n_wd)

        def count(first: int, last: int) -> float:
            """Fill these tokens' n_wt, and return their part of the log-likelihood."""
            kernel.count_tokens(first, last, ends, documents, n_wd, p_wd, phi, theta, n_wt)
            span = slice(ends[first], ends[last])
            p = p_wd[span]
            log_p = np.log(np.maximum(p, kernel.TINY, out=p), out=p)
            return float(np.einsum("i,i", n_wd[span], log_p))

        log_likelihood = sum(over_rows(count, ends))
        empty = len(theta) * kernel.share_of_zeros(theta, visible_count)
        return Sums(n_wt, np.einsum("d,dt", self.n_d, theta), log_likelihood, empty)


def take_steps(
    n_dw: Rows, phi: Floats, theta: Floats, gain: Floats, shift: Floats, steps: int
) -> None:
    """Move Θ on in place, on all cores."""
    arrays = (*_parts(n_dw), phi, theta, _typed(gain, np.float32), _typed(shift, np.float32))
    over_rows(lambda first, last: kernel.infer_theta(first, last, *arrays, steps), n_dw.indptr)


def zeros(rows: int, columns: int) -> Floats:
    """An array for the kernel: it starts on a cache line, and rows are whole vectors long."""
    width = -(-columns // LANES) * LANES
    memory = np.zeros(rows * width + _CACHE_LINE, np.float32)
    offset = -memory.ctypes.data % _CACHE_LINE // memory.itemsize
    return memory[offset : offset + rows * width].reshape(rows, width)


def padded(matrix: Floats) -> Floats:
    """A copy for the kernel."""
    copy = zeros(*matrix.shape)
    copy[:, : matrix.shape[1]] = matrix
    return copy


def aligned(matrix: Floats) -> Floats:
    """A padded matrix as it was before it travelled."""
    is_intact = matrix.flags.writeable and not matrix.ctypes.data % _CACHE_LINE
    return matrix if is_intact else padded(matrix)


def _parts(matrix: Rows) -> tuple[Integers, Integers, Floats]:
    ends, indices = _typed(matrix.indptr, np.int64), _typed(matrix.indices, np.int32)
    return ends, indices, _typed(matrix.data, np.float32)


def _typed(array: NDArray[Any], dtype: DTypeLike) -> NDArray[Any]:
    """Numba would compile the kernel again for another type, or for a read-only array."""
    return np.require(array, dtype, ["C", "A", "W"])
