"""Processes under `topicarta serve` fail while people search."""

import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

import pytest

from tests.support.load import Load
from tests.support.processes import descendants, processes, service_ids
from tests.support.server import fetch, serving, wait_until

# Python runs this at the start of each service. It gives the bridges a parser with faults on cue.
FAULTY_PARSER = """
import ctypes, pathlib, sys

if "bridge" in sys.orig_argv:
    from topicarta.index import explorer

    def read_upload(name, content, read=explorer.read_upload):
        (pathlib.Path(__file__).parent / name).touch()
        if name == "crash.txt":
            ctypes.string_at(0)
        # In C code, and holding the GIL. A silent bridge is given less than the shortest.
        ctypes.PyDLL(None).sleep({"slow.txt": 3, "hang.txt": 600}[name])
        return read(name, content)

    explorer.read_upload = read_upload
"""


@pytest.fixture(scope="module")
def cues(tmp_path_factory):
    """The faulty parser's folder, where it notes each file that it begins."""
    folder = tmp_path_factory.mktemp("faults")
    (folder / "sitecustomize.py").write_text(FAULTY_PARSER)
    return folder


@pytest.fixture(scope="module")
def faulty(cues):
    return os.environ | {"PYTHONPATH": cues, "TOPICARTA_TIME_LIMIT": "6"}


@pytest.fixture(scope="module")
def shared_server(library_path, faulty):
    with serving(library_path, env=faulty) as server:
        yield server


@pytest.fixture
def server(shared_server):
    wait_for_bridges(shared_server, 2)
    return shared_server


@pytest.fixture
def searches(server):
    """Not one of them may fail, from before the fault until both bridges are back."""
    with Load(lambda: search(server)) as load:
        load.wait_for(20)
        yield load
        wait_for_bridges(server, 2)
        load.wait_for(20)
    assert set(load.results) == {200}


def search(server):
    return fetch(f"{server.url}/api/search?q=moon").status


def wait_for_bridges(server, count):
    wait_until(lambda: fetch(f"{server.url}/healthz").json == {"bridges": count}, 120)


def upload(server, name):
    head = f'--cut\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
    form = {"Content-Type": "multipart/form-data; boundary=cut"}
    return fetch(f"{server.url}/api/analyze", f"{head}The moon's orbit\r\n--cut--", form)


def begin_slow_upload(server, cues):
    (cues / "slow.txt").unlink(missing_ok=True)
    answer = ThreadPoolExecutor().submit(upload, server, "slow.txt")
    wait_until((cues / "slow.txt").exists)
    return answer


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
def test_lost_bridge_fails_no_read_and_is_replaced(server, searches, fault):
    victim, other = service_ids(server, "bridge")
    os.kill(victim, fault)
    wait_for_bridges(server, 1)
    wait_for_bridges(server, 2)
    assert {victim, other} & set(service_ids(server, "bridge")) == {other}


def test_busy_bridge_is_not_taken_for_dead_and_searches_go_on(server, searches, cues):
    bridges = service_ids(server, "bridge")
    answer = begin_slow_upload(server, cues)
    searches.wait_for(10)
    assert not answer.done()
    assert answer.result().status == 200
    assert service_ids(server, "bridge") == bridges


@pytest.mark.parametrize(
    ("name", "cause"), [("crash.txt", "segmentation fault"), ("hang.txt", "past the time limit")]
)
def test_deadly_upload_fails_clearly_and_takes_no_other_bridge(server, searches, name, cause):
    before, logged = set(service_ids(server, "bridge")), len(server.output)
    answer = upload(server, name)
    assert answer.status == 503
    assert answer.json["error"]["message"] == "a bridge stopped while reading this upload"
    wait_for_bridges(server, 2)
    assert len(before & set(service_ids(server, "bridge"))) == 1
    assert cause in server.output[logged:]
    assert "in read_upload" in server.output[logged:]


def test_map_is_served_while_the_proxy_restarts_and_all_recovers(server):
    bridges = service_ids(server, "bridge")
    assert fetch(f"{server.url}/api/map").status == 200
    with (
        Load(lambda: fetch(f"{server.url}/api/map").status, 1) as maps,
        Load(lambda: search(server)) as searches,
    ):
        searches.wait_for(20)
        (proxy,) = service_ids(server, "proxy")
        os.kill(proxy, signal.SIGKILL)
        wait_until(lambda: set(service_ids(server, "proxy")) - {proxy})
        wait_for_bridges(server, 2)
        searches.wait_for(20)
    assert set(maps.results) == {200}
    assert set(searches.results) <= {200, 503}
    assert (search(server), service_ids(server, "bridge")) == (200, bridges)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL], ids=["stopped", "killed"])
def test_serve_under_load_leaves_no_process(library_path, faulty, cues, stop):
    def search_while_it_lasts():
        with suppress(OSError, HTTPException):
            return search(server)

    with serving(library_path, env=faulty) as server, Load(search_while_it_lasts, 2) as load:
        wait_for_bridges(server, 2)
        started, answer = descendants(server), begin_slow_upload(server, cues)
        server.process.send_signal(stop)
        wait_until(lambda: not started.keys() & processes().keys())
    if stop == signal.SIGTERM:
        assert "planets" in json.dumps(answer.result().json["suggested_tags"])
        assert set(load.results) == {200, None}
