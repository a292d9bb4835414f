"""Which bridge gets which request, and when to give up. No sockets here."""

import logging
import os
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from topicarta.errors import TimedOutError, TopicartaError, UnavailableError
from topicarta.limits import MAX_UPLOAD_BYTES
from topicarta.rpc import TIMEOUT, Frames, Reply, Request, Status

logger = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Limits:
    timeout: float = TIMEOUT
    """Seconds from a request's arrival to its reply, unless it asks for fewer."""
    patience: float = 5.0
    """Seconds without any bridge after which requests stop waiting for one."""
    grace: float = 5.0
    """Seconds that a stopping proxy gives the requests that it has taken."""
    queued_requests: int = 256
    queued_upload_bytes: int = 8 * MAX_UPLOAD_BYTES


@dataclass(eq=False, slots=True)
class Job:
    """A request on its way through the proxy."""

    client: bytes
    request: Request
    deadline: float
    ticket: bytes = field(default_factory=lambda: os.urandom(8))
    retried: bool = False
    answered: bool = False


class Balancer:
    """Hands each request to the bridge that has been idle longest, and answers it exactly once.

    `deliver(bridge, job)` sends a job, and returns False if the bridge has gone.
    `respond(client, frames)` sends a reply.
    """

    def __init__(
        self,
        deliver: Callable[[bytes, Job], bool],
        respond: Callable[[bytes, Frames], object],
        limits: Limits,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._deliver = deliver
        self._respond = respond
        self._limits = limits
        self._clock = clock
        self._idle: deque[bytes] = deque()
        self._busy: dict[bytes, Job] = {}
        self._leaving: set[bytes] = set()
        self._queue: deque[Job] = deque()
        self._last_departure = clock()

    @property
    def bridges(self) -> list[bytes]:
        return [*self._idle, *self._busy]

    @property
    def status(self) -> Status:
        return Status(len(self.bridges), len(self._busy), len(self._queue))

    def submit(self, client: bytes, request: Request) -> None:
        job = Job(client, request, self._clock() + min(request.timeout, self._limits.timeout))
        if self._is_full(request):
            self._fail(job, UnavailableError("the server is overloaded; try again in a moment"))
        else:
            self._queue.append(job)
            self._dispatch()

    def admit(self, bridge: bytes) -> None:
        """Add a bridge to the rotation, unless it is there already."""
        if bridge not in self._busy and bridge not in self._idle:
            self._idle.append(bridge)
            logger.info("A bridge joined; %d in the rotation", len(self.bridges))
            self._dispatch()

    def finish(self, bridge: bytes, ticket: bytes, reply: Frames) -> None:
        """Pass on a bridge's reply, unless it is to work from before the bridge was dropped."""
        job = self._busy.get(bridge)
        if job and job.ticket == ticket:
            del self._busy[bridge]
            self._idle.append(bridge)
            self._answer(job, reply)
            if bridge in self._leaving:
                self.drop(bridge)
            self._dispatch()

    def retire(self, bridge: bytes) -> None:
        """Give a bridge no more work, and let it finish what it holds."""
        if bridge in self._busy:
            self._leaving.add(bridge)
        else:
            self.drop(bridge)

    def drop(self, bridge: bytes) -> None:
        """Take a bridge out of the rotation, and give the read that it held a second chance."""
        self._leaving.discard(bridge)
        if bridge in self._idle:
            self._idle.remove(bridge)
        elif (job := self._busy.pop(bridge, None)) is None:
            return
        elif job.request.repeatable and not job.retried and not job.answered:
            _log(job, "its bridge stopped, so another gets it")
            job.retried = True
            self._queue.appendleft(job)
        else:
            what = "answering this request" if job.request.repeatable else "reading this upload"
            self._fail(job, UnavailableError(f"a bridge stopped while {what}"))
        self._note_departure()
        self._dispatch()

    def expire(self) -> None:
        """Fail the requests that have waited too long. A bridge stays busy until it replies."""
        now = self._clock()
        for job in [*self._queue, *self._busy.values()]:
            if now >= job.deadline:
                seconds = min(job.request.timeout, self._limits.timeout)
                self._fail(job, TimedOutError(f"no answer came within {seconds:g} s; try again"))
        self._queue = deque(job for job in self._queue if not job.answered)
        self._dispatch()

    def _dispatch(self) -> None:
        while self._idle and (pair := next(self._pairs(), None)):
            bridge, job = pair
            self._idle.remove(bridge)
            if self._deliver(bridge, job):
                self._queue.remove(job)
                self._busy[bridge] = job
            else:
                self._note_departure()
        if self._queue and self._is_deserted():
            error = UnavailableError("no bridge is running; try again in a moment")
            while self._queue:
                self._fail(self._queue.popleft(), error)

    def _pairs(self) -> Iterator[tuple[bytes, Job]]:
        """The jobs that an idle bridge can take, oldest first.

        The first of several bridges takes no upload and no fresh map, and so stays free for
        searches. A fresh map is drawn and kept by one of the others.
        """
        ordered = sorted(self.bridges)
        others = ordered[1:] or ordered
        for job in self._queue:
            if remaps := job.request.scope.remaps:
                fit = [others[hash(remaps[0]) % len(others)]]
            else:
                fit = ordered if job.request.upload is None else others
            yield from ((bridge, job) for bridge in self._idle if bridge in fit)

    def _is_deserted(self) -> bool:
        return not self.bridges and self._clock() - self._last_departure >= self._limits.patience

    def _is_full(self, request: Request) -> bool:
        if len(self._queue) >= self._limits.queued_requests:
            return True
        if request.upload is None:
            return False
        waiting = sum(len(job.request.upload or b"") for job in self._queue)
        return waiting + len(request.upload) > self._limits.queued_upload_bytes

    def _note_departure(self) -> None:
        self._last_departure = self._clock()
        logger.info("A bridge left; %d in the rotation", len(self.bridges))

    def _fail(self, job: Job, error: TopicartaError) -> None:
        if not job.answered:
            _log(job, str(error))
        self._answer(job, Reply.failure(error))

    def _answer(self, job: Job, reply: Frames) -> None:
        if not job.answered:
            job.answered = True
            self._respond(job.client, reply)


def _log(job: Job, event: str) -> None:
    logger.info("%s: %s", job.request.method, event, extra={"request_id": job.request.id})
