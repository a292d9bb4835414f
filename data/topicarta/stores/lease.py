"""The writer's lock in MongoDB: a lease that runs out unless its holder keeps renewing it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from pymongo.collection import Collection
from pymongo.errors import DuplicateKeyError, PyMongoError

from topicarta.errors import StoreError

LEASE_SECONDS = 10.0
HEAD = {"_id": "head"}


class Lease:
    """The lease shares a record with the pointer, so a writer that lost it cannot publish.

    Only the server's clock is consulted.
    """

    def __init__(self, heads: Collection[dict[str, Any]], writer: str) -> None:
        self._heads = heads
        self._writer = writer
        self._held = HEAD | {"writer": writer}
        self._expiry = {"expires": {"$add": ["$$NOW", LEASE_SECONDS * 1000]}}

    def acquire(self) -> bool:
        """Take the lease, unless another writer's is still running."""
        with suppress(DuplicateKeyError):
            self._heads.insert_one(dict(HEAD))
        # A missing expiry sorts before any time.
        free = HEAD | {"$expr": {"$lt": ["$expires", "$$NOW"]}}
        taken = self._heads.update_one(free, [{"$set": {"writer": self._writer} | self._expiry}])
        return taken.matched_count == 1

    def renew(self, **changes: object) -> None:
        """Extend the lease and change the record in one step, or raise if it was lost."""
        values = {name: {"$literal": value} for name, value in changes.items()}
        if not self._heads.update_one(self._held, [{"$set": values | self._expiry}]).matched_count:
            raise StoreError("this build stalled and another one took the index over; run it again")

    @contextmanager
    def kept_alive(self) -> Iterator[None]:
        """Renew the lease in the background, and give it up at the end."""
        done = threading.Event()
        threading.Thread(target=self._renew_until, args=(done,), daemon=True).start()
        try:
            yield
        finally:
            done.set()
            with suppress(PyMongoError):  # It then runs out by itself.
                self._heads.update_one(self._held, {"$unset": {"writer": "", "expires": ""}})

    def _renew_until(self, done: threading.Event) -> None:
        while not done.wait(LEASE_SECONDS / 5):
            # The writer learns of a lasting failure at its own next step.
            with suppress(PyMongoError, StoreError):
                self.renew()
