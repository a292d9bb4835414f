"""Vectors of float32 for Numba's kernels, as LLVM instructions.

A row of Φ is a few dozen numbers, too short for the compiler to vectorise a loop over it well.
These classes say it outright, and LLVM maps it to whatever registers the processor has.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 8

_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_INTEGER = ir.IntType(64)
_FLAG = ir.IntType(32)


def emitted(write: Callable[..., None]) -> Callable[..., None]:
    """Let kernels call `write`, which runs while they compile and emits the code for the call.

    It takes a `Code`, then an `Array` for each contiguous array and a `Value` for each int64.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        def wrap(kind: Any, value: Any) -> Array | Value:
            if isinstance(kind, types.Array):
                return Array(builder, context.make_array(kind)(context, builder, value).data)
            return Value(builder, value)

        values = cgutils.unpack_tuple(builder, arguments[0])
        write(Code(builder), *map(wrap, signature.args[0], values))

    def declare(_: Any, *kinds: Any) -> Any:
        return types.void(types.StarArgTuple.from_types(kinds)), generate

    function: Callable[..., None] = intrinsic(declare)
    return function


@dataclass(frozen=True)
class Value:
    """An integer or a vector. A product and the sum that takes it may become one instruction."""

    builder: Any
    register: Any

    def __add__(self, other: "Value | int") -> "Value":
        return self._apply("add", other)

    def __sub__(self, other: "Value | int") -> "Value":
        return self._apply("sub", other)

    def __mul__(self, other: "Value | int") -> "Value":
        return self._apply("mul", other)

    def __truediv__(self, other: "Value") -> "Value":
        return self._apply("div", other)

    def where(self, test: "Value", above: float) -> "Value":
        """This vector in the lanes where `test` is above a number, and zero in the others."""
        keep = self.builder.fcmp_ordered(">", test.register, _VECTOR([above] * LANES))
        return Value(self.builder, self.builder.select(keep, self.register, _VECTOR(None)))

    def shuffle(self, other: "Value", lanes: list[int]) -> "Value":
        """These lanes of the two vectors, laid end to end."""
        mask = ir.VectorType(_FLAG, LANES)(lanes)
        return Value(self.builder, self.builder.shuffle_vector(self.register, other.register, mask))

    def _apply(self, name: str, other: "Value | int") -> "Value":
        operands = (self.register, _register(other))
        if self.register.type == _INTEGER:
            return Value(self.builder, getattr(self.builder, name)(*operands))
        operation = getattr(self.builder, f"f{name}")
        return Value(self.builder, operation(*operands, flags=("contract", "nsz")))


@dataclass(frozen=True)
class Array:
    """A pointer: `array[i]` is the vector that starts at item i. No bound is checked."""

    builder: Any
    start: Any

    def __add__(self, offset: Value | int) -> "Array":
        return Array(self.builder, self.builder.gep(self.start, [_register(offset)]))

    def __getitem__(self, at: Value | int) -> Value:
        return Value(self.builder, self.builder.load(self._address(at, _VECTOR), align=4))

    def __setitem__(self, at: Value | int, vector: Value) -> None:
        self.builder.store(vector.register, self._address(at, _VECTOR), align=4)

    def integer(self, at: Value | int) -> Value:
        return Value(self.builder, self.builder.load(self._address(at, _INTEGER)))

    def spread(self, at: Value | int) -> Value:
        """One item, in every lane."""
        item = self.builder.load(self._address(at, _VECTOR.element))
        first = Value(self.builder, self.builder.insert_element(_VECTOR(None), item, _FLAG(0)))
        return first.shuffle(first, [0] * LANES)

    def prefetch(self, at: Value | int) -> None:
        """Start bringing an item into the cache."""
        address = self._address(at, cgutils.int8_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, _FLAG, _FLAG, _FLAG])
        function = cgutils.get_or_insert_function(self.builder.module, kind, "llvm.prefetch.p0")
        # For reading, into the nearest cache, as data.
        self.builder.call(function, [address, _FLAG(0), _FLAG(3), _FLAG(1)])

    def _address(self, at: Value | int, kind: Any) -> Any:
        return self.builder.bitcast((self + at).start, kind.as_pointer())


@dataclass(frozen=True)
class Code:
    """Constants, variables and control flow. Python's own loops unroll."""

    builder: Any

    def constant(self, number: float) -> Value:
        return Value(self.builder, _VECTOR([number] * LANES))

    def variable(self, vector: Value) -> Array:
        """Room for one vector, which LLVM keeps in a register."""
        return Array(self.builder, cgutils.alloca_once_value(self.builder, vector.register))

    @contextmanager
    def loop(self, start: int, stop: Value) -> Iterator[Value]:
        """For i in range(start, stop, LANES)."""
        bounds = (_INTEGER(start), stop.register, _INTEGER(LANES))
        with cgutils.for_range_slice(self.builder, *bounds) as (i, _):
            yield Value(self.builder, i)

    @contextmanager
    def when(self, left: Value, comparison: str, right: Value | int) -> Iterator[None]:
        holds = self.builder.icmp_signed(comparison, left.register, _register(right))
        with self.builder.if_then(holds):
            yield


def totals(vectors: Sequence[Value]) -> Value:
    """Lane k is the sum of vector k, of LANES vectors. The sum of a lone vector fills all lanes.

    Folding in pairs shares the work. Only the last fold crosses a register's halves, which is slow.
    """
    for low, high in (
        ([0, 8, 1, 9, 4, 12, 5, 13], [2, 10, 3, 11, 6, 14, 7, 15]),
        ([0, 1, 8, 9, 4, 5, 12, 13], [2, 3, 10, 11, 6, 7, 14, 15]),
        ([0, 1, 2, 3, 12, 13, 14, 15], [4, 5, 6, 7, 8, 9, 10, 11]),
    ):
        pairs = zip(vectors[::2], vectors[1::2] or vectors, strict=True)
        vectors = [a.shuffle(b, low) + a.shuffle(b, high) for a, b in pairs]
    return vectors[0]


def _register(value: Value | int) -> Any:
    return value.register if isinstance(value, Value) else _INTEGER(value)
