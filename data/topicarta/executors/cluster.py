"""Works on the parts on a Dask cluster.

Each part reaches the scheduler inside its task, so the scheduler can redo a dead worker's tasks.
"""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from importlib.metadata import version
from typing import Any, Generic, TypeAlias

import dask.config
from distributed import Client, KilledWorker

from topicarta.errors import InputError, UnavailableError
from topicarta.executors.base import Item, Part, Result, Shared

CONNECTING_SECONDS = 10
PATIENCE_SECONDS = 60
"""How long a cluster may be without any worker."""
_TASKS_PER_THREAD = 2
_VERSION = version("topicarta")

_Future: TypeAlias = Any


class _StrandedError(Exception):
    """A task that no living worker may run."""


@contextmanager
def connected(address: str) -> Iterator["ClusterExecutor"]:
    """Leaving the block frees all that the cluster holds for it."""
    try:
        client = Client(address, timeout=CONNECTING_SECONDS, set_as_default=False)
    except ValueError as error:
        raise InputError(
            f'"{address}" is not the address of a Dask scheduler, such as tcp://localhost:8786'
        ) from error
    except (OSError, EOFError) as error:
        raise UnavailableError(
            f"no Dask scheduler answers at {address}; start one with `dask scheduler`"
        ) from error
    try:
        with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 TB"}):
            yield ClusterExecutor(client, address)
    finally:
        client.close()


class ClusterExecutor:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._check_installation()

    def map(self, work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        running: deque[_Future] = deque()
        for item in items:
            running.append(self.submit(partial(work, item)))
            if len(running) >= _TASKS_PER_THREAD * sum(self._workers().values()):
                yield self.result(running.popleft())
        while running:
            yield self.result(running.popleft())

    def hold(self, prepare: Callable[[Item], Part], items: Iterable[Item]) -> "_Placed[Part]":
        return _Placed(self, [self.submit(partial(prepare, item)) for item in items])

    def submit(self, work: Callable[..., object], *inputs: _Future, **options: object) -> _Future:
        with self._explained():
            return self._client.submit(work, *inputs, pure=False, **options)

    def owners(self, future: _Future) -> list[str]:
        """The workers that have its result, once there is one."""
        while not (owners := self._holding(future)):
            self.result(self.submit(id, future))
        return owners

    def result(self, future: _Future, pinned_to: Iterable[str] = ()) -> Any:
        """Raises `_StrandedError` if the workers that the task is `pinned_to` die first."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            with self._explained(), suppress(TimeoutError):
                # A large result takes a while to arrive, once it is there.
                return future.result(timeout=PATIENCE_SECONDS if future.done() else 1)
            alive = self._workers()
            if pinned_to and alive.keys().isdisjoint(pinned_to):
                raise _StrandedError
            if alive:
                deadline = time.monotonic() + PATIENCE_SECONDS
            elif time.monotonic() > deadline:
                raise UnavailableError(f"all workers of the cluster at {self._address} have gone")

    def _holding(self, future: _Future) -> list[str]:
        with self._explained():
            return list(self._client.who_has([future]).get(future.key, ()))

    def _workers(self) -> dict[str, int]:
        """The threads of each."""
        with self._explained():
            return dict(self._client.nthreads())

    def _check_installation(self) -> None:
        """Another version would count other terms, and say nothing."""
        if not self._workers():
            raise UnavailableError(
                f"the cluster has no worker; start one with `dask worker {self._address}`"
            )
        with self._explained():
            found = self._client.run(partial(version, "topicarta"), on_error="return")
        for worker, theirs in found.items():
            if theirs != _VERSION and not isinstance(theirs, OSError):
                raise UnavailableError(f"install Topicarta {_VERSION} on the Dask worker {worker}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except KilledWorker as error:
            raise UnavailableError(
                "one part has killed several Dask workers; give each of them more memory"
            ) from error
        except (OSError, CancelledError) as error:
            raise UnavailableError(f"lost the Dask scheduler at {self._address}") from error


class _Placed(Generic[Part]):
    """Work is pinned to its part's worker; left alone, Dask moves parts to idle ones."""

    def __init__(self, executor: ClusterExecutor, parts: list[_Future]) -> None:
        self._executor, self._parts = executor, parts

    def map(self, work: Callable[[Part, Shared], Result], shared: Shared) -> Iterator[Result]:
        executor = self._executor
        common = executor.submit(partial(_itself, shared))  # Each worker fetches it once.

        def start(part: _Future) -> tuple[_Future, list[str]]:
            owners = executor.owners(part)
            return executor.submit(work, part, common, workers=owners), owners

        def finish(part: _Future, started: tuple[_Future, list[str]]) -> Any:
            try:
                return executor.result(*started)
            except _StrandedError:
                return finish(part, start(part))

        running = deque(map(start, self._parts))
        return (finish(part, running.popleft()) for part in self._parts)


def _itself(value: Shared) -> Shared:
    return value
