"""More requests than a real web service has room for."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.support.programs import free_port
from tests.support.server import Command, fetch, is_healthy, wait_until
from topicarta.rpc import Reply
from topicarta.web.capacity import LANES


@pytest.fixture
def url(cluster, gate):
    """Maps come at once, exports never end, and the rest waits at the gate."""

    def answer(request):
        return Reply(b"1" * 1000) if request.method in ("map", "export") else gate(request)

    cluster.proxy()
    cluster.bridge(answer)
    port = free_port()
    with Command("-q", "web", "--frontend", cluster.frontend, "--port", port):
        wait_until(lambda: is_healthy(f"http://127.0.0.1:{port}"))
        yield f"http://127.0.0.1:{port}"


@pytest.mark.parametrize(
    ("lane", "route", "body"),
    [("other", "search", None), ("large", "analyze", f'{{"text": "{"a" * 2**22}"}}')],
    ids=["searches", "uploads"],
)
def test_overload_is_refused_while_the_rest_still_waits(cluster, gate, url, lane, route, body):
    assert fetch(f"{url}/api/map").status == 200
    with ThreadPoolExecutor(LANES[lane]) as threads:
        held = [threads.submit(fetch, f"{url}/api/{route}", body) for _ in range(LANES[lane])]
        wait_until(lambda: cluster.client.status().queued == LANES[lane] - 1)
        refused = fetch(f"{url}/api/{route}", body)
        others = [fetch(f"{url}/{path}").status for path in ("", "healthz", "api/map")]
        gate.opened.set()
    assert (refused.status, refused.headers["Retry-After"], others) == (503, "1", [200] * 3)
    assert {each.result().status for each in held} == {200}
    assert fetch(f"{url}/api/{route}", body).status == 200


def test_abandoned_downloads_give_their_room_back(url):
    for _ in range(LANES["other"] + 10):
        with closing(HTTPConnection(url.removeprefix("http://"), timeout=30)) as connection:
            connection.request("GET", "/api/export")
            with connection.getresponse() as response:
                assert response.status == 200
