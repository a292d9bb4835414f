"""Works on one part after another in this process, while the others wait on disk."""

from collections.abc import Callable, Iterable, Iterator
from typing import Generic

from topicarta.executors.base import Item, Part, Result, Shared
from topicarta.scratch import Shelf


class LocalExecutor:
    def map(self, work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        return map(work, items)

    def hold(self, prepare: Callable[[Item], Part], items: Iterable[Item]) -> "_Shelved[Part]":
        return _Shelved(map(prepare, items))


class _Shelved(Generic[Part]):
    def __init__(self, parts: Iterable[Part]) -> None:
        self._parts = Shelf(parts)

    def map(self, work: Callable[[Part, Shared], Result], shared: Shared) -> Iterator[Result]:
        return (work(part, shared) for part in self._parts)
