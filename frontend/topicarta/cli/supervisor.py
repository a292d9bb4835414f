"""Child processes that are replaced when they die or freeze, and never outlive their parent."""

import logging
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Self

from topicarta.errors import UnavailableError

logger = logging.getLogger(__name__)

_MAX_FALSE_STARTS = 5
_SETTLED_SECONDS = 10.0
"""A child that has run this long did start properly."""
_FROZEN_SECONDS = 3.0
_LONGEST_PAUSE = 10.0
_STOP_SECONDS = 7.0
"""Longer than the web service waits for its last requests."""
_MAX_FOLDER_LENGTH = 60
"""A socket's whole path must fit in about a hundred bytes."""

# The keeper leads the children's process group, and reads from a pipe that only we hold open.
# However we end, even by SIGKILL, the pipe closes, and it clears away the folder and the group.
_KEEPER = """trap '' HUP TERM; read -r _; kill -s TERM 0; rm -rf -- "$1"; kill -s KILL 0"""


@dataclass
class _Child:
    arguments: Sequence[str]
    environment: Mapping[str, str]
    process: subprocess.Popen[bytes] = field(init=False)
    started: float = 0.0
    false_starts: int = 0
    last_awake: float = 0.0
    restart_at: float | None = None
    """Set from its death until it is replaced."""

    @property
    def name(self) -> str:
        return self.arguments[0]


class Supervisor:
    """Runs `topicarta` commands, with a `folder` for their sockets that only this user can open.

    The children have their own process group, so Ctrl-C reaches only the supervisor.
    """

    def __init__(self) -> None:
        roomy = len(tempfile.gettempdir().encode()) <= _MAX_FOLDER_LENGTH
        self.folder = Path(tempfile.mkdtemp(prefix="topicarta-", dir=None if roomy else "/tmp"))
        self._keeper = subprocess.Popen(
            ["/bin/sh", "-c", _KEEPER, "topicarta-keeper", self.folder],
            stdin=subprocess.PIPE,
            process_group=0,
        )
        self._children: list[_Child] = []

    def start(self, arguments: Sequence[str], environment: Mapping[str, str]) -> None:
        child = _Child(arguments, environment)
        self._spawn(child)
        self._children.append(child)

    def replace_dead(self, *, may_give_up: bool = True) -> None:
        """Restart the children that have ended or frozen.

        One that keeps ending soon after its start is given up on, or else tried ever less often.
        """
        for child in self._children:
            if child.process.poll() is None:
                _kill_if_frozen(child)
                continue
            if child.restart_at is None:
                child.restart_at = time.monotonic() + _pause(child, may_give_up)
            if time.monotonic() >= child.restart_at:
                self._spawn(child)

    def close(self) -> None:
        """Ask the children to stop, kind by kind, and have the keeper kill what remains."""
        deadline = time.monotonic() + _STOP_SECONDS
        for _, kind in groupby(self._children, lambda child: child.name):
            processes = [child.process for child in kind]
            for process in processes:
                process.terminate()
            for process in processes:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(max(0, deadline - time.monotonic()))
        self._keeper.communicate()
        for child in self._children:
            child.process.kill()
            child.process.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _spawn(self, child: _Child) -> None:
        child.started = child.last_awake = time.monotonic()
        child.restart_at = None
        child.process = subprocess.Popen(
            # With -P, Python files that lie in the working directory are not imported.
            [sys.executable, "-P", "-m", "topicarta.cli", "--quiet", *child.arguments],
            env=child.environment,
            stdin=subprocess.DEVNULL,
            process_group=self._keeper.pid,
        )


def _kill_if_frozen(child: _Child) -> None:
    import psutil

    if psutil.Process(child.process.pid).status() != psutil.STATUS_STOPPED:
        child.last_awake = time.monotonic()
    elif time.monotonic() - child.last_awake >= _FROZEN_SECONDS:
        logger.warning("The %s process is frozen; killing it", child.name)
        child.process.kill()
        child.last_awake = time.monotonic()


def _pause(child: _Child, may_give_up: bool) -> float:
    """Report a death, and return the seconds to wait before the next start."""
    settled = time.monotonic() - child.started >= _SETTLED_SECONDS
    child.false_starts = 0 if settled else child.false_starts + 1
    cause, excess = _describe(child.process.returncode), child.false_starts - _MAX_FALSE_STARTS + 1
    if excess > 0 and may_give_up:
        raise UnavailableError(
            f"the {child.name} process keeps stopping ({cause}); see its messages above"
        )
    logger.warning("The %s process stopped (%s); starting another", child.name, cause)
    return min(max(excess, 0), _LONGEST_PAUSE)


def _describe(status: int) -> str:
    if status == -signal.SIGALRM:
        return "a request ran past the time limit"
    return f"exit status {status}" if status >= 0 else f"{signal.strsignal(-status)}".lower()
