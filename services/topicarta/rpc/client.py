"""The calling end: send a request to the proxy and wait for its reply."""

import time
from collections import deque
from dataclasses import replace
from typing import Self

import msgspec
import zmq

from topicarta.errors import TimedOutError, UnavailableError
from topicarta.rpc.messages import STATUS, Frames, Reply, Request, Status
from topicarta.rpc.sockets import RECONNECT_MS, connect

_CONNECT_SECONDS = 3.0
"""Long enough for a proxy to be restarted."""
_STATUS_SECONDS = 1.0


class Client:
    """Calls bridges through the proxy, from any number of threads of the process that made it."""

    def __init__(self, address: str, key: str = "") -> None:
        self._address = address
        self._key = key
        self._generation = ""
        self._context = zmq.Context()
        # A socket cannot be shared between threads, so each call borrows one.
        self._pool = deque([connect(self._context, address, key)])

    def call(self, request: Request) -> Reply:
        """Return the reply, or raise the error that a bridge or the proxy reported."""
        request = replace(request, generation=self._generation)
        deadline = time.monotonic() + request.timeout
        for _ in range(2 if request.repeatable else 1):
            socket = self._borrow()
            frames = None
            try:
                self._send(socket, request)
                frames = self._receive(socket, request, deadline)
            finally:
                if frames is None:
                    socket.close(linger=0)  # A late reply must not reach the next caller.
            if frames is not None:
                self._pool.append(socket)
                reply = Reply.from_frames(frames)
                self._generation = reply.generation or self._generation
                return reply
        raise UnavailableError("the proxy stopped before it answered; try again")

    def status(self) -> Status:
        """Ask the proxy itself, which answers however busy its bridges are."""
        reply = self.call(Request(STATUS, timeout=_STATUS_SECONDS))
        return msgspec.json.decode(reply.body, type=Status)

    def close(self) -> None:
        """Release the sockets, once no call is in progress."""
        self._context.destroy()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _borrow(self) -> zmq.SyncSocket:
        try:
            return self._pool.pop()
        except IndexError:
            return connect(self._context, self._address, self._key)

    def _send(self, socket: zmq.SyncSocket, request: Request) -> None:
        socket.sndtimeo = round(1000 * min(_CONNECT_SECONDS, request.timeout))
        try:
            socket.send_multipart(request.to_frames())
        except zmq.Again:
            cause = "is not running, or has another key" if self._key else "is not running"
            raise UnavailableError(f"the proxy {cause}; try again in a moment") from None

    @staticmethod
    def _receive(socket: zmq.SyncSocket, request: Request, deadline: float) -> Frames | None:
        """Wait for the reply; None if the connection broke and took the request with it."""
        # Looking more often than the socket reconnects catches even the quickest restart.
        while not socket.poll(RECONNECT_MS // 4):
            if time.monotonic() >= deadline:
                raise TimedOutError(f"no answer came within {request.timeout:g} s; try again")
            if not socket.poll(0, zmq.POLLOUT):
                return None
        return socket.recv_multipart()
