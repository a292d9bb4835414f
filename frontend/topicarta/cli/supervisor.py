"""Child processes that are replaced when they die and never outlive their parent."""

import logging
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from topicarta.errors import UnavailableError

logger = logging.getLogger(__name__)

_MAX_FALSE_STARTS = 5
_SETTLED_SECONDS = 10.0
"""A child that has run this long did start properly."""
_STOP_SECONDS = 1.5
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

    def replace_dead(self) -> None:
        """Restart the children that have ended, unless one keeps ending soon after its start."""
        for child in self._children:
            if (status := child.process.poll()) is None:
                continue
            settled = time.monotonic() - child.started >= _SETTLED_SECONDS
            child.false_starts = 0 if settled else child.false_starts + 1
            name, cause = child.arguments[0], _describe(status)
            if child.false_starts >= _MAX_FALSE_STARTS:
                raise UnavailableError(
                    f"the {name} process keeps stopping ({cause}); see its messages above"
                )
            logger.warning("The %s process stopped (%s); starting another", name, cause)
            self._spawn(child)

    def close(self) -> None:
        """Ask the children to stop, and have the keeper kill what remains a moment later."""
        deadline = time.monotonic() + _STOP_SECONDS
        for child in self._children:
            child.process.terminate()
        for child in self._children:
            with suppress(subprocess.TimeoutExpired):
                child.process.wait(max(0, deadline - time.monotonic()))
        self._keeper.communicate()
        for child in self._children:
            child.process.kill()
            child.process.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _spawn(self, child: _Child) -> None:
        child.started = time.monotonic()
        child.process = subprocess.Popen(
            # With -P, Python files that lie in the working directory are not imported.
            [sys.executable, "-P", "-m", "topicarta.cli", "--quiet", *child.arguments],
            env=child.environment,
            stdin=subprocess.DEVNULL,
            process_group=self._keeper.pid,
        )


def _describe(status: int) -> str:
    return f"exit status {status}" if status >= 0 else f"{signal.strsignal(-status)}".lower()
