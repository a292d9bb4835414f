"""Finding a port to listen on."""

import errno
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from topicarta.errors import UnavailableError

_USUAL_PORTS = range(8000, 8100)


def choose_port(host: str, port: int | None) -> int:
    """Return `port` if it is free; without one, 8000 or the next that is.

    Granian would not notice a clash with another Granian: the two would share the port.
    """
    for candidate in _candidates(port):
        if _is_free(host, candidate):
            return candidate
    raise _all_taken(port)


@contextmanager
def claim_port(host: str, port: int | None) -> Iterator[int]:
    """Choose a port, and keep it from other claimants even while nothing listens on it yet.

    The lock is the UDP port of the same number: it leaves the TCP one to Granian, needs no
    file, and goes with its process however that ends.
    """
    for candidate in _candidates(port):
        with _socket(host, socket.SOCK_DGRAM) as lock:
            if _bind(lock, host, candidate) and _is_free(host, candidate):
                yield candidate
                return
    raise _all_taken(port)


def _candidates(port: int | None) -> range:
    return _USUAL_PORTS if port is None else range(port, port + 1)


def _is_free(host: str, port: int) -> bool:
    with _socket(host, socket.SOCK_STREAM) as probe:
        # Connections that a stopped server left behind do not count.
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        return _bind(probe, host, port)


def _socket(host: str, kind: socket.SocketKind) -> socket.socket:
    return socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, kind)


def _bind(endpoint: socket.socket, host: str, port: int) -> bool:
    try:
        endpoint.bind((host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            return False
        raise UnavailableError(f"cannot listen on {host}, port {port}: {error.strerror}") from error
    return True


def _all_taken(port: int | None) -> UnavailableError:
    taken = f"port {port}" if port else f"every port from {_USUAL_PORTS[0]} to {_USUAL_PORTS[-1]}"
    return UnavailableError(f"{taken} is already in use; choose another with --port")
