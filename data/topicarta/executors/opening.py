"""Chooses the executor for a scheduler's address."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from topicarta.errors import UnavailableError
from topicarta.executors.base import Executor
from topicarta.executors.local import LocalExecutor


@contextmanager
def executor_at(scheduler: str | None) -> Iterator[Executor]:
    """The Dask cluster of that scheduler; without one, this process."""
    if scheduler is None:
        yield LocalExecutor()
        return
    if not find_spec("distributed"):
        raise UnavailableError('a scheduler needs Dask: in a clone, run pip install ".[dask]"')
    from topicarta.executors.cluster import connected

    with connected(scheduler) as executor:
        yield executor
