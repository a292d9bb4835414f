"""The API's description in OpenAPI, from the application's routes and the bridges' schemas."""

import re
from collections import defaultdict
from importlib.metadata import version

import msgspec
from flask import current_app, request
from werkzeug.routing import Rule

from topicarta.web.failures import Failure
from topicarta.web.inputs import Pasted, Renaming
from topicarta.web.operations import OPERATIONS, PARAMETERS, REQUIRED, Content, Schema, record

_GENERATION = {
    "description": "The state of the index that gave the answer",
    "schema": {"type": "string"},
}


class Health(msgspec.Struct):
    bridges: int


def describe(schemas: dict[str, Schema]) -> Schema:
    """`schemas` are those of the index's records, which only a bridge may import."""
    paths: dict[str, Schema] = defaultdict(dict)
    for rule in current_app.url_map.iter_rules():
        if (name := rule.endpoint.removeprefix("api.")) in OPERATIONS:
            (method,) = (rule.methods or set()) - {"HEAD", "OPTIONS"}
            path = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule)
            paths[path][method.lower()] = _operation(name, rule)
    _, own = msgspec.json.schema_components(
        (Failure, Health, Pasted, Renaming), ref_template="#/components/schemas/{name}"
    )
    return {
        "openapi": "3.1.0",
        "info": {"title": "Topicarta", "version": version("topicarta")},
        "servers": [{"url": request.script_root or "/"}],
        "paths": paths,
        "components": {
            "schemas": schemas | own,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
        "security": [{}, {"token": []}],  # Whether the token is needed is up to the server.
    }


def _operation(name: str, rule: Rule) -> Schema:
    operation = OPERATIONS[name]
    responses: Schema = {
        "200": {
            "description": "The answer",
            "headers": {"Topicarta-Generation": _GENERATION},
            "content": _media(operation.answer),
        },
        "414": {"description": "A URL over 64 KB, which the HTTP server itself refuses"},
        "4XX": {"description": "A request that is refused", "content": _media(record("Failure"))},
        "5XX": {"description": "A failure of the server", "content": _media(record("Failure"))},
    }
    if name == "topic_map":
        responses["304"] = {"description": "The map still has the ETag given in If-None-Match"}
    described: Schema = {
        "operationId": name,
        "summary": operation.summary,
        "parameters": [
            *(_parameter(each, "path") for each in sorted(rule.arguments)),
            *(_parameter(each, "query") for each in operation.parameters),
        ],
        "responses": responses,
    }
    if operation.body:
        described["requestBody"] = {"required": True, "content": _media(operation.body)}
    return described


def _parameter(name: str, place: str) -> Schema:
    description, schema = PARAMETERS[name]
    return {
        "name": name,
        "in": place,
        "required": name in REQUIRED,
        "description": description,
        "schema": schema,
    }


def _media(content: Content) -> Schema:
    return {kind: {"schema": schema} for kind, schema in content.items()}
