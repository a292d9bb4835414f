"""The three services as commands, and all of them together for `serve` and `demo`."""

import os
import signal
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Event, Thread

import click

from topicarta.cli.options import index_option, store_option
from topicarta.cli.supervisor import Supervisor
from topicarta.errors import TimedOutError

_LOOPBACK = "127.0.0.1"
_START_SECONDS = 300
"""Allows for the first compilation of the kernels on a slow machine."""
_WATCH_SECONDS = 0.05
_BLAS_VARIABLES = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)

_frontend_option = click.option(
    "--frontend",
    required=True,
    envvar="TOPICARTA_FRONTEND",
    show_envvar=True,
    metavar="ADDRESS",
    help="The proxy's socket for the web service: ipc://PATH or tcp://HOST:PORT.",
)
_backend_option = click.option(
    "--backend",
    required=True,
    envvar="TOPICARTA_BACKEND",
    show_envvar=True,
    metavar="ADDRESS",
    help="The proxy's socket for bridges: ipc://PATH or tcp://HOST:PORT.",
)


@click.command()
@_frontend_option
@_backend_option
def proxy(frontend: str, backend: str) -> None:
    """Run the proxy, which shares requests among bridges."""
    from topicarta.proxy import run_proxy

    with _stop_signal() as stop:
        run_proxy(frontend, backend, stop)


@click.command()
@_backend_option
@index_option
@store_option
def bridge(backend: str, index_path: Path, store: str | None) -> None:
    """Run one bridge, which answers requests from an index."""
    # Bridges already run side by side. BLAS reads these when NumPy is first imported.
    os.environ.update(dict.fromkeys(_BLAS_VARIABLES, "1"))
    from topicarta.bridge import Bridge
    from topicarta.index import Index

    with Index.open(index_path, store=store) as index:
        service = Bridge(index)
        with _stop_signal() as stop:
            service.run(backend, stop)


@click.command()
@_frontend_option
@click.option(
    "--host",
    default=_LOOPBACK,
    envvar="TOPICARTA_HOST",
    show_default=True,
    show_envvar=True,
    metavar="IP",
    help="The address to listen on. Whoever can reach it can read the index and vote.",
)
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    default=8000,
    envvar="TOPICARTA_PORT",
    show_default=True,
    show_envvar=True,
    metavar="N",
    help="The port to listen on.",
)
def web(frontend: str, host: str, port: int) -> None:
    """Run the web service, which serves the page and the HTTP API."""
    from topicarta.web import run_web

    run_web(frontend, host, port)


def check_port(port: int | None) -> None:
    """Fail now, rather than after a long build, if `port` cannot be used."""
    from topicarta.web import choose_port

    choose_port(_LOOPBACK, port)


def run_services(
    index_path: Path, store: str | None, *, port: int | None, bridges: int, open_browser: bool
) -> None:
    """Serve an index on loopback until Ctrl-C or SIGTERM."""
    import webbrowser

    with _stop_signal() as stop:
        from topicarta.index import Index
        from topicarta.web import claim_port

        # A missing index or an unreachable store is reported once, not by every bridge.
        Index.open(index_path, store=store).close()
        with claim_port(_LOOPBACK, port) as port, Supervisor() as supervisor:
            _start_services(supervisor, index_path, store, port, bridges)
            if _wait_until_healthy(supervisor, port, stop):
                url = f"http://{_LOOPBACK}:{port}/"
                click.echo(f"The map is at {url} (press Ctrl-C to stop)")
                if open_browser:
                    # Some browsers do not return until they are closed.
                    Thread(target=webbrowser.open, args=[url], daemon=True).start()
            while not stop.is_set():
                supervisor.replace_dead()
                time.sleep(_WATCH_SECONDS)


def _start_services(
    supervisor: Supervisor, index_path: Path, store: str | None, port: int, bridges: int
) -> None:
    frontend = f"--frontend=ipc://{supervisor.folder}/frontend"
    backend = f"--backend=ipc://{supervisor.folder}/backend"
    # The store's URL may hold a password, and any user can read a process's arguments.
    environment = {**os.environ, "TOPICARTA_STORE": store or ""}
    supervisor.start(["proxy", frontend, backend], environment)
    supervisor.start(["web", frontend, f"--host={_LOOPBACK}", f"--port={port}"], environment)
    for _ in range(bridges):
        supervisor.start(["bridge", backend, f"--index={index_path.absolute()}"], environment)


def _wait_until_healthy(supervisor: Supervisor, port: int, stop: Event) -> bool:
    """Return True once a bridge is ready, or False if told to stop before that."""
    deadline = time.monotonic() + _START_SECONDS
    while not stop.is_set():
        if _is_healthy(port):
            return True
        if time.monotonic() >= deadline:
            raise TimedOutError(f"the services did not start within {_START_SECONDS} s")
        supervisor.replace_dead()
        time.sleep(_WATCH_SECONDS)
    return False


def _is_healthy(port: int) -> bool:
    from http.client import HTTPConnection, HTTPException

    with closing(HTTPConnection(_LOOPBACK, port, timeout=2)) as connection:
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
        except (OSError, HTTPException):
            return False


@contextmanager
def _stop_signal() -> Iterator[Event]:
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
