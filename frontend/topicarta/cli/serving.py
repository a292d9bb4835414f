"""All the services together, for `serve` and `demo`."""

import os
import time
from pathlib import Path
from threading import Event, Thread
from typing import TYPE_CHECKING

import click

from topicarta.cli.services import stop_signal
from topicarta.cli.supervisor import Supervisor
from topicarta.errors import TimedOutError

if TYPE_CHECKING:
    from topicarta.web import Site

_START_SECONDS = 300
"""Allows for the first compilation of the kernels on a slow machine."""
_WATCH_SECONDS = 0.05


def check_port(site: "Site", port: int | None) -> None:
    """Fail now, rather than after a long build, if `port` cannot be used."""
    from topicarta.web import choose_port

    choose_port(site.host, port)


def run_services(
    index_path: Path,
    store: str | None,
    site: "Site",
    *,
    port: int | None,
    bridges: int,
    open_browser: bool,
) -> None:
    """Serve an index until Ctrl-C or SIGTERM."""
    import webbrowser

    with stop_signal() as stop:
        from topicarta.index import Index
        from topicarta.web import claim_port

        # A missing index or an unreachable store is reported once, not by every bridge.
        Index.open(index_path, store=store).close()
        with claim_port(site.host, port) as port, Supervisor() as supervisor:
            _start_services(supervisor, index_path, _environment(store, site, port), bridges)
            if _wait_until_ready(supervisor, site, port, stop):
                click.echo(f"The map is at {site.url(port)} (press Ctrl-C to stop)")
                if open_browser:
                    # Some browsers do not return until they are closed.
                    Thread(target=webbrowser.open, args=[site.url(port)], daemon=True).start()
            while not stop.is_set():
                # From here on the cause may pass: a store that is away, or a run of bad uploads.
                supervisor.replace_dead(may_give_up=False)
                time.sleep(_WATCH_SECONDS)


def _environment(store: str | None, site: "Site", port: int) -> dict[str, str]:
    """Secrets go by variables, since any user can read a process's arguments."""
    return os.environ | {
        "TOPICARTA_STORE": store or "",
        "TOPICARTA_HOST": site.host,
        "TOPICARTA_PORT": str(port),
        "TOPICARTA_TOKEN": site.token,
        "TOPICARTA_PUBLIC": str(site.public),
        "TOPICARTA_PREFIX": site.prefix,
    }


def _start_services(
    supervisor: Supervisor, index_path: Path, environment: dict[str, str], bridges: int
) -> None:
    """They stop in this order too, so a request in progress still has the others behind it."""
    frontend = f"--frontend=ipc://{supervisor.folder}/frontend"
    backend = f"--backend=ipc://{supervisor.folder}/backend"
    supervisor.start(["web", frontend], environment)
    for _ in range(bridges):
        supervisor.start(["bridge", backend, f"--index={index_path.absolute()}"], environment)
    supervisor.start(["proxy", frontend, backend], environment)


def _wait_until_ready(supervisor: Supervisor, site: "Site", port: int, stop: Event) -> bool:
    """Return True once a bridge is ready, or False if told to stop before that."""
    from topicarta.web import is_ready

    deadline = time.monotonic() + _START_SECONDS
    while not stop.is_set():
        if is_ready(site, port):
            return True
        if time.monotonic() >= deadline:
            raise TimedOutError(f"the services did not start within {_START_SECONDS} s")
        supervisor.replace_dead()
        time.sleep(_WATCH_SECONDS)
    return False
