"""Processes in which a parser can crash, hang or run out of memory at no cost to the caller.

They are fresh interpreters. Forking is unsafe beside threads, and `multiprocessing` would run the
caller's script again.
"""

import atexit
import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from queue import Empty, SimpleQueue
from typing import IO, Any, TypeVar, cast

from topicarta.errors import InputError, TooLargeError, TopicartaError
from topicarta.limits import Allowance

T = TypeVar("T")


def run_apart(task: Callable[[], T], allowance: Allowance) -> T:
    """Return the result of a task that can be pickled. If it fails, raise `InputError`."""
    worker, started = _take_worker(), time.monotonic()
    try:
        answer = worker.ask(task, allowance)
    except BaseException as error:
        worker.stop()
        if not isinstance(error, EOFError | OSError | pickle.UnpicklingError):
            raise
        raise _cause_of_death(time.monotonic() - started, allowance) from None
    if isinstance(answer, MemoryError):
        worker.stop()
        raise TooLargeError(f"reading it needs over {allowance.megabytes:,} MB of memory; split it")
    _idle(os.getpid()).put(worker)
    if isinstance(answer, TopicartaError):
        raise answer
    return cast(T, answer)


def stop_workers(keep: int = 0) -> None:
    """Stop the idle workers. One that is kept spares the next file the wait for a new one."""
    idle = _idle(os.getpid())
    with suppress(Empty):
        while idle.qsize() > keep:
            idle.get_nowait().stop()


def _cause_of_death(seconds: float, allowance: Allowance) -> InputError:
    if seconds >= allowance.seconds:
        return TooLargeError(
            f"reading it took over {allowance.seconds:g} s; split it, or save it afresh"
        )
    return InputError(
        f"its reader crashed: the file is damaged, or needs over {allowance.megabytes:,} MB of "
        "memory; save it afresh"
    )


class _Worker:
    def __init__(self) -> None:
        # The worker finds the caller's packages, but no module that lies among the documents.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"import {__name__} as workers; workers.serve()"],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, map(str, sys.path)))},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def ask(self, task: Callable[[], object], allowance: Allowance) -> object:
        """The wait is bounded, as the worker ends itself when its time is up."""
        _send((task, allowance), cast(IO[bytes], self.process.stdin))
        return pickle.load(cast(IO[bytes], self.process.stdout))

    def stop(self) -> None:
        with suppress(OSError), self.process:
            self.process.kill()


@cache
def _idle(process: int) -> SimpleQueue[_Worker]:
    """One queue for each process, since a fork must not share its parent's workers."""
    atexit.register(stop_workers)
    return SimpleQueue()


def _take_worker() -> _Worker:
    with suppress(Empty):
        while (worker := _idle(os.getpid()).get_nowait()).process.poll() is not None:
            worker.stop()
        return worker
    return _Worker()


def _send(message: Any, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def serve() -> None:
    """Answer the tasks on standard input. Its end, which the caller's death brings, ends this."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not pass for an answer.
    while True:
        task, allowance = pickle.load(sys.stdin.buffer)
        _limit_memory(allowance.megabytes << 20)
        # This watchdog needs no GIL, so it also ends a loop in compiled code.
        faulthandler.dump_traceback_later(allowance.seconds, exit=True)
        _send(_outcome(task), answers)
        faulthandler.cancel_dump_traceback_later()


def _outcome(task: Callable[[], object]) -> object:
    try:
        return task()
    except (TopicartaError, MemoryError) as error:
        return error.with_traceback(None)


def _limit_memory(size: int) -> None:
    if sys.platform == "linux":  # Other systems do not count mapped memory against the limit.
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        soft = size if most == resource.RLIM_INFINITY else min(size, most)
        resource.setrlimit(resource.RLIMIT_DATA, (soft, most))
