"""Works on the parts on a Dask cluster.

Each part reaches the scheduler inside its task, so the scheduler can redo a dead worker's tasks.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any, Generic

import dask.config

from topicarta.executors.base import Item, Part, Result, Shared
from topicarta.executors.connection import Connection, Future, StrandedError

_TASKS_PER_THREAD = 2
_LARGE_TASKS_ARE_MEANT = {"distributed.admin.large-graph-warning-threshold": "1 TB"}


@contextmanager
def connected(address: str) -> Iterator["ClusterExecutor"]:
    with closing(Connection(address)) as cluster, dask.config.set(_LARGE_TASKS_ARE_MEANT):
        cluster.check_workers()
        yield ClusterExecutor(cluster)


class ClusterExecutor:
    def __init__(self, cluster: Connection) -> None:
        self._cluster = cluster

    def map(self, work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        cluster, running = self._cluster, deque[Future]()
        for item in items:
            running.append(cluster.submit(partial(work, item)))
            if len(running) >= _TASKS_PER_THREAD * sum(cluster.threads().values()):
                yield cluster.result(running.popleft())
        while running:
            yield cluster.result(running.popleft())

    def hold(self, prepare: Callable[[Item], Part], items: Iterable[Item]) -> "_Placed[Part]":
        parts = [self._cluster.submit(partial(prepare, item)) for item in items]
        return _Placed(self._cluster, parts)


class _Placed(Generic[Part]):
    """Work is pinned to its part's worker; left alone, Dask moves parts to idle ones."""

    def __init__(self, cluster: Connection, parts: list[Future]) -> None:
        self._cluster, self._parts = cluster, parts

    def map(self, work: Callable[[Part, Shared], Result], shared: Shared) -> Iterator[Result]:
        cluster = self._cluster
        common = cluster.submit(partial(_itself, shared))  # Each worker fetches it once.

        def start(part: Future) -> tuple[Future, list[str]]:
            owners = cluster.owners(part)
            return cluster.submit(work, part, common, workers=owners), owners

        def finish(part: Future, started: tuple[Future, list[str]]) -> Any:
            try:
                return cluster.result(*started)
            except StrandedError:
                return finish(part, start(part))

        running = deque(map(start, self._parts))
        return (finish(part, running.popleft()) for part in self._parts)


def _itself(value: Shared) -> Shared:
    return value
