"""How a bridge's process shows that it is alive, and ends when it is stuck."""

import faulthandler
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from topicarta.errors import UnavailableError


@dataclass(frozen=True)
class Watchdog:
    time_limit: float = 0
    """Seconds of one request after which the process ends; 0 for no limit."""
    pulse: Path | None = None
    """A file that is kept fresh while the bridge works for a proxy."""

    def install(self) -> None:
        """Have a crash, or the end of the time limit, leave a traceback in the log."""
        faulthandler.enable()
        faulthandler.register(signal.SIGALRM, all_threads=False, chain=True)

    @contextmanager
    def watching(self) -> Iterator[None]:
        """The kernel ends the process, so even a loop in C code that holds the GIL is stopped."""
        if not self.time_limit:
            yield
            return
        signal.setitimer(signal.ITIMER_REAL, self.time_limit)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)

    def beat(self, is_connected: bool) -> None:
        if self.pulse and is_connected:
            self.pulse.touch()
        elif self.pulse:
            self.pulse.unlink(missing_ok=True)

    def check(self) -> None:
        """From another process: raise unless the bridge is working for a proxy."""
        beat = self.pulse.stat().st_mtime if self.pulse and self.pulse.exists() else 0
        if time.time() - beat > self.time_limit:
            raise UnavailableError("the bridge has no pulse, or no --pulse file was given")
