"""Finding a port to listen on."""

import errno
import socket

from topicarta.errors import UnavailableError

_USUAL_PORTS = range(8000, 8100)


def choose_port(host: str, port: int | None) -> int:
    """Return `port` if it is free; without one, 8000 or the next that is.

    Granian would not notice a clash with another Granian: the two would share the port.
    """
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in _USUAL_PORTS if port is None else [port]:
        with socket.socket(family) as probe:
            # Connections that a stopped server left behind do not count.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind((host, candidate))
            except OSError as error:
                if error.errno == errno.EADDRINUSE:
                    continue
                message = f"cannot listen on {host}, port {candidate}: {error.strerror}"
                raise UnavailableError(message) from error
            return int(probe.getsockname()[1])
    taken = f"port {port}" if port else f"every port from {_USUAL_PORTS[0]} to {_USUAL_PORTS[-1]}"
    raise UnavailableError(f"{taken} is already in use; choose another with --port")
