"""Running the application under Granian."""

import logging
import multiprocessing
import os
from functools import partial
from threading import Thread

from flask import Flask

from topicarta.rpc import Client
from topicarta.web.app import create_app
from topicarta.web.guards import is_loopback
from topicarta.web.ports import choose_port

logger = logging.getLogger(__name__)

_THREADS = 64
"""Requests in progress at once. Threads are started as needed, and mostly wait for bridges."""
_SHUTDOWN_SECONDS = 5


def run_web(proxy: str, host: str, port: int) -> None:
    """Serve HTTP until SIGINT or SIGTERM."""
    from granian.constants import Interfaces
    from granian.log import LogLevels
    from granian.server import MPServer

    Client(proxy).close()  # A misspelt address is reported here, not by a crashing worker.
    host = "127.0.0.1" if host == "localhost" else host
    port = choose_port(host, port)
    if not is_loopback(host):
        logger.warning("Anyone who can reach %s can read every document in the index", host)
    logger.info("Listening on %s, port %d", host, port)
    server = MPServer(
        "topicarta",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        websockets=False,
        blocking_threads=_THREADS,
        workers_kill_timeout=_SHUTDOWN_SECONDS,
        log_level=LogLevels.error,
        log_dictconfig={"loggers": {}},  # Granian's own handlers write to standard output.
    )
    server.serve(target_loader=partial(_load, proxy, is_loopback(host)), wrap_loader=False)


def _load(proxy: str, loopback: bool) -> Flask:
    """Make the application inside Granian's worker, since sockets cannot change process."""
    Thread(target=_exit_with_parent, daemon=True).start()
    return create_app(Client(proxy), loopback=loopback)


def _exit_with_parent() -> None:
    """A worker that outlived a killed parent would keep the port from its replacement."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
