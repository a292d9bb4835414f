"""Requests and replies as ZeroMQ frames.

    request   JSON header, JSON parameters, and an upload's bytes if there is one
    reply     JSON header, JSON body

Headers have their own frame, so the proxy and the web service never parse a body. Between the
proxy and a bridge, both are preceded by a ticket that pairs the reply with its request.
"""

from dataclasses import dataclass, field
from typing import Self, TypeVar

import msgspec

from topicarta.errors import InputError, TopicartaError
from topicarta.rpc.logs import request_id

T = TypeVar("T")
Frames = list[bytes]

TIMEOUT = 60.0
"""The longest that a request may take, in seconds."""
READY = [b'"ready"']
"""A bridge offers to work."""
LEAVING = [b'"leaving"']
"""A bridge wants no more work, and the proxy agrees."""
PING = [b'"ping"']
"""The proxy checks that a bridge is still connected."""
STATUS = "status"
"""The one method that the proxy answers itself, so that it never waits for a busy bridge."""


class Status(msgspec.Struct, frozen=True):
    bridges: int
    busy: int
    """How many of the bridges hold a request."""
    queued: int
    """Requests that wait for a bridge."""


class Remap(msgspec.Struct, frozen=True, omit_defaults=True):
    """A fresh map of a query's matches under some topics, among those that pass a filter."""

    query: str = ""
    within: tuple[int, ...] = ()
    filter: str = ""


class Scope(msgspec.Struct, frozen=True, omit_defaults=True):
    """Which map a request is about; by default, the index's own."""

    remaps: tuple[Remap, ...] = ()
    """Each is of a part of the one before."""
    filter: str = ""


WHOLE = Scope()


class _RequestHeader(msgspec.Struct):
    method: str
    timeout: float
    scope: Scope = WHOLE
    id: str = "-"
    generation: str = ""


class _Failure(msgspec.Struct):
    code: str
    message: str


class _ReplyHeader(msgspec.Struct):
    generation: str = ""
    error: _Failure | None = None


@dataclass(frozen=True)
class Request:
    method: str
    parameters: bytes = b"{}"
    upload: bytes | None = None
    timeout: float = TIMEOUT
    scope: Scope = WHOLE
    id: str = field(default_factory=request_id.get)
    """Names it in the log of every service."""
    generation: str = ""
    """That of the caller's last answer. A bridge that has another looks for a newer one first."""

    @property
    def repeatable(self) -> bool:
        """Whether to send it again if it is lost. An upload may be what killed its bridge."""
        return self.upload is None

    def read(self, kind: type[T]) -> T:
        """Decode and check the parameters."""
        return _decode(self.parameters, kind)

    def to_frames(self) -> Frames:
        header = _RequestHeader(self.method, self.timeout, self.scope, self.id, self.generation)
        frames = [msgspec.json.encode(header), self.parameters]
        return frames if self.upload is None else [*frames, self.upload]

    @classmethod
    def from_frames(cls, frames: Frames) -> Self:
        if len(frames) not in (2, 3):
            raise InputError(f"a request has 2 or 3 frames, not {len(frames)}")
        header = _decode(frames[0], _RequestHeader)
        upload = frames[2] if len(frames) == 3 else None
        return cls(parameters=frames[1], upload=upload, **msgspec.structs.asdict(header))


@dataclass(frozen=True)
class Reply:
    body: bytes
    """JSON, or a part of an export."""
    generation: str = ""
    """The generation of the index that gave the answer."""

    def to_frames(self) -> Frames:
        return [msgspec.json.encode(_ReplyHeader(self.generation)), self.body]

    @staticmethod
    def failure(error: TopicartaError) -> Frames:
        """The frames from which `from_frames` raises `error` again."""
        return [msgspec.json.encode(_ReplyHeader(error=_Failure(error.code, str(error)))), b"null"]

    @classmethod
    def from_frames(cls, frames: Frames) -> Self:
        header = msgspec.json.decode(frames[0], type=_ReplyHeader)
        if header.error:
            kind = _kinds_by_code(TopicartaError).get(header.error.code, TopicartaError)
            raise kind(header.error.message)
        return cls(frames[1], header.generation)


def _decode(content: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(content, type=kind)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the request is not valid: {error}") from error


def _kinds_by_code(root: type[TopicartaError]) -> dict[str, type[TopicartaError]]:
    kinds = {}
    for child in root.__subclasses__():
        kinds.update(_kinds_by_code(child))
    return kinds | {root.code: root}
