from concurrent.futures import ThreadPoolExecutor

import pytest

from topicarta.errors import (
    InputError,
    NotFoundError,
    TimedOutError,
    TopicartaError,
    UnavailableError,
)
from topicarta.limits import MAX_UPLOAD_BYTES
from topicarta.rpc import Client, Reply, Request


def echo(request):
    return Reply(request.parameters, "first")


def test_each_thread_gets_the_reply_to_its_own_request(cluster):
    cluster.proxy()
    cluster.bridge(echo)
    cluster.bridge(echo)
    requests = [Request("echo", b"%d" % number) for number in range(400)]
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(cluster.client.call, requests)) == list(map(echo, requests))


def test_largest_upload_arrives_whole(cluster):
    upload = bytes(range(256)) * (MAX_UPLOAD_BYTES // 256)
    cluster.proxy()
    cluster.bridge(lambda request: Reply(b"true" if request.upload == upload else b"false"))
    assert cluster.ask(upload=upload) is True


def test_late_reply_does_not_reach_the_next_caller(cluster, gate):
    cluster.proxy()
    cluster.bridge(gate)
    with pytest.raises(TimedOutError):
        cluster.ask(parameters=b'"late"', timeout=0.2)
    gate.opened.set()
    assert cluster.ask(parameters=b'"next"') == "next"


def test_explained_error_reaches_the_caller(cluster):
    def refuse(request):
        raise NotFoundError("there is no topic 99")

    cluster.proxy()
    cluster.bridge(refuse)
    with pytest.raises(NotFoundError, match="no topic 99"):
        cluster.ask()


def test_unexpected_exception_is_logged_but_not_shown_and_the_bridge_lives(cluster, monkeypatch):
    logged = []
    monkeypatch.setattr("topicarta.rpc.worker.logger.exception", logged.append)
    cluster.proxy()
    cluster.bridge(lambda request: {"known": Reply(b"1")}[request.method])
    with pytest.raises(TopicartaError) as raised:
        cluster.ask("private detail")
    assert raised.value.code == "failed"
    assert "private detail" not in str(raised.value)
    assert len(logged) == 1
    assert cluster.ask("known") == 1


def test_missing_proxy_is_reported(cluster):
    with pytest.raises(UnavailableError, match="proxy is not running"):
        cluster.ask(timeout=0.1)


@pytest.mark.parametrize("address", ["127.0.0.1:5555", "tcp://127.0.0.1", "http://127.0.0.1:1"])
def test_misspelt_address_is_named(address):
    with pytest.raises(InputError, match=address):
        Client(address, "k" * 32)
