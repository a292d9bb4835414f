"""The routes of the HTTP API."""

import msgspec
from flask import Blueprint, Response, request

from topicarta.errors import InputError, UnavailableError
from topicarta.rpc import WHOLE, Client, Request
from topicarta.web import inputs
from topicarta.web.openapi import Health, describe
from topicarta.web.relay import Relay, as_json


def create_api(client: Client) -> Blueprint:
    api, relay = Blueprint("api", __name__), Relay(client)

    @api.get("/livez")
    def alive() -> Response:
        return as_json(b"null")

    @api.get("/healthz")
    def health() -> Response:
        if not (bridges := client.status().bridges):
            raise UnavailableError("no bridge is ready yet")
        return as_json(msgspec.json.encode(Health(bridges)))

    @api.get("/api/openapi.json")
    def description() -> Response:
        schemas = msgspec.json.decode(client.call(Request("schemas")).body)
        return as_json(msgspec.json.encode(describe(schemas)))

    for add_routes in (_add_map, _add_results, _add_texts, _add_edits):
        add_routes(api, relay)
    return api


def _add_map(api: Blueprint, relay: Relay) -> None:
    @api.get("/api/map")
    def topic_map() -> Response:
        if inputs.scope() != WHOLE:
            return relay.ask("map", aspect=inputs.aspect())
        cached = relay.maps.get(inputs.aspect())
        response = as_json(cached.body, cached.generation, cache_control="no-cache")
        response.set_etag(cached.etag)
        response.make_conditional(request)
        return response

    @api.post("/api/layout")
    def layout() -> Response:
        return relay.forward("layout", inputs.small_body())

    @api.get("/api/topics/<int:topic_id>")
    def topic(topic_id: int) -> Response:
        return relay.ask("topic", topic_id=topic_id)

    @api.get("/api/topics/<int:topic_id>/documents")
    def topic_documents(topic_id: int) -> Response:
        return relay.ask("topic_documents", topic_id=topic_id, **inputs.listing())


def _add_results(api: Blueprint, relay: Relay) -> None:
    @api.get("/api/search")
    def search() -> Response:
        return relay.ask("search", **inputs.listing())

    @api.get("/api/breakdown")
    def breakdown() -> Response:
        containing = request.args.get("containing", "")
        return relay.ask("breakdown", containing=containing, **inputs.selection())

    @api.get("/api/export")
    def export() -> Response:
        kind = inputs.export_format()
        headers = {
            "Cache-Control": "no-store",
            "Content-Disposition": f"attachment; filename=documents.{kind}",
        }
        parts = relay.export(format=kind, **inputs.selection())
        return Response(parts, mimetype=inputs.EXPORT_TYPES[kind], headers=headers)


def _add_texts(api: Blueprint, relay: Relay) -> None:
    @api.get("/api/documents/<key>")
    def document(key: str) -> Response:
        return relay.ask("document", key=key)

    @api.get("/api/documents/<key>/passages")
    def passages(key: str) -> Response:
        return relay.ask("passages", key=key)

    @api.post("/api/analyze")
    def analyze() -> Response:
        if request.mimetype == "multipart/form-data":
            name, content = inputs.uploaded_file()
            return relay.ask("analyze_file", content, name=name)
        return relay.ask("analyze", inputs.pasted_text())


def _add_edits(api: Blueprint, relay: Relay) -> None:
    """No other site can make a browser send a PUT, whatever that browser says of its origin."""

    @api.put("/api/topics/<int:topic_id>/name")
    def rename(topic_id: int) -> Response:
        if inputs.scope().remaps:
            raise InputError("a fresh map is not stored, so its topics cannot be renamed")
        return relay.ask("rename", topic_id=topic_id, name=inputs.new_name())

    @api.get("/api/questions")
    def questions() -> Response:
        return relay.ask("questions", assessor=request.args.get("assessor", ""))

    @api.put("/api/vote")
    def vote() -> Response:
        return relay.forward("vote", inputs.small_body())
