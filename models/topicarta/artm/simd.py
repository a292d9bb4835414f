"""The innermost step of EM, written as vector instructions for Numba kernels.

A row of Φ is a few dozen numbers, too short for the compiler to vectorise a loop over it well.
This says it outright, and LLVM maps it to whatever registers the processor has.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 16
BLOCK = 8

_LANES = ir.VectorType(ir.FloatType(), LANES)
_BLOCK = ir.VectorType(ir.FloatType(), BLOCK)


@intrinsic
def add_block(_: Any, own: Any, others: Any, ids: Any, n: Any, p: Any, out: Any, first: Any) -> Any:
    """For BLOCK values of i from `first` on, add others[id_i] n_i / p_i to `out`.

    Here p_i = own · others[id_i], which is kept in `p`. Arrays are contiguous, rows are a whole
    number of LANES wide, and no bound is checked.
    """
    return types.void(own, others, ids, n, p, out, types.intp), _generate


def _generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    *arrays, first = arguments
    pairs = zip(signature.args, arrays, strict=False)
    own, others, ids, n, p, out = (context.make_array(t)(context, builder, a) for t, a in pairs)
    code, width = _Vectors(builder), own.nitems
    rows = []
    for k in range(BLOCK):
        row = builder.load(builder.gep(ids.data, [builder.add(first, first.type(k))]))
        rows.append(builder.gep(others.data, [builder.mul(row, width)]))

    sums = [cgutils.alloca_once_value(builder, _LANES(None)) for _ in rows]
    with code.columns(width) as t:
        x = code.load(own.data, t)
        for row, total in zip(rows, sums, strict=True):
            builder.store(code.fma(code.load(row, t), x, builder.load(total)), total)
    dots = code.totals([builder.load(total) for total in sums])
    code.store(dots, p.data, first)

    ratios = builder.fdiv(code.load(n.data, first, _BLOCK), dots)
    z = builder.select(builder.fcmp_ordered(">", dots, _BLOCK(None)), ratios, _BLOCK(None))
    factors = [code.shuffle(z, z, [k] * LANES) for k in range(BLOCK)]
    with code.columns(width) as t:
        part = _LANES(None)
        for row, factor in zip(rows, factors, strict=True):
            part = code.fma(code.load(row, t), factor, part)
        code.store(builder.fadd(code.load(out.data, t), part), out.data, t)


class _Vectors:
    """Emits operations on vectors of float32."""

    def __init__(self, builder: Any) -> None:
        self._builder = builder

    @contextmanager
    def columns(self, width: Any) -> Iterator[Any]:
        """A loop along a row, LANES columns at a time."""
        with cgutils.for_range_slice(
            self._builder, width.type(0), width, width.type(LANES)
        ) as loop:
            yield loop[0]

    def load(self, array: Any, offset: Any, kind: Any = _LANES) -> Any:
        return self._builder.load(self._address(array, offset, kind), align=4)

    def store(self, vector: Any, array: Any, offset: Any) -> None:
        self._builder.store(vector, self._address(array, offset, vector.type), align=4)

    def fma(self, a: Any, b: Any, c: Any) -> Any:
        flags = ("contract", "nsz")
        return self._builder.fadd(self._builder.fmul(a, b, flags=flags), c, flags=flags)

    def shuffle(self, a: Any, b: Any, lanes: list[int]) -> Any:
        return self._builder.shuffle_vector(a, b, ir.VectorType(ir.IntType(32), len(lanes))(lanes))

    def totals(self, vectors: list[Any]) -> Any:
        """Lane k is the sum of vector k. Folding the vectors in pairs shares the work."""
        half = LANES // 2
        while half:
            low = [lane for lane in range(LANES * min(len(vectors), 2)) if not lane & half]
            high = [lane + half for lane in low]
            vectors = [
                self._builder.fadd(self.shuffle(a, b, low), self.shuffle(a, b, high))
                for a, b in zip(vectors[::2], vectors[1::2] or vectors, strict=True)
            ]
            half //= 2
        return vectors[0]

    def _address(self, array: Any, offset: Any, kind: Any) -> Any:
        return self._builder.bitcast(self._builder.gep(array, [offset]), kind.as_pointer())
