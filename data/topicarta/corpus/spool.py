"""Holds any amount of text, in parts that each fit in memory."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Generic, Protocol, TypeVar

import msgspec

from topicarta.scratch import Scratch

PART_SIZE = 40_000_000
"""In characters: some 25,000 abstracts."""
_METADATA_SIZE = 200


class _Text(Protocol):
    @property
    def text(self) -> str: ...


T = TypeVar("T", bound=_Text)


class Spool(Generic[T]):
    """Dataclasses with a text, in order. All parts but the last wait in a temporary file."""

    def __init__(self, kind: type[T], items: Iterable[T] = ()) -> None:
        self._kind = list[kind]  # type: ignore[valid-type]
        self._scratch, self._spans = Scratch(), list[tuple[int, int]]()
        self._last: list[T] = []
        self._count = self._last_size = 0
        self.extend(items)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[T]:
        return chain.from_iterable(self.parts())

    @property
    def part_count(self) -> int:
        return len(self._spans) + 1

    def parts(self) -> Iterator[list[T]]:
        """At least one. Only an empty spool has an empty part."""
        for span in self._spans:
            yield msgspec.msgpack.decode(self._scratch.view(*span), type=self._kind)
        yield self._last

    def append(self, item: T) -> None:
        if self._last_size >= PART_SIZE:
            start = self._scratch.size
            self._scratch.append(msgspec.msgpack.encode(self._last))
            self._spans.append((start, self._scratch.size))
            self._last, self._last_size = [], 0
        self._last.append(item)
        self._last_size += len(item.text) + _METADATA_SIZE
        self._count += 1

    def extend(self, items: Iterable[T]) -> None:
        for item in items:
            self.append(item)
