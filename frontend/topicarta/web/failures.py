"""The one place where failures become HTTP responses."""

import logging

import msgspec
from flask import Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from topicarta.errors import (
    DamagedError,
    InputError,
    NotFoundError,
    StoreError,
    TimedOutError,
    TooLargeError,
    TopicartaError,
    UnavailableError,
)

logger = logging.getLogger(__name__)

_STATUSES = {
    InputError.code: 400,
    NotFoundError.code: 404,
    TooLargeError.code: 413,
    StoreError.code: 503,
    DamagedError.code: 503,
    UnavailableError.code: 503,
    TimedOutError.code: 504,
}


class Cause(msgspec.Struct):
    code: str
    message: str


class Failure(msgspec.Struct):
    error: Cause


def explain(error: Exception) -> Response:
    match error:
        case TopicartaError():
            return _response(_STATUSES.get(error.code, 500), error.code, str(error))
        case NotFound():
            return explain(NotFoundError(f"there is nothing at {request.path}"))
        case MethodNotAllowed():
            allowed = ", ".join(sorted(error.valid_methods or ()))
            response = _response(405, "method_not_allowed", f"{request.path} takes {allowed}")
            response.headers["Allow"] = allowed
            return response
        case HTTPException(code=int(status)):
            code = InputError.code if status == 400 else error.name.lower().replace(" ", "_")
            return _response(status, code, error.description or error.name)
        case _:
            logger.error("%s failed unexpectedly", request.url_rule, exc_info=error)
            return explain(TopicartaError("something went wrong; the server's log has details"))


def _response(status: int, code: str, message: str) -> Response:
    body = msgspec.json.encode(Failure(Cause(code, message)))
    response = Response(body, status, content_type="application/json")
    response.cache_control.no_store = True
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if status == 503:
        response.headers["Retry-After"] = "1"
    return response
