"""An index put to work for the proxy."""

import logging
from collections.abc import Callable
from threading import Event

import msgspec

from topicarta.bridge import methods
from topicarta.errors import NotFoundError, StoreError, TopicartaError
from topicarta.index import Index
from topicarta.rpc import Reply, Request, Watchdog, answer_requests

logger = logging.getLogger(__name__)


class Bridge:
    """Warms up an index, then answers from it and follows its generations."""

    def __init__(self, index: Index, watchdog: Watchdog | None = None) -> None:
        self._index = index
        self._watchdog = watchdog or Watchdog()
        self._ask(index.warm_up)
        self._refresh_failed = False

    def run(self, address: str, stop: Event, key: str = "") -> None:
        """Work for the proxy at `address` until `stop` is set."""
        logger.info("Serving generation %s to the proxy at %s", self._index.generation, address)
        answer_requests(address, self._answer, stop, self._upkeep, key)

    def _answer(self, request: Request) -> Reply:
        with self._watchdog.watching():
            if request.generation not in ("", self._index.generation):
                self._refresh()
            answer = self._ask(lambda: methods.answer(self._index, request))
        return Reply(msgspec.json.encode(answer), self._index.generation)

    def _ask(self, question: Callable[[], object]) -> object:
        """Writers in quick succession may sweep a generation away before the next refresh."""
        while True:
            try:
                return question()
            except (NotFoundError, StoreError):
                if not self._index.refresh():
                    raise

    def _upkeep(self, is_connected: bool) -> None:
        self._watchdog.beat(is_connected)
        self._refresh()

    def _refresh(self) -> None:
        """Switch to a newer generation. Whatever goes wrong, the present one stays in service."""
        try:
            if self._index.refresh():
                logger.info("Switched to generation %s", self._index.generation)
        except Exception as error:
            if not self._refresh_failed:
                unexpected = not isinstance(error, TopicartaError)
                logger.warning("Cannot check for a newer index: %s", error, exc_info=unexpected)
            self._refresh_failed = True
        else:
            self._refresh_failed = False
