"""A real Dask scheduler, with each worker in a process of its own."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.support.programs import free_port, missing
from tests.support.server import wait_until

_LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class DaskCluster:
    def __init__(self, folder):
        from distributed import Client

        port, self._folder, self.workers = free_port(), folder, []
        self.address = f"tcp://127.0.0.1:{port}"
        self.scheduler = self._start("scheduler", "--port", str(port))
        self.client = Client(self.address, timeout=60, set_as_default=False)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.client.close()
        for process in (*self.workers, self.scheduler):
            process.kill()
            process.wait()

    def staff(self, count, *options):
        """Start workers until there are so many."""
        while len(self.workers) < count:
            arguments = ("worker", self.address, "--no-nanny", "--nthreads=1", *options)
            self.workers.append(self._start(*arguments))
        ids = {worker.pid for worker in self.workers}
        wait_until(lambda: set(self.client.run(os.getpid, on_error="ignore").values()) == ids)

    def kill_worker(self):
        """The one that holds the most, so that something is lost."""
        ids, held = self.client.run(os.getpid), self.client.has_what()
        busiest = ids[max(ids, key=lambda address: len(held[address]))]
        [worker] = [each for each in self.workers if each.pid == busiest]
        worker.kill()
        worker.wait()
        self.workers.remove(worker)

    def _start(self, *arguments):
        return subprocess.Popen(
            [sys.executable, "-m", "dask", *arguments, *_LOOPBACK],
            env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
            cwd=self._folder,
            stderr=subprocess.DEVNULL,
        )


@pytest.fixture(scope="module")
def _shared_dask(tmp_path_factory):
    if not find_spec("distributed"):
        missing("Dask")
    with DaskCluster(tmp_path_factory.mktemp("dask")) as cluster:
        yield cluster


@pytest.fixture
def dask(_shared_dask):
    """With two workers, whatever earlier tests did to them."""
    _shared_dask.staff(2)
    return _shared_dask


def place_of(item):
    """Work for the workers, which cannot import the tests' own modules."""
    return item, os.getpid()


def places_of(part, shared):
    item, prepared_by = part
    return item + shared, prepared_by, os.getpid()
