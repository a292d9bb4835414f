"""The answering end: take requests from the proxy, one at a time."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Event

import zmq

from topicarta.errors import TopicartaError
from topicarta.rpc.messages import PING, READY, Frames, Reply, Request
from topicarta.rpc.sockets import connect

logger = logging.getLogger(__name__)

_POLL_MS = 100
_SEND_MS = 250
_UPKEEP_SECONDS = 1.0


def answer_requests(
    address: str,
    answer: Callable[[Request], Reply],
    stop: Event,
    upkeep: Callable[[], None] = lambda: None,
) -> None:
    """Work for the proxy at `address` until `stop` is set.

    `upkeep` is called about once a second, between requests.
    """
    with zmq.Context() as context, connect(context, address) as socket:
        socket.sndtimeo = _SEND_MS
        due = 0.0
        while not stop.is_set():
            if time.monotonic() >= due:
                upkeep()
                # Repeating the offer is all it takes to rejoin after a drop or a proxy's restart.
                _send(socket, READY)
                due = time.monotonic() + _UPKEEP_SECONDS
            if socket.poll(_POLL_MS) and (message := socket.recv_multipart()) != PING:
                ticket, *frames = message
                _send(socket, [ticket, *_reply(answer, frames)])


def _reply(answer: Callable[[Request], Reply], frames: Frames) -> Frames:
    """The one place where a bridge's failures become replies."""
    try:
        return answer(Request.from_frames(frames)).to_frames()
    except TopicartaError as error:
        return Reply.failure(error)
    except Exception:
        logger.exception("A request failed unexpectedly")
        return Reply.failure(TopicartaError("something went wrong; the server's log has details"))


def _send(socket: zmq.SyncSocket, frames: Frames) -> None:
    with suppress(zmq.Again):  # The proxy has gone, and its clients will ask again.
        socket.send_multipart(frames)
