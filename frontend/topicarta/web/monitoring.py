"""An id, a log line and Prometheus metrics for each request."""

import logging
import re
import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass

from flask import Flask, Response, g, request
from prometheus_client import (
    CONTENT_TYPE_PLAIN_0_0_4,
    CollectorRegistry,
    Counter,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from topicarta.errors import UnavailableError
from topicarta.rpc import Client, Status, request_id

logger = logging.getLogger(__name__)

_ID_HEADER = "X-Request-Id"
_USABLE_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
_SECONDS = (0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60)
_POLLED = frozenset({"api.alive", "api.health", "metrics"})


def monitor(app: Flask, client: Client) -> None:
    """Requests are named by their route's pattern, since paths and queries are private."""
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    registry.register(_ProxyCollector(client))
    requests = Counter(
        "topicarta_requests", "Requests answered", ["route", "status"], registry=registry
    )
    seconds = Histogram(
        "topicarta_request_seconds",
        "Time until an answer begins",
        ["route"],
        buckets=_SECONDS,
        registry=registry,
    )

    @app.before_request
    def begin() -> None:
        given = request.headers.get(_ID_HEADER, "")
        request_id.set(given if _USABLE_ID.fullmatch(given) else secrets.token_hex(8))
        g.started = time.perf_counter()

    @app.after_request
    def end(response: Response) -> Response:
        elapsed = time.perf_counter() - g.started
        route = f"{request.method} {request.url_rule}" if request.url_rule else "unknown"
        requests.labels(route, response.status_code).inc()
        seconds.labels(route).observe(elapsed)
        if request.endpoint not in _POLLED:
            logger.info("%s %d %.1f ms", route, response.status_code, 1000 * elapsed)
        response.headers[_ID_HEADER] = request_id.get()
        return response

    @app.get("/metrics")
    def metrics() -> Response:
        return Response(generate_latest(registry), content_type=CONTENT_TYPE_PLAIN_0_0_4)


@dataclass(eq=False)
class _ProxyCollector(Collector):
    client: Client

    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            status, is_up = self.client.status(), True
        except UnavailableError:
            status, is_up = Status(0, 0, 0), False
        yield GaugeMetricFamily("topicarta_proxy_up", "Whether the proxy answers", is_up)
        yield GaugeMetricFamily("topicarta_bridges", "Bridges in the rotation", status.bridges)
        yield GaugeMetricFamily("topicarta_busy_bridges", "Bridges at work", status.busy)
        yield GaugeMetricFamily("topicarta_queued_requests", "Requests that wait", status.queued)
