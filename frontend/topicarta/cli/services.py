"""The three services as commands."""

import os
import resource
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

import click

from topicarta.cli.options import index_option, store_option
from topicarta.cli.service_options import (
    backend_option,
    check_option,
    frontend_option,
    key_option,
    setting,
    site_options,
)
from topicarta.errors import UnavailableError

if TYPE_CHECKING:
    from topicarta.web import Site

_OPEN_FILES = 4096
"""Each request in progress holds a connection and a ZeroMQ socket; some systems allow only 256."""
_BLAS_VARIABLES = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


@click.command()
@frontend_option
@backend_option
@key_option
@check_option
def proxy(frontend: str, backend: str, key: str, check: bool) -> None:
    """Run the proxy, which shares requests among bridges."""
    from topicarta.proxy import run_proxy
    from topicarta.rpc import Client

    if check:
        with Client(frontend.replace("//0.0.0.0:", "//127.0.0.1:"), key) as client:
            client.status()
        return
    _become("proxy")
    with stop_signal() as stop:
        run_proxy(frontend, backend, stop, key=key)


@click.command()
@backend_option
@key_option
@index_option
@store_option
@setting(
    "--time-limit",
    "End the process if one request takes this long.",
    type=click.FloatRange(1, 86_400),
    # Well past a request's own 60 s, so that one that hangs is never retried on another bridge.
    default=90,
    metavar="SECONDS",
)
@setting(
    "--pulse",
    "A file to keep fresh while connected, for --check.",
    type=click.Path(dir_okay=False, path_type=Path),
)
@check_option
def bridge(
    backend: str,
    key: str,
    index_path: Path,
    store: str | None,
    time_limit: float,
    pulse: Path | None,
    check: bool,
) -> None:
    """Run one bridge, which answers requests from an index."""
    from topicarta.rpc import Client, Watchdog

    watchdog = Watchdog(time_limit, pulse)
    if check:
        watchdog.check()
        return
    Client(backend, key).close()  # A bad address is reported before the index is loaded.
    _become("bridge")
    watchdog.install()
    # Bridges already run side by side. BLAS reads these when NumPy is first imported.
    os.environ.update(dict.fromkeys(_BLAS_VARIABLES, "1"))
    from topicarta.bridge import Bridge
    from topicarta.index import Index

    with Index.open(index_path, store=store) as index:
        service = Bridge(index, watchdog)
        with stop_signal() as stop:
            service.run(backend, stop, key)


@click.command()
@frontend_option
@key_option
@setting(
    "--port", "The port to listen on.", type=click.IntRange(1, 65535), default=8000, metavar="N"
)
@site_options
@check_option
def web(frontend: str, key: str, port: int, site: "Site", check: bool) -> None:
    """Run the web service, which serves the page and the HTTP API."""
    from topicarta.web import is_ready, run_web

    if not check:
        _become("web")
        run_web(frontend, key, site, port)
    elif not is_ready(site, port):
        raise UnavailableError(f"the web service at {site.url(port)} is not ready")


@contextmanager
def stop_signal() -> Iterator[Event]:
    """An event that SIGINT and SIGTERM set, instead of interrupting whatever is running."""
    stop = Event()
    previous = {
        number: signal.signal(number, lambda *_: stop.set())
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield stop
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


def _become(service: str) -> None:
    from topicarta.rpc import log_as

    log_as(service)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A core dump would keep uploads and secrets.
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 < allowed < _OPEN_FILES:
        wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(_OPEN_FILES, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
