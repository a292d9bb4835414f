"""The proxy's socket loop."""

import logging
import time
from collections.abc import Callable
from contextlib import nullcontext
from threading import Event

import msgspec
import zmq

from topicarta.errors import InputError
from topicarta.proxy.balancer import Balancer, Job, Limits
from topicarta.rpc import (
    LEAVING,
    PING,
    READY,
    STATUS,
    Frames,
    Reply,
    Request,
    authenticating,
    listen,
)

logger = logging.getLogger(__name__)

_POLL_MS = 100
_PING_SECONDS = 0.25
_PARTING_SECONDS = 0.3


def run_proxy(
    frontend: str, backend: str, stop: Event, limits: Limits | None = None, key: str = ""
) -> None:
    """Pass requests from clients at `frontend` to bridges at `backend` until `stop` is set."""
    if frontend == backend:
        raise InputError("the frontend and the backend need different addresses")
    with (
        zmq.Context() as context,
        authenticating(context, key) if key else nullcontext(),
        listen(context, frontend, key) as clients,
        listen(context, backend, key) as bridges,
    ):
        logger.info("Listening for clients at %s and for bridges at %s", frontend, backend)
        _Proxy(clients, bridges, limits or Limits()).run(stop)


class _Proxy:
    def __init__(self, clients: zmq.SyncSocket, bridges: zmq.SyncSocket, limits: Limits) -> None:
        self._clients = clients
        self._bridges = bridges
        self._balancer = Balancer(self._deliver, self._respond, limits)
        self._grace = limits.grace

    def run(self, stop: Event) -> None:
        self._serve([self._bridges, self._clients], until=stop.is_set)
        # Requests that come from now on are sent again by their clients, to the next proxy.
        deadline = time.monotonic() + self._grace
        self._serve([self._bridges], until=lambda: self._is_done() or time.monotonic() >= deadline)
        # A client that is writable only while connected drops its unread replies on disconnection.
        time.sleep(_PARTING_SECONDS)

    def _is_done(self) -> bool:
        status = self._balancer.status
        return not status.busy and not status.queued

    def _serve(self, sockets: list[zmq.SyncSocket], until: Callable[[], bool]) -> None:
        poller = zmq.Poller()
        for socket in sockets:
            poller.register(socket, zmq.POLLIN)
        due = 0.0
        while not until():
            for socket, _ in poller.poll(_POLL_MS):
                peer, *frames = socket.recv_multipart()
                if socket is self._bridges:
                    self._hear_bridge(peer, frames)
                else:
                    self._hear_client(peer, frames)
            if time.monotonic() >= due:
                self._ping()
                self._balancer.expire()
                due = time.monotonic() + _PING_SECONDS

    def _hear_bridge(self, bridge: bytes, frames: Frames) -> None:
        if frames == READY:
            self._balancer.admit(bridge)
        elif frames == LEAVING:
            self._balancer.retire(bridge)
            _send(self._bridges, bridge, LEAVING)
        else:
            self._balancer.finish(bridge, frames[0], frames[1:])

    def _hear_client(self, client: bytes, frames: Frames) -> None:
        try:
            request = Request.from_frames(frames)
        except InputError as error:
            self._respond(client, Reply.failure(error))
            return
        if request.method == STATUS:
            self._respond(client, Reply(msgspec.json.encode(self._balancer.status)).to_frames())
        else:
            self._balancer.submit(client, request)

    def _ping(self) -> None:
        """Drop the bridges whose connections have closed, or been closed for their silence."""
        for bridge in self._balancer.bridges:
            if not _send(self._bridges, bridge, PING):
                self._balancer.drop(bridge)

    def _deliver(self, bridge: bytes, job: Job) -> bool:
        return _send(self._bridges, bridge, [job.ticket, *job.request.to_frames()])

    def _respond(self, client: bytes, frames: Frames) -> None:
        _send(self._clients, client, frames)  # A client that has left needs no reply.


def _send(socket: zmq.SyncSocket, peer: bytes, frames: Frames) -> bool:
    """Send without waiting; False if the peer has gone or has long stopped reading."""
    try:
        socket.send_multipart([peer, *frames])
    except zmq.ZMQError as error:
        if error.errno not in (zmq.EHOSTUNREACH, zmq.EAGAIN):
            raise
        return False
    return True
