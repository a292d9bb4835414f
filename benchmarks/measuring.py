"""Clocks and tables."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import psutil

T = TypeVar("T")

# A process inherits its parent's peak of memory, so a tiny parent starts it.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print("", time.perf_counter() - start, usage.ru_maxrss, file=sys.stderr)
sys.exit(bool(status))
"""


def timed(work: Callable[..., T], *arguments: object, **options: object) -> tuple[T, float]:
    start = time.perf_counter()
    result = work(*arguments, **options)
    return result, time.perf_counter() - start


def run_module(module: str, *arguments: object) -> tuple[float, float]:
    """The seconds and the peak megabytes of a whole process."""
    return run_command([sys.executable, "-m", module, *arguments])


def run_command(command: Sequence[object], **options: Any) -> tuple[float, float]:
    """The same for any program. `options` are those of `subprocess.run`."""
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
    done = subprocess.run(launch, stderr=subprocess.PIPE, text=True, **options)
    if done.returncode:
        raise RuntimeError(done.stderr)
    seconds, peak = map(float, done.stderr.split()[-2:])
    return seconds, peak / 2 ** (20 if sys.platform == "darwin" else 10)


def family_megabytes(pid: int) -> float:
    """The memory of a process and all under it, with shared pages counted once."""
    head = psutil.Process(pid)
    family = [head, *head.children(recursive=True)]
    return sum(process.memory_full_info().pss for process in family) / 2**20


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)
