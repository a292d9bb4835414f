"""Running the application under Granian."""

import logging
import multiprocessing
import os
from contextlib import closing
from functools import partial
from http.client import HTTPConnection, HTTPException
from threading import Thread
from urllib.parse import urlsplit

from flask import Flask

from topicarta.rpc import Client, log_as
from topicarta.web.app import create_app
from topicarta.web.capacity import THREADS
from topicarta.web.ports import choose_port
from topicarta.web.site import Site

logger = logging.getLogger(__name__)

_SHUTDOWN_SECONDS = 5


def run_web(proxy: str, key: str, site: Site, port: int) -> None:
    """Serve HTTP until SIGINT or SIGTERM, and then finish the requests in progress."""
    from granian.constants import HTTPModes, Interfaces
    from granian.log import LogLevels
    from granian.server import MPServer

    Client(proxy, key).close()  # A misspelt address is reported here, not by a crashing worker.
    port = choose_port(site.host, port)
    if site.public:
        logger.warning("Anyone who can reach %s can read every document in the index", site.host)
    logger.info("Listening on %s, port %d", site.host, port)
    server = MPServer(
        "topicarta",
        address=site.host,
        port=port,
        interface=Interfaces.WSGI,
        # Browsers speak HTTP/2 only over TLS, and Granian would let its headers reach 16 MB.
        http=HTTPModes.http1,
        websockets=False,
        blocking_threads=THREADS,  # They are started as needed, and mostly wait for bridges.
        workers_kill_timeout=_SHUTDOWN_SECONDS,
        log_level=LogLevels.error,
        log_dictconfig={"loggers": {}},  # Granian's own handlers write to standard output.
    )
    load = partial(_load, proxy, key, site, logger.getEffectiveLevel())
    server.serve(target_loader=load, wrap_loader=False)


def is_ready(site: Site, port: int) -> bool:
    """Whether the web service on this machine has a bridge to answer its questions."""
    url = urlsplit(site.url(port))
    with closing(HTTPConnection(url.netloc, timeout=2)) as connection:
        try:
            connection.request("GET", f"{url.path}healthz")
            return connection.getresponse().status == 200
        except (OSError, HTTPException):
            return False


def _load(proxy: str, key: str, site: Site, log_level: int) -> Flask:
    """Granian's worker is a fresh process, which inherits neither sockets nor logging."""
    log_as("web", log_level)
    Thread(target=_exit_with_parent, daemon=True).start()
    return create_app(Client(proxy, key), site)


def _exit_with_parent() -> None:
    """A worker that outlived a killed parent would keep the port from its replacement."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
