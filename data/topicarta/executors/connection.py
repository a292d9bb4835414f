"""A connection to a Dask scheduler, on which every wait ends and every failure is explained."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent import futures
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from typing import Any, TypeAlias, TypeVar

from distributed import Client, KilledWorker
from distributed.comm.addressing import get_address_host_port

from topicarta.errors import InputError, TopicartaError, UnavailableError

T = TypeVar("T")
Future: TypeAlias = Any

CONNECTING_SECONDS = 10
PATIENCE_SECONDS = 60
"""How long a cluster may be silent, or without a worker that works."""
_VERSION = version("topicarta")


class StrandedError(Exception):
    """A task that no living worker may run."""


class Connection:
    def __init__(self, address: str) -> None:
        self._address, self._client = address, _connect(address)

    def close(self) -> None:
        """Free all that the cluster holds for this connection."""
        with suppress(OSError):
            _within(CONNECTING_SECONDS, self._client.close)

    def check_workers(self) -> None:
        """Another version would count other terms, and say nothing."""
        if not self.threads():
            raise UnavailableError(
                f"the cluster has no worker; start one with `dask worker {self._address}`"
            )
        found = self._ask(self._client.run, partial(version, "topicarta"), on_error="return")
        for worker, theirs in found.items():
            if theirs != _VERSION and not isinstance(theirs, OSError):
                raise UnavailableError(f"install Topicarta {_VERSION} on the Dask worker {worker}")

    def threads(self) -> dict[str, int]:
        """By worker."""
        return dict(self._ask(self._client.nthreads))

    def submit(self, work: Callable[..., object], *inputs: Future, **options: object) -> Future:
        return self._ask(self._client.submit, work, *inputs, pure=False, **options)

    def owners(self, future: Future) -> list[str]:
        """The workers that have its result, once there is one."""
        while not (owners := self._ask(self._client.who_has, [future]).get(future.key)):
            self.result(self.submit(id, future))
        return list(owners)

    def result(self, future: Future, pinned_to: Sequence[str] = ()) -> Any:
        """Raises `StrandedError` if the workers that the task is `pinned_to` die first."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:  # A large result takes a while to arrive, once it is there.
                return future.result(timeout=PATIENCE_SECONDS if future.done() else 1)
            except (OSError, futures.CancelledError, KilledWorker) as error:
                if future.status == "error" or not isinstance(error, TimeoutError):
                    raise self._failure(future, error) from error
            able = {worker for worker in self.threads() if worker in pinned_to or not pinned_to}
            if pinned_to and not able:
                raise StrandedError
            if able.intersection(self._ask(self._unpaused)):
                deadline = time.monotonic() + PATIENCE_SECONDS
            elif time.monotonic() > deadline:
                raise UnavailableError(
                    f"the Dask worker {min(able)} has paused; give it more memory"
                    if able
                    else f"all workers of the cluster at {self._address} have gone"
                )

    def _unpaused(self) -> Any:
        return self._client.sync(self._client.scheduler.ncores_running)

    def _ask(self, call: Callable[..., Any], *arguments: object, **options: object) -> Any:
        try:
            if self._client.status != "running":
                raise ConnectionError
            return _within(PATIENCE_SECONDS, partial(call, *arguments, **options))
        except (OSError, futures.CancelledError) as error:
            raise self._silence() from error

    def _failure(self, future: Future, error: Exception) -> TopicartaError:
        if isinstance(error, KilledWorker):
            return UnavailableError("a part has killed several Dask workers; give each more memory")
        if future.status == "error":
            return UnavailableError(f"a Dask worker failed: {error}")
        return self._silence()

    def _silence(self) -> UnavailableError:
        return UnavailableError(f"the Dask cluster at {self._address} has stopped answering")


def _connect(address: str) -> Any:
    try:
        get_address_host_port(address)
    except (ValueError, NotImplementedError) as error:
        raise InputError(
            f'"{address}" is not the address of a Dask scheduler, such as tcp://localhost:8786'
        ) from error
    try:
        connect = partial(Client, address, timeout=CONNECTING_SECONDS, set_as_default=False)
        return _within(CONNECTING_SECONDS + 1, connect)
    except TypeError as error:  # This is how Dask says so.
        raise InputError(
            f"{address} needs certificates; name them in Dask's distributed.comm.tls settings"
        ) from error
    except (OSError, EOFError) as error:
        raise UnavailableError(
            f"no Dask scheduler answers at {address}; give the address that `dask scheduler` prints"
        ) from error


def _within(seconds: float, call: Callable[[], T]) -> T:
    """Or else raise `TimeoutError`. Most of Dask's own calls would wait for ever."""
    outcome = futures.Future[T]()

    def run() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:  # noqa: BLE001 - it is raised again in the caller's thread
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome.result(seconds)
