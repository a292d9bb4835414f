"""A generation that is being written."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from itertools import islice
from pathlib import Path
from typing import TypeVar

import msgspec

from topicarta.corpus import Document
from topicarta.errors import NotFoundError, StoreError
from topicarta.stores.digests import DIGESTS_FILE, digest_of

T = TypeVar("T")

# Few, large trips to the database: each one hands the GIL over and has to wait to get it back.
BATCH_SIZE = 4000


def batches(items: Iterable[T]) -> Iterator[list[T]]:
    """Cut `items` into lists that one database statement can take."""
    remaining = iter(items)
    while batch := list(islice(remaining, BATCH_SIZE)):
        yield batch


class Draft:
    """Fill `folder` with files, without subfolders, and save the documents."""

    def __init__(
        self,
        folder: Path,
        stored: set[bytes],
        insert: Callable[[dict[bytes, bytes]], None],
        digests_at: Callable[[str, Sequence[int]], list[bytes]],
        explained: Callable[[], AbstractContextManager[None]],
    ) -> None:
        self.generation = folder.name
        self.folder = folder
        self.cancelled = False
        self._stored, self._added = stored, set[bytes]()
        self._insert = insert
        self._digests_at = digests_at
        self._explained = explained
        self._saving = threading.Lock()
        self._closed = False
        self._whole = True

    def save_documents(self, documents: Iterable[Document]) -> None:
        """Append documents as the generation's next rows. Any thread may call this.

        Only those that the store does not hold yet are written.
        """
        with self._appending():
            for batch in batches(documents):
                self._save_batch(batch)

    def keep_documents(self, generation: str, rows: Sequence[int]) -> None:
        """Append rows of a kept generation as this one's next rows, without loading them."""
        with self._appending():
            self._check_open()
            digests = self._digests_at(generation, rows)
            if not all(map(self._has, digests)):
                raise NotFoundError(
                    f"the documents of generation {generation} are gone; build the index again"
                )
            self._list(digests)

    def cancel(self) -> None:
        """Publish nothing when the `writing` block ends, and leave no trace of this draft."""
        self.cancelled = True

    def finish(self) -> None:
        """Wait for a save that is under way, and refuse a generation that lacks documents."""
        with self._saving:
            self._closed = True
        if not self._whole:
            raise StoreError("the documents were not all saved, so the index was left as it was")
        (self.folder / DIGESTS_FILE).touch()

    def abandon(self) -> None:
        """Stop a save that is under way at its next batch, and wait for that."""
        self._closed = True
        with self._saving:
            self._added.clear()

    @contextmanager
    def _appending(self) -> Iterator[None]:
        """Take turns with other threads, and remember a failure that the caller may not see."""
        with self._saving, self._explained():
            whole, self._whole = self._whole, False
            yield
            self._whole = whole

    def _check_open(self) -> None:
        if self._closed:
            raise StoreError(f"generation {self.generation} is no longer being written")

    def _has(self, digest: bytes) -> bool:
        return digest in self._stored or digest in self._added

    def _save_batch(self, documents: list[Document]) -> None:
        self._check_open()
        bodies = [msgspec.json.encode(document) for document in documents]
        digests = [digest_of(body) for body in bodies]
        pairs = zip(digests, bodies, strict=True)
        if new := {digest: body for digest, body in pairs if not self._has(digest)}:
            self._insert(new)
        self._added.update(new)
        self._list(digests)

    def _list(self, digests: list[bytes]) -> None:
        with (self.folder / DIGESTS_FILE).open("ab") as file:
            file.write(b"".join(digests))
