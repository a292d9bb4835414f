"""Refuses at once the requests that the web service has no room for."""

from threading import BoundedSemaphore

from flask import Flask, Response, g, request

from topicarta.errors import UnavailableError

LANES = {"large": 8, "map": 64, "other": 128}
"""Requests in progress at once. Large bodies fill memory, and the map outlives busy bridges."""
THREADS = sum(LANES.values()) + 56
"""The spare ones serve the page, the health checks and the refusals."""
_LARGE_BYTES = 1024 * 1024


def limit_requests(app: Flask) -> None:
    lanes = {name: BoundedSemaphore(size) for name, size in LANES.items()}

    @app.before_request
    def enter() -> None:
        if request.path.startswith("/api/"):
            lane = lanes[_lane()]
            if not lane.acquire(blocking=False):
                raise UnavailableError("the server is overloaded; try again in a moment")
            g.lane = lane

    @app.after_request
    def leave(response: Response) -> Response:
        if lane := g.pop("lane", None):
            if response.is_streamed:
                response.call_on_close(lane.release)
            else:
                lane.release()
        return response


def _lane() -> str:
    if "Transfer-Encoding" in request.headers or (request.content_length or 0) > _LARGE_BYTES:
        return "large"
    is_whole = not (request.args.get("remap") or request.args.get("filter"))
    return "map" if request.endpoint == "api.topic_map" and is_whole else "other"
