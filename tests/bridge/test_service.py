import json

import pytest

from tests.support.library import make_library, write_jsonl
from tests.support.server import wait_until
from topicarta.bridge import Bridge
from topicarta.errors import InputError, StoreError
from topicarta.index import Index
from topicarta.rpc import Request


def start_bridge(cluster, path, store=None, count=1):
    def work(stop):
        with Index.open(path, store=store) as index:
            Bridge(index).run(cluster.backend, stop)

    cluster.proxy()
    for _ in range(count):
        cluster.run(work)
    cluster.wait_for_bridges(count)


def test_reply_carries_the_generation(cluster, library_path, library):
    start_bridge(cluster, library_path)
    reply = cluster.client.call(Request("search", b'{"query": "moon"}'))
    assert reply.generation == library.generation
    assert json.loads(reply.body)["total"] == library.search("moon").total > 0


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        (Request("close"), 'no method "close"'),
        (Request("search", b'{"limit": "ten"}'), "limit"),
        (Request("document"), "key"),
    ],
)
def test_bad_request_names_its_cause(cluster, library_path, request_, cause):
    start_bridge(cluster, library_path)
    with pytest.raises(InputError, match=cause):
        cluster.client.call(request_)


@pytest.mark.parametrize("kind", ["sqlite", "mongo"])
def test_rebuilt_index_is_served_with_no_failed_request(request, cluster, tmp_path, kind):
    store = request.getfixturevalue("mongo_url") if kind == "mongo" else None

    def build(per_theme):
        source = write_jsonl(tmp_path / "library.jsonl", make_library(per_theme))
        return Index.build([source], tmp_path / "index", store=store, topics=(4,))

    build(5).close()
    start_bridge(cluster, tmp_path / "index", store)
    with build(10) as rebuilt:
        search = Request("search", b'{"query": "moon"}')
        wait_until(lambda: cluster.client.call(search).generation == rebuilt.generation)
        assert json.loads(cluster.client.call(search).body)["total"] == rebuilt.search("moon").total


def test_every_bridge_knows_a_name_as_soon_as_one_has_stored_it(cluster, tmp_path, monkeypatch):
    monkeypatch.setattr(Bridge, "_upkeep", lambda *_: None)
    Index.build([make_library(5)], tmp_path, topics=(4,)).close()
    start_bridge(cluster, tmp_path, count=2)
    cluster.ask("rename", parameters=b'{"topic_id": 1, "name": "Mine"}')
    names = [cluster.ask("topic", parameters=b'{"topic_id": 1}')["name"] for _ in range(4)]
    assert names == ["Mine"] * 4


def test_bridge_keeps_its_generation_while_it_cannot_refresh(cluster, library_path, monkeypatch):
    def fail(index):
        raise StoreError("the store is away")

    monkeypatch.setattr(Index, "refresh", fail)
    start_bridge(cluster, library_path)
    assert cluster.ask("map", parameters=b'{"aspect": 1}')["topics"]
