"""Temporary files for what is too large to keep in memory.

They have no names, so the system takes them back even from a process that was killed.
"""

import mmap
import os
import pickle
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, Generic, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from topicarta.errors import StoreError

T = TypeVar("T")

HELD_BYTES = 64 * 2**20
"""Up to this size, data stays in memory."""
_PIECE_BYTES = 2**25
_CACHE_LINE = 64


class _SharedPages(mmap.mmap):
    """What is written to them reaches the file, so they can be let go of at any time."""


class Scratch:
    """Bytes that are appended, and then read in place by any thread."""

    def __init__(self) -> None:
        self._held, self.size = bytearray(), 0
        self._file: IO[bytes] | None = None

    def append(self, data: bytes | memoryview) -> None:
        if self._file is None and self.size + len(data) <= HELD_BYTES:
            self._held += data
        else:
            with _explained():
                self._opened().write(data)
        self.size += len(data)

    def view(self, start: int, stop: int, *, is_shared: bool = False) -> memoryview:
        """Its pages count as this process's memory only once read, and until it is dropped.

        Unless it `is_shared`, writing to it changes nothing for other views of a file.
        """
        if self._file is None or start == stop:
            return memoryview(self._held[start:stop])
        skipped = start % mmap.ALLOCATIONGRANULARITY
        kind, access = (
            (_SharedPages, mmap.ACCESS_WRITE) if is_shared else (mmap.mmap, mmap.ACCESS_COPY)
        )
        with _explained():
            self._file.flush()
            length, offset = stop - start + skipped, start - skipped
            pages = kind(self._file.fileno(), length, access=access, offset=offset)
        return memoryview(pages)[skipped:]

    def _opened(self) -> IO[bytes]:
        if self._file is None:
            self._file = tempfile.TemporaryFile(dir=_folder())  # noqa: SIM115 - closed below
            weakref.finalize(self, _discard, self._file)
            self._file.write(self._held)
            self._held = bytearray()
        return self._file


class Tape:
    """An array that is written piece by piece."""

    def __init__(self, dtype: DTypeLike, first: Iterable[NDArray[Any]] = ()) -> None:
        self._dtype, self._scratch = dtype, Scratch()
        for piece in first:
            self.append(piece)

    def append(self, piece: NDArray[Any]) -> None:
        self._scratch.append(np.ascontiguousarray(piece, self._dtype).reshape(-1).view("B").data)

    def array(self) -> NDArray[Any]:
        return np.frombuffer(self._scratch.view(0, self._scratch.size, is_shared=True), self._dtype)


def release(array: NDArray[Any]) -> None:
    """If it is of a tape's file or a read-only one, take its pages out of this process's memory.

    They come back when they are read again.
    """
    owner: object = array
    while isinstance(owner, np.ndarray | memoryview):
        owner = owner.base if isinstance(owner, np.ndarray) else owner.obj
    if isinstance(owner, mmap.mmap) and (type(owner) is _SharedPages or memoryview(owner).readonly):
        owner.madvise(mmap.MADV_DONTNEED)


def pieces(array: NDArray[Any]) -> Iterator[NDArray[Any]]:
    """A flat array in parts, each released once it has been used."""
    for piece in np.array_split(array, array.nbytes // _PIECE_BYTES + 1):
        yield piece
        release(array)


class Stash(Generic[T]):
    """Objects that are mostly arrays, for use one at a time. The first is never copied."""

    def __init__(self, items: Iterable[T]) -> None:
        self._scratch, self._first = Scratch(), list[T]()
        self._later: list[list[tuple[int, int]]] = []
        for item in items:
            if self._first:
                self._put(item)
            else:
                self._first.append(item)

    def __iter__(self) -> Iterator[T]:
        yield from self._first
        for spans in self._later:
            outline, *arrays = (self._scratch.view(*span) for span in spans)
            yield pickle.loads(outline, buffers=arrays)

    def _put(self, item: T) -> None:
        arrays: list[pickle.PickleBuffer] = []
        outline = pickle.dumps(item, pickle.HIGHEST_PROTOCOL, buffer_callback=arrays.append)
        self._later.append([])
        for data in (memoryview(outline), *(array.raw() for array in arrays)):
            self._scratch.append(bytes(-self._scratch.size % _CACHE_LINE))
            self._later[-1].append((self._scratch.size, self._scratch.size + len(data)))
            self._scratch.append(data)


def _folder() -> str:
    """Python would pass over a TMPDIR that it cannot use, for the very folder to be spared."""
    return os.environ.get("TMPDIR") or tempfile.gettempdir()


def _discard(file: IO[bytes]) -> None:
    with suppress(OSError):  # Its last bytes may find no room, and are not needed.
        file.close()


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(
            f"cannot keep temporary files in {_folder()}: {error.strerror}; "
            "make room there, or name another folder in TMPDIR"
        ) from error
