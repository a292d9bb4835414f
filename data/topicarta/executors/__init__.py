"""Where the parts of a large collection are worked on: here, or on a Dask cluster."""

from topicarta.executors.base import Executor, Held
from topicarta.executors.opening import executor_at

__all__ = ["Executor", "Held", "executor_at"]
