"""The routes that answer in JSON. A bridge's bytes are passed on unparsed."""

from collections.abc import Callable
from functools import partial

import msgspec
from flask import Blueprint, Response, request

from topicarta.errors import UnavailableError
from topicarta.rpc import STATUS, Client, Request
from topicarta.web import inputs
from topicarta.web.map_cache import MapCache

_HEALTH_SECONDS = 1.0


def create_api(client: Client) -> Blueprint:
    api = Blueprint("api", __name__)
    maps = MapCache(client)
    relay = partial(_relay, client, maps)

    def ask(method: str, upload: bytes | None = None, **parameters: object) -> Response:
        return relay(Request(method, msgspec.json.encode(parameters), upload))

    @api.get("/healthz")
    def health() -> Response:
        return _json(_status(client))

    @api.get("/api/map")
    def topic_map() -> Response:
        cached = maps.get(inputs.aspect())
        response = _json(cached.body, cached.generation, cache_control="no-cache")
        response.set_etag(cached.etag)
        response.make_conditional(request)
        return response

    @api.post("/api/layout")
    def layout() -> Response:
        return relay(Request("layout", inputs.small_body()))

    @api.get("/api/topics/<int:topic_id>/documents")
    def topic_documents(topic_id: int) -> Response:
        return ask("topic_documents", None, topic_id=topic_id, **inputs.listing())

    @api.get("/api/search")
    def search() -> Response:
        return ask("search", None, **inputs.listing())

    @api.get("/api/documents/<key>")
    def document(key: str) -> Response:
        return ask("document", key=key)

    @api.post("/api/analyze")
    def analyze() -> Response:
        if request.mimetype == "multipart/form-data":
            name, content = inputs.uploaded_file()
            return ask("analyze_file", content, name=name)
        return ask("analyze", inputs.pasted_text())

    _add_assessment(api, relay)
    return api


def _add_assessment(api: Blueprint, relay: Callable[[Request], Response]) -> None:
    @api.get("/api/questions")
    def questions() -> Response:
        parameters = {"assessor": request.args.get("assessor", "")}
        return relay(Request("questions", msgspec.json.encode(parameters)))

    # No other site can make a browser send a PUT, whatever that browser says of its origin.
    @api.put("/api/vote")
    def vote() -> Response:
        return relay(Request("vote", inputs.small_body()))


def _relay(client: Client, maps: MapCache, question: Request) -> Response:
    reply = client.call(question)
    maps.notice(reply.generation)
    return _json(reply.body, reply.generation)


def _status(client: Client) -> bytes:
    status = client.call(Request(STATUS, timeout=_HEALTH_SECONDS)).body
    if not msgspec.json.decode(status)["bridges"]:
        raise UnavailableError("no bridge is ready yet")
    return status


def _json(body: bytes, generation: str = "", cache_control: str = "no-store") -> Response:
    headers = {"Cache-Control": cache_control}
    if generation:
        headers["Topicarta-Generation"] = generation
    return Response(body, content_type="application/json", headers=headers)
