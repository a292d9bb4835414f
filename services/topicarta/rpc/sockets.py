"""Sockets with safe settings in place of ZeroMQ's defaults."""

from socket import AF_UNIX
from socket import socket as plain_socket

import zmq

from topicarta.errors import InputError, UnavailableError
from topicarta.limits import MAX_UPLOAD_BYTES
from topicarta.rpc.keys import check_private, secure_peer, secure_proxy

# Heartbeats are sent and answered by libzmq's own thread. A process that is busy, even inside one
# call that holds the GIL, keeps its connection; one that is frozen or cut off loses it.
_HEARTBEAT_MS = 500
_PEER_SILENCE_MS = 2_000
# The proxy's heartbeats can be stuck behind an upload on a slow link, so it is given longer.
_PROXY_SILENCE_MS = 20_000
RECONNECT_MS = 200
# Long enough for a last reply to leave. By default a dead peer would hold up a shutdown for ever.
_LINGER_MS = 500
# Room for the largest upload, and for a reply that holds a very long document.
_MAX_FRAME_BYTES = 4 * MAX_UPLOAD_BYTES


def listen(context: zmq.SyncContext, address: str, key: str = "") -> zmq.SyncSocket:
    """Open one of the proxy's two sockets. With a `key`, do so while `authenticating`."""
    # ZeroMQ would take the path over without a word, and leave the first proxy unreachable.
    if address.startswith("ipc://") and _is_listened_on(address.removeprefix("ipc://")):
        raise UnavailableError(f"cannot listen on {address}: another proxy is there")
    socket = _open(context, zmq.ROUTER, address, key, _PEER_SILENCE_MS)
    if key:
        secure_proxy(socket, key)
    socket.router_mandatory = True  # Sending to a peer that has gone fails instead of vanishing.
    socket.sndtimeo = 0
    try:
        socket.bind(address)
    except zmq.ZMQError as error:
        socket.close()
        reason = zmq.strerror(error.errno or 0)
        raise UnavailableError(f"cannot listen on {address}: {reason}") from error
    return socket


def connect(context: zmq.SyncContext, address: str, key: str = "") -> zmq.SyncSocket:
    """Open a socket to the proxy. It reconnects by itself, and is writable only when connected."""
    socket = _open(context, zmq.DEALER, address, key, _PROXY_SILENCE_MS)
    if key:
        secure_peer(socket, key)
    socket.immediate = True
    socket.reconnect_ivl = RECONNECT_MS
    try:
        socket.connect(address)
    except zmq.ZMQError as error:
        socket.close()
        reason = zmq.strerror(error.errno or 0)
        raise InputError(f"cannot connect to {address}: {reason}") from error
    return socket


def _open(
    context: zmq.SyncContext, kind: int, address: str, key: str, silence_ms: int
) -> zmq.SyncSocket:
    if not address.startswith(("ipc://", "tcp://")):
        raise InputError(f'"{address}" is not an address; write ipc://PATH or tcp://HOST:PORT')
    check_private(address, key)
    socket = context.socket(kind)
    socket.ipv6 = address.startswith("tcp://[")
    socket.linger = _LINGER_MS
    socket.maxmsgsize = _MAX_FRAME_BYTES
    socket.heartbeat_ivl = _HEARTBEAT_MS
    socket.heartbeat_timeout = silence_ms
    return socket


def _is_listened_on(path: str) -> bool:
    with plain_socket(AF_UNIX) as probe:
        probe.settimeout(1)
        try:
            probe.connect(path)
        except OSError:
            return False
    return True
