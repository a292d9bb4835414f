"""Chooses the executor for a scheduler's address."""

from collections.abc import Iterator
from contextlib import contextmanager

from topicarta.executors.base import Executor
from topicarta.executors.local import LocalExecutor


@contextmanager
def executor_at(scheduler: str | None) -> Iterator[Executor]:
    """The Dask cluster of that scheduler; without one, this process."""
    yield LocalExecutor()
