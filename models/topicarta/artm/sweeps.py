"""The innermost steps of EM, in vectors. They take rows of Φ or Θ in blocks of LANES.

A sweep over `size` rows sets p_i = own · row_i and z_i = n_i / p_i, and adds Σ_i z_i row_i to
`out`. Rows are `width` long, a multiple of LANES, and n is zero to the end of the last block.
The `vectors` that each sweep takes are own, n, p, z and out.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from topicarta.artm.simd import LANES, Array, Code, Value, emitted, totals

TINY = 1e-14
"""Smaller probabilities become zero, so that no product of two is a slow, denormal number."""
AHEAD = 4 * LANES
"""A scattered row is prefetched this many rows before it is added."""
_LAG = 2 * LANES
"""A row is added this many rows after its p is begun, so that nothing waits for the division."""


@dataclass(frozen=True)
class _Block:
    """LANES rows, whose column t lies at t × stride."""

    rows: list[Array]
    stride: int = 1
    upcoming: Sequence[Array] = ()
    """Rows to prefetch while these are added."""
    copy: "_Block | None" = None
    """Where to copy these as they are added."""

    def read(self, t: Value | int) -> list[Value]:
        return [row[t * self.stride] for row in self.rows]

    def write(self, t: Value, vectors: list[Value]) -> None:
        for row, vector in zip(self.rows, vectors, strict=True):
            row[t * self.stride] = vector


def _scattered(matrix: Array, ids: Array, width: Value, first: Value) -> _Block:
    def rows(start: Value) -> list[Array]:
        return [matrix + ids.integer(start + k) * width for k in range(LANES)]

    return _Block(rows(first), upcoming=rows(first + AHEAD))


def _tiled(tile: Array, width: Value, first: Value) -> _Block:
    """A tile interleaves the vectors of a block's rows, in the order that a sweep reads them."""
    return _Block([tile + first * width + k * LANES for k in range(LANES)], stride=LANES)


@emitted
def sweep_rows(
    code: Code, matrix: Array, ids: Array, size: Value, width: Value, *vectors: Array
) -> None:
    """Sweep rows where they lie. `ids` runs AHEAD past the last block."""
    _sweep(code, partial(_scattered, matrix, ids, width), size, width, *vectors)


@emitted
def sweep_into_tile(
    code: Code, tile: Array, matrix: Array, ids: Array, size: Value, width: Value, *vectors: Array
) -> None:
    """The same, and copy the rows side by side, where later sweeps find them quicker."""

    def block_at(first: Value) -> _Block:
        return replace(_scattered(matrix, ids, width, first), copy=_tiled(tile, width, first))

    _sweep(code, block_at, size, width, *vectors)


@emitted
def sweep_tile(code: Code, tile: Array, size: Value, width: Value, *vectors: Array) -> None:
    """Sweep the copied rows, with the same result."""
    _sweep(code, partial(_tiled, tile, width), size, width, *vectors)


@emitted
def update_theta(
    code: Code, width: Value, own: Array, out: Array, gain: Array, shift: Array
) -> None:
    """θ_t = norm_t(θ_t out_t gain_t + shift_t), in `own`. Clears `out` for the next sweep."""
    zero = code.constant(0)
    partial_sums = code.variable(zero)
    with code.loop(0, width) as t:
        n_td = own[t] * gain[t] * out[t] + shift[t]
        own[t], out[t] = n_td.where(n_td, above=0), zero
        partial_sums[0] += own[t]
    n_d = totals([partial_sums[0]])
    scale = (code.constant(1) / n_d).where(n_d, above=0)
    with code.loop(0, width) as t:
        theta = own[t] * scale
        own[t] = theta.where(theta, above=TINY)


def _sweep(
    code: Code, block_at: Callable[[Value], _Block], size: Value, width: Value, *vectors: Array
) -> None:
    own, n, p, z, out = vectors
    with code.loop(0, size + _LAG) as i:
        with code.when(i, "<", size):
            p[i] = dots = _dots(code, block_at(i), width, own)
            z[i] = (n[i] / dots).where(dots, above=0)
        with code.when(i, ">=", _LAG):
            _add(code, block_at(i - _LAG), width, z + (i - _LAG), out)


def _dots(code: Code, block: _Block, width: Value, own: Array) -> Value:
    """Lane k is own · row_k."""
    sums = [code.variable(vector * own[0]) for vector in block.read(0)]
    with code.loop(LANES, width) as t:
        for total, vector in zip(sums, block.read(t), strict=True):
            total[0] += vector * own[t]
    return totals([total[0] for total in sums])


def _add(code: Code, block: _Block, width: Value, z: Array, out: Array) -> None:
    """out += Σ_k z_k row_k."""
    factors = [z.spread(k) for k in range(LANES)]
    with code.loop(0, width) as t:
        for row in block.upcoming:
            row.prefetch(t)
        vectors = block.read(t)
        if block.copy:
            block.copy.write(t, vectors)
        terms = [vector * factor for vector, factor in zip(vectors, factors, strict=True)]
        # Two short chains of sums run side by side.
        out[t] += sum(terms[2::2], terms[0]) + sum(terms[3::2], terms[1])
