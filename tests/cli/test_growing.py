import threading
from collections import Counter

import pytest

from tests.support.library import make_library, write_jsonl
from tests.support.server import fetch, serving, wait_until
from topicarta.index import Index


@pytest.mark.parametrize("kind", ["sqlite", "mongo"])
def test_a_running_server_follows_every_change_without_a_failed_request(kind, request, tmp_path):
    store = request.getfixturevalue("mongo_url") if kind == "mongo" else None
    records, path = make_library(10), tmp_path / "index"
    index = Index.build({"base": records[:90]}, path, store=store)
    statuses, done = Counter(), threading.Event()
    with index, serving(path, *(["--store", store] if store else [])) as server:

        def ask():
            while not done.is_set():
                for route in ("search?q=moon", "map", "topics/1/documents"):
                    statuses[fetch(f"{server.url}/api/{route}").status] += 1

        def shown():
            return fetch(f"{server.url}/api/map").json["overview"]["generation"]

        client = threading.Thread(target=ask)
        client.start()
        try:
            for size in (10, 20, 30):
                index.add({"more": records[90 : 90 + size]})
            index.remove("more")
            index.rename(1, "Mine")
            wait_until(lambda: shown() == index.generation)
        finally:
            done.set()
            client.join()
    assert list(statuses) == [200]
    assert len(list(path.rglob("manifest.json"))) <= 2


def test_serve_updates_the_index_of_its_sources(tmp_path):
    records, path = make_library(10), tmp_path / "index"
    source = write_jsonl(tmp_path / "notes.jsonl", records[1:])
    with Index.build([source], path) as index:
        names = [topic.name for topic in index.topics()]
    with serving(path, write_jsonl(source, records)) as server:
        answer = fetch(f"{server.url}/api/map").json
        assert "1 added, 119 unchanged" in server.output
    assert (answer["overview"]["size"], [t["name"] for t in answer["topics"]]) == (120, names)
