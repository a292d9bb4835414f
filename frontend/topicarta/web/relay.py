"""Puts a question to the bridges, and makes their answer a response without parsing it."""

from collections.abc import Iterator
from itertools import count

import msgspec
from flask import Response

from topicarta.errors import UnavailableError
from topicarta.rpc import Client, Reply, Request, Scope
from topicarta.web import inputs
from topicarta.web.map_cache import MapCache

_EXPORTED_AT_ONCE = 250
"""Documents in one part of an export: few enough that searches pass between the parts."""


class Relay:
    def __init__(self, client: Client) -> None:
        self._client = client
        self.maps = MapCache(client)

    def ask(self, method: str, upload: bytes | None = None, /, **parameters: object) -> Response:
        return self.forward(method, msgspec.json.encode(parameters), upload)

    def forward(self, method: str, parameters: bytes, upload: bytes | None = None) -> Response:
        reply = self._call(Request(method, parameters, upload, scope=inputs.scope()))
        return as_json(reply.body, reply.generation)

    def export(self, **parameters: object) -> Iterator[bytes]:
        """The first part is fetched at once, so that a refusal still gets its status."""
        scope = inputs.scope()
        first = self._part(scope, parameters, 0)

        def parts() -> Iterator[bytes]:
            yield first.body
            for offset in count(_EXPORTED_AT_ONCE, _EXPORTED_AT_ONCE):
                part = self._part(scope, parameters, offset)
                if _documents_of(part) != _documents_of(first):
                    raise UnavailableError("the index changed during an export")
                if not part.body:
                    return
                yield part.body

        return parts()

    def _part(self, scope: Scope, parameters: dict[str, object], offset: int) -> Reply:
        page = parameters | {"offset": offset, "limit": _EXPORTED_AT_ONCE}
        return self._call(Request("export", msgspec.json.encode(page), scope=scope))

    def _call(self, request: Request) -> Reply:
        reply = self._client.call(request)
        self.maps.notice(reply.generation)
        return reply


def as_json(body: bytes, generation: str = "", cache_control: str = "no-store") -> Response:
    headers = {"Cache-Control": cache_control}
    if generation:
        headers["Topicarta-Generation"] = generation
    return Response(body, content_type="application/json", headers=headers)


def _documents_of(reply: Reply) -> str:
    """A generation's name, less the part that changes when a topic is renamed."""
    return reply.generation.partition("+")[0]
