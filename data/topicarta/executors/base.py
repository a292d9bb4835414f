"""What every executor does.

Work is a pure function that can be pickled, so an executor may run it anywhere, and again after a
failure. Results come in the order of the parts, which keeps sums the same on every executor.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Protocol, TypeVar

Item = TypeVar("Item")
Part = TypeVar("Part")
Shared = TypeVar("Shared")
Result = TypeVar("Result")
Part_co = TypeVar("Part_co", covariant=True)


class Held(Protocol[Part_co]):
    """Parts that stay where they were prepared, for as long as this object lives."""

    def map(self, work: Callable[[Part_co, Shared], Result], shared: Shared) -> Iterator[Result]:
        """Yield `work(part, shared)` for each part. Neither argument may be changed meanwhile."""


class Executor(Protocol):
    def map(self, work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Yield `work(item)` for each item, with only a few of them in memory at a time."""

    def hold(self, prepare: Callable[[Item], Part], items: Iterable[Item]) -> Held[Part]:
        """Keep `prepare(item)` for each item."""
