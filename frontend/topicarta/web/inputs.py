"""Reading and checking what an HTTP request brings. The index checks ranges and ids."""

import io
import math
import re
from contextlib import suppress
from typing import IO, TypeVar

import msgspec
from flask import Request, Response, request
from werkzeug.exceptions import RequestEntityTooLarge

from topicarta.errors import InputError, TooLargeError
from topicarta.limits import MAX_UPLOAD_BYTES
from topicarta.rpc import Remap, Scope

T = TypeVar("T")

MAX_BODY_BYTES = MAX_UPLOAD_BYTES + 64 * 1024
"""The largest upload with its multipart wrapping."""
MOST_REMAPS = 3
DEFAULT_ASPECT = 1.6
EXPORT_TYPES = {
    "jsonl": "application/jsonl",
    "csv": "text/csv",
    "ris": "application/x-research-info-systems",
}
_MAX_SMALL_BODY_BYTES = 1024 * 1024
_DISCARD_CHUNK_BYTES = 1024 * 1024
_MAX_DISCARDED_CHUNKS = 1024


class InMemoryRequest(Request):
    """Keeps uploads off the disk, where Werkzeug would spool the large ones."""

    def _get_file_stream(self, *args: object, **kwargs: object) -> IO[bytes]:
        return io.BytesIO()


class Pasted(msgspec.Struct):
    text: str


class Renaming(msgspec.Struct):
    name: str


def scope() -> Scope:
    remaps = list(filter(None, request.args.getlist("remap")))
    if len(remaps) > MOST_REMAPS:
        raise InputError(f"fresh maps go at most {MOST_REMAPS} deep")
    return Scope(tuple(map(_remap, remaps)), request.args.get("filter", ""))


def selection() -> dict[str, object]:
    """The parameters that choose documents. An empty one counts as absent."""
    parameters: dict[str, object] = {"query": request.args.get("q", "")}
    if within := request.args.get("within"):
        parameters["within"] = _ids("within", within)
    return parameters


def listing() -> dict[str, object]:
    """A selection, and which page of it."""
    parameters = selection()
    for name in ("offset", "limit"):
        if value := request.args.get(name):
            parameters[name] = _integer(name, value)
    return parameters


def aspect() -> float:
    text = request.args.get("aspect") or str(DEFAULT_ASPECT)
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 < value < math.inf:
        raise InputError(f'aspect must be a positive number, width over height, not "{text}"')
    return value


def export_format() -> str:
    kind = request.args.get("format") or "jsonl"
    if kind not in EXPORT_TYPES:
        raise InputError(f"format must be one of {', '.join(EXPORT_TYPES)}")
    return kind


def small_body() -> bytes:
    return _body("a request", _MAX_SMALL_BODY_BYTES)


def pasted_text() -> bytes:
    """The text of a JSON body, in UTF-8."""
    body, hint = _body("a text", MAX_UPLOAD_BYTES), 'a multipart "file", or JSON with a "text"'
    return _decoded(body, Pasted, hint).text.encode()


def new_name() -> str:
    return _decoded(small_body(), Renaming, 'JSON with a "name"').name


def uploaded_file() -> tuple[str, bytes]:
    """The name and content of the multipart field `file`."""
    try:
        file = request.files.get("file")
    except RequestEntityTooLarge:
        raise _too_large("a file", MAX_UPLOAD_BYTES) from None
    if file is None:
        raise InputError('the form has no file; send it in a field named "file"')
    content = file.read()
    if len(content) > MAX_UPLOAD_BYTES:
        raise _too_large("a file", MAX_UPLOAD_BYTES)
    return file.filename or "", content


def discard_refused_body(response: Response) -> Response:
    """Read on after a refusal: many clients see no answer until they have sent everything."""
    if response.status_code == 413 or (response.status_code == 503 and request.content_length):
        stream = request.input_stream

        @response.call_on_close
        def discard() -> None:
            with suppress(OSError):
                for _ in range(_MAX_DISCARDED_CHUNKS):
                    if not stream.read(_DISCARD_CHUNK_BYTES):
                        break

    return response


def _body(what: str, limit: int) -> bytes:
    if (request.content_length or 0) > limit:
        raise _too_large(what, limit)
    # A body of undeclared length is silently cut at the maximum; one byte more shows the excess.
    request.max_content_length = limit + 1
    body = request.get_data(cache=False)
    if len(body) > limit:
        raise _too_large(what, limit)
    return body


def _decoded(body: bytes, kind: type[T], wanted: str) -> T:
    try:
        return msgspec.json.decode(body, type=kind)
    except (ValueError, RecursionError) as error:
        raise InputError(f"send {wanted} ({error})") from error


def _remap(text: str) -> Remap:
    """Topic ids, a colon, perhaps a filter and a line break, and a query: `3,27:orbit`."""
    ids, _, rest = text.partition(":")
    narrowing, query = rest.split("\n", 1) if "\n" in rest else ("", rest)
    return Remap(query, _ids("remap, before its colon,", ids), narrowing)


def _ids(name: str, text: str) -> tuple[int, ...]:
    return tuple(_integer(f"each id in {name}", part) for part in text.split(",") if text)


def _too_large(what: str, limit: int) -> TooLargeError:
    return TooLargeError(f"{what} may be at most {limit >> 20} MB; send a smaller one")


def _integer(name: str, text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,18}", text):
        raise InputError(f'{name} must be a whole number, not "{text}"')
    return int(text)
