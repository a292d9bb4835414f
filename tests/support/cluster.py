"""A real proxy with scripted bridges, which do on cue what real ones do by accident.

Run as a program, this is one such bridge: `python -m tests.support.cluster ADDRESS NAME`.
"""

import ctypes
import json
import os
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from tests.support.server import wait_until
from topicarta.proxy import Limits, run_proxy
from topicarta.rpc import STATUS, Client, Reply, Request, answer_requests


@contextmanager
def _running(service):
    stop = threading.Event()
    thread = threading.Thread(target=service, args=[stop], daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


class Cluster(ExitStack):
    """Each method starts a service and returns the means to stop it early."""

    def __init__(self, key=""):
        super().__init__()
        self.key = key
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(dir="/tmp")))
        self.frontend = f"ipc://{self.folder}/frontend"
        self.backend = f"ipc://{self.folder}/backend"
        self.client = self.enter_context(Client(self.frontend, key))

    def run(self, service):
        """Run `service(stop)` in a thread."""
        running = self.enter_context(ExitStack())
        running.enter_context(_running(service))
        return running

    def proxy(self, limits=None):
        """Unless `limits` say otherwise, it stops as abruptly as if it were killed."""
        limits = limits or Limits(grace=0)
        return self.run(lambda stop: run_proxy(self.frontend, self.backend, stop, limits, self.key))

    def bridge(self, answer):
        with self._one_more_bridge():
            return self.run(lambda stop: answer_requests(self.backend, answer, stop, key=self.key))

    def bridge_process(self, name):
        """A bridge that can be killed or frozen, and answers with its name."""
        command = [sys.executable, "-m", __name__, self.backend, name]
        with self._one_more_bridge():
            process = self.enter_context(subprocess.Popen(command, cwd=Path(__file__).parents[2]))
            self.callback(process.kill)
            return process

    def ask(self, method="name", **options):
        return json.loads(self.client.call(Request(method, **options)).body)

    def wait_for_bridges(self, count):
        wait_until(lambda: self.ask(STATUS)["bridges"] == count)

    @contextmanager
    def _one_more_bridge(self):
        before = self.ask(STATUS)["bridges"]
        yield
        self.wait_for_bridges(before + 1)


class Gate:
    """A bridge's answer that does not come until the test opens the gate."""

    def __init__(self):
        self.reached = threading.Event()
        self.opened = threading.Event()

    def __call__(self, request):
        self.reached.set()
        self.opened.wait(30)
        return Reply(request.parameters)


@pytest.fixture
def cluster():
    with Cluster() as cluster:
        yield cluster


@pytest.fixture
def gate(cluster):
    gate = Gate()
    yield gate
    gate.opened.set()


def _obey(name, request):
    if request.method in ("crash", f"crash {name}"):
        os._exit(1)
    if request.method == "hold the GIL":
        ctypes.PyDLL(None).sleep(4)  # Longer than a silent bridge is given.
    return Reply(json.dumps(name).encode())


if __name__ == "__main__":
    answer_requests(sys.argv[1], lambda request: _obey(sys.argv[2], request), threading.Event())
