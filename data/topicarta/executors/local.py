"""Works on one part after another in this process, while the others wait on disk."""

from collections.abc import Callable, Iterable, Iterator
from typing import Generic

from topicarta.executors.base import Item, Part, Result, Shared
from topicarta.scratch import Stash


class LocalExecutor:
    def map(self, work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        return map(work, items)

    def hold(self, prepare: Callable[[Item], Part], items: Iterable[Item]) -> "_Stashed[Part]":
        return _Stashed(map(prepare, items))


class _Stashed(Generic[Part]):
    def __init__(self, parts: Iterable[Part]) -> None:
        self._parts = Stash(parts)

    def map(self, work: Callable[[Part, Shared], Result], shared: Shared) -> Iterator[Result]:
        return (work(part, shared) for part in self._parts)
