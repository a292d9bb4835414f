"""The web service's copies of the map."""

import hashlib
import math
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from threading import Lock

import msgspec

from topicarta.errors import StoreError, UnavailableError
from topicarta.rpc import Client, Request

ASPECTS = (0.4, 0.5, 0.63, 0.8, 1.0, 1.25, 1.6, 2.0, 2.5, 3.2)
"""The shapes in which maps are drawn, as width over height: steps of about a quarter."""
_CHECK_TIMEOUT = 0.25
"""How long a cached map may be held up by asking whether it is still current."""


@dataclass(frozen=True)
class CachedMap:
    body: bytes
    etag: str
    generation: str


class MapCache:
    """Keeps one map per aspect, follows the index's generation, and outlives the bridges."""

    def __init__(self, client: Client, check_interval: float = 0.5) -> None:
        self._client = client
        self._check_interval = check_interval
        self._check_due = 0.0
        self._generation = ""
        self._maps: dict[float, CachedMap] = {}
        # However many people ask for a missing map at once, it is drawn once.
        self._locks = {aspect: Lock() for aspect in ASPECTS}

    def get(self, aspect: float) -> CachedMap:
        """The map nearest in shape; while no bridge can draw it, the best that there is."""
        aspect = _nearest(aspect, ASPECTS)
        self._check_generation()
        try:
            return self._current(aspect) or self._fetch(aspect)
        except (UnavailableError, StoreError):
            if not self._maps:
                raise
            return self._maps[_nearest(aspect, list(self._maps))]

    def notice(self, generation: str) -> None:
        """Whoever has had an answer from another generation will ask for its map next."""
        if generation != self._generation:
            self._check_due = 0.0

    def _current(self, aspect: float) -> CachedMap | None:
        cached = self._maps.get(aspect)
        return cached if cached and cached.generation == self._generation else None

    def _check_generation(self) -> None:
        if self._maps and time.monotonic() >= self._check_due:
            self._check_due = time.monotonic() + self._check_interval
            with suppress(UnavailableError):
                reply = self._client.call(Request("generation", timeout=_CHECK_TIMEOUT))
                self._generation = reply.generation

    def _fetch(self, aspect: float) -> CachedMap:
        with self._locks[aspect]:
            if cached := self._current(aspect):
                return cached
            reply = self._client.call(Request("map", msgspec.json.encode({"aspect": aspect})))
            etag = hashlib.blake2b(reply.body, digest_size=16).hexdigest()
            self._generation = reply.generation
            self._maps[aspect] = CachedMap(reply.body, etag, reply.generation)
            return self._maps[aspect]


def _nearest(aspect: float, choices: Iterable[float]) -> float:
    return min(choices, key=lambda choice: abs(math.log(choice) - math.log(aspect)))
