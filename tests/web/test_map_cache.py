import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.server import wait_until
from topicarta.errors import UnavailableError
from topicarta.proxy import Limits
from topicarta.rpc import Reply
from topicarta.web import create_app
from topicarta.web.map_cache import ASPECTS, MapCache


class Cartographer:
    """A bridge's answers, with a record of the maps that it drew."""

    def __init__(self):
        self.generation = "first"
        self.drawn = []

    def __call__(self, request):
        parameters = json.loads(request.parameters)
        if request.method == "map":
            self.drawn.append(parameters["aspect"])
        body = json.dumps(parameters | {"generation": self.generation})
        return Reply(body.encode(), self.generation)


@pytest.fixture
def cartographer(cluster):
    cartographer = Cartographer()
    cartographer.proxy = cluster.proxy(Limits(patience=0))
    cartographer.bridge = cluster.bridge(cartographer)
    return cartographer


@pytest.fixture
def cache(cluster):
    return MapCache(cluster.client, check_interval=0)


def test_map_is_drawn_once_for_many_people_with_similar_windows(cache, cartographer):
    with ThreadPoolExecutor(8) as threads:
        assert len(set(threads.map(cache.get, [1.55, 1.6, 1.62, 1.7] * 4))) == 1
    assert cartographer.drawn == [1.6]


def test_any_window_gets_one_of_a_few_shapes(cache, cartographer):
    for aspect in [5e-324, *(tenths / 10 for tenths in range(1, 60)), 1e308]:
        cache.get(aspect)
    assert cartographer.drawn == list(ASPECTS)


def test_etag_gives_304_until_the_generation_changes(cluster, cartographer):
    browser = create_app(cluster.client).test_client()
    first = browser.get("/api/map")
    assert first.headers["Cache-Control"] == "no-cache"

    def revalidate():
        return browser.get("/api/map", headers={"If-None-Match": first.headers["ETag"]})

    assert (revalidate().status_code, revalidate().data) == (304, b"")
    cartographer.generation = "second"
    wait_until(lambda: revalidate().status_code == 200)
    assert revalidate().json == {"aspect": 1.6, "generation": "second"}


@pytest.mark.parametrize("service", ["bridge", "proxy"])
def test_map_is_served_while_the_backend_is_down(cache, cartographer, service):
    before = cache.get(1.6)
    getattr(cartographer, service).close()
    assert cache.get(1.6) == before


def test_nearest_cached_shape_stands_in_while_no_bridge_can_draw(cache, cartographer):
    tall, wide = cache.get(0.5), cache.get(2)
    cartographer.bridge.close()
    assert (cache.get(0.8), cache.get(1.25)) == (tall, wide)


def test_empty_cache_reports_that_the_backend_is_down(cache, cartographer):
    cartographer.bridge.close()
    with pytest.raises(UnavailableError):
        cache.get(1.6)


def test_an_answer_from_a_new_generation_is_followed_by_its_map_at_once(cluster, cartographer):
    browser = create_app(cluster.client).test_client()
    for generation in ("first", "first", "second"):
        cartographer.generation = generation
        for route in ("/api/search?q=moon", "/api/map"):
            assert browser.get(route).headers["Topicarta-Generation"] == generation
