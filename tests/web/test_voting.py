"""Votes on their way from the web service, through the proxy and a bridge, to the store."""

import shutil

import pytest

from topicarta.bridge import Bridge
from topicarta.index import Index
from topicarta.web import create_app


@pytest.fixture
def index(library_path, tmp_path):
    with Index.open(shutil.copytree(library_path, tmp_path / "index")) as opened:
        yield opened


@pytest.fixture
def proxy(cluster):
    return cluster.proxy()


@pytest.fixture
def browser(index, cluster, proxy):
    bridge = cluster.run(lambda stop: Bridge(index).run(cluster.backend, stop))
    cluster.wait_for_bridges(1)
    with bridge:
        yield create_app(cluster.client).test_client()


@pytest.fixture
def vote(index):
    return {"assessor": "ёж & co", "key": index.questions("one")[0].key, "choice": "unrelated"}


def test_a_vote_shows_in_its_assessors_questions_which_tell_nothing_else(browser, vote):
    assert browser.put("/api/vote", json=vote).status_code == 200
    answer = browser.get("/api/questions", query_string={"assessor": vote["assessor"]})
    first, second, *_ = answer.json["questions"]
    assert (first["key"], first["choice"], second["choice"]) == (vote["key"], "unrelated", None)
    assert set(first) == {"key", "a", "b", "choice"}
    assert answer.headers["Cache-Control"] == "no-store"


def test_a_vote_whose_reply_is_lost_is_sent_again_and_counts_once(
    browser, vote, index, cluster, proxy, monkeypatch
):
    choose, calls = index.choose, []

    def choose_then_lose_the_proxy(**parameters):
        choose(**parameters)
        calls.append(parameters)
        if len(calls) == 1:
            proxy.close()
            cluster.proxy()

    monkeypatch.setattr(index, "choose", choose_then_lose_the_proxy)
    assert browser.put("/api/vote", json=vote).status_code == 200
    assert calls == [vote, vote]
    assert len(index.votes(outdated=True)) == 1


def test_other_sites_cannot_vote(browser, vote, index):
    for headers in (
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Origin": "https://other.test"},
        {"Origin": "null"},
        {"Host": "other.test"},
    ):
        assert browser.put("/api/vote", json=vote, headers=headers).status_code == 403
    assert browser.post("/api/vote", json=vote).status_code == 405
    assert "Access-Control-Allow-Origin" not in browser.options("/api/vote").headers
    assert index.votes() == []


def test_a_bad_vote_names_its_cause(browser, vote, index):
    for change, status, cause in (
        ({"choice": "maybe"}, 400, "choice"),
        ({"assessor": 1}, 400, "assessor"),
        ({"assessor": ""}, 400, "name"),
        ({"key": "gone"}, 404, "map has changed"),
        ({"key": "x" * 2**20}, 413, "1 MB"),
    ):
        answer = browser.put("/api/vote", json=vote | change)
        assert (answer.status_code, cause in answer.json["error"]["message"]) == (status, True)
    assert browser.get("/api/questions").status_code == 400
    assert index.votes() == []
