"""The answering end: take requests from the proxy, one at a time."""

import logging
import time
from collections.abc import Callable
from threading import Event

import zmq

from topicarta.errors import TopicartaError
from topicarta.rpc.logs import request_id
from topicarta.rpc.messages import LEAVING, PING, READY, Frames, Reply, Request
from topicarta.rpc.sockets import connect

logger = logging.getLogger(__name__)

Answer = Callable[[Request], Reply]

_POLL_MS = 100
_SEND_MS = 250
_FAREWELL_MS = 1000
_UPKEEP_SECONDS = 1.0
_MISSED_OFFERS = 5
"""So many in a row mean more than a restart of the proxy."""


def answer_requests(
    address: str,
    answer: Answer,
    stop: Event,
    upkeep: Callable[[bool], None] = lambda is_connected: None,
    key: str = "",
) -> None:
    """Work for the proxy at `address` until `stop` is set, and finish what it has sent by then.

    `upkeep` is called about once a second, between requests.
    """
    with zmq.Context() as context, connect(context, address, key) as socket:
        socket.sndtimeo = _SEND_MS
        due, missed = 0.0, 0
        while not stop.is_set():
            if time.monotonic() >= due:
                # Repeating the offer is all it takes to rejoin after a drop or a proxy's restart.
                missed = 0 if _send(socket, READY) else missed + 1
                if missed == _MISSED_OFFERS:
                    logger.warning("No proxy with this key answers at %s; still trying", address)
                upkeep(not missed)
                due = time.monotonic() + _UPKEEP_SECONDS
            if socket.poll(_POLL_MS):
                _handle(socket, answer, socket.recv_multipart())
        # The proxy repeats the word, after any request that it had already sent.
        if _send(socket, LEAVING):
            while socket.poll(_FAREWELL_MS) and (message := socket.recv_multipart()) != LEAVING:
                _handle(socket, answer, message)


def _handle(socket: zmq.SyncSocket, answer: Answer, message: Frames) -> None:
    if message != PING:
        ticket, *frames = message
        _send(socket, [ticket, *_reply(answer, frames)])


def _reply(answer: Answer, frames: Frames) -> Frames:
    """The one place where a bridge's failures become replies."""
    started, method, outcome = time.perf_counter(), "-", "ok"
    try:
        request = Request.from_frames(frames)
        method = request.method
        request_id.set(request.id)
        return answer(request).to_frames()
    except TopicartaError as error:
        outcome = error.code
        return Reply.failure(error)
    except Exception:
        outcome = TopicartaError.code
        logger.exception("A request failed unexpectedly")
        return Reply.failure(TopicartaError("something went wrong; the server's log has details"))
    finally:
        logger.info("%s %s %.1f ms", method, outcome, 1000 * (time.perf_counter() - started))
        request_id.set("-")


def _send(socket: zmq.SyncSocket, frames: Frames) -> bool:
    """False if the proxy has gone, in which case its clients will ask again."""
    try:
        socket.send_multipart(frames)
    except zmq.Again:
        return False
    return True
