"""The proxy over real sockets, with bridges in their own processes where they must die."""

import signal
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event

import pytest
import zmq

from tests.support.load import Load
from tests.support.server import wait_until
from topicarta.errors import InputError, TimedOutError, UnavailableError
from topicarta.proxy import Limits, run_proxy
from topicarta.rpc import Reply, connect


@pytest.fixture
def background():
    with ThreadPoolExecutor() as threads:
        yield threads.submit


def test_bridges_take_turns(cluster):
    cluster.proxy()
    for name in "abc":
        cluster.bridge(lambda request, name=name: Reply(f'"{name}"'.encode()))
    assert "".join(cluster.ask() for _ in range(7)) == "abcabca"


def test_silent_bridge_leaves_the_rotation_and_is_readmitted(cluster):
    cluster.proxy()
    frozen = cluster.bridge_process("a")
    cluster.bridge_process("b")
    frozen.send_signal(signal.SIGSTOP)
    assert [cluster.ask() for _ in range(3)] == ["b", "b", "b"]
    assert cluster.client.status().bridges == 1

    frozen.send_signal(signal.SIGCONT)
    cluster.wait_for_bridges(2)
    assert [cluster.ask() for _ in range(4)] == ["b", "a", "b", "a"]


def test_lost_read_is_retried_elsewhere(cluster):
    cluster.proxy()
    crashing = cluster.bridge_process("a")
    cluster.bridge_process("b")
    assert cluster.ask("crash a") == "b"
    assert crashing.wait() == 1


@pytest.mark.parametrize(("upload", "survivors"), [(None, 1), (b"%PDF", 2)])
def test_deadly_read_is_retried_once_and_deadly_upload_never(cluster, upload, survivors):
    cluster.proxy()
    for name in "abc":
        cluster.bridge_process(name)
    with pytest.raises(UnavailableError, match="a bridge stopped while"):
        cluster.ask("crash", upload=upload)
    assert cluster.client.status().bridges == survivors


def test_bridge_that_holds_the_gil_is_not_taken_for_dead(cluster):
    cluster.proxy()
    cluster.bridge_process("a")
    assert cluster.ask("hold the GIL", upload=b"never retried") == "a"


def test_slow_upload_does_not_hold_up_searches(cluster, background, gate):
    cluster.proxy()
    cluster.bridge(lambda request: Reply(b'"free"'))
    cluster.bridge(gate)
    upload = background(cluster.ask, parameters=b'"slow"', upload=b"long book")
    assert gate.reached.wait(30)
    assert [cluster.ask() for _ in range(5)] == ["free"] * 5
    gate.opened.set()
    assert upload.result() == "slow"


def test_proxy_times_out_a_request(cluster, gate):
    cluster.proxy(Limits(timeout=0.2))
    cluster.bridge(gate)
    with pytest.raises(TimedOutError, match=r"within 0\.2 s"):
        cluster.ask()


def test_request_fails_when_no_bridge_comes(cluster):
    cluster.proxy(Limits(patience=0.1))
    with pytest.raises(UnavailableError, match="no bridge is running"):
        cluster.ask()


def test_read_in_progress_survives_a_restart_of_the_proxy(cluster, background, gate):
    first = cluster.proxy()
    cluster.bridge(gate)
    read = background(cluster.ask, parameters=b'"kept"')
    assert gate.reached.wait(30)
    first.close()
    cluster.proxy()
    gate.opened.set()
    assert read.result() == "kept"


def test_upload_in_progress_fails_clearly_when_the_proxy_stops(cluster, background, gate):
    proxy = cluster.proxy()
    cluster.bridge(gate)
    upload = background(cluster.ask, upload=b"long book")
    assert gate.reached.wait(30)
    proxy.close()
    with pytest.raises(UnavailableError, match="proxy stopped"):
        upload.result()


def test_malformed_message_is_refused_and_the_proxy_goes_on(cluster):
    cluster.proxy()
    with zmq.Context() as context, connect(context, cluster.frontend) as socket:
        socket.sndtimeo = socket.rcvtimeo = 30_000
        socket.send(b"hello")
        with pytest.raises(InputError):
            Reply.from_frames(socket.recv_multipart())
    assert cluster.client.status().bridges == 0


def test_second_proxy_does_not_take_over_a_socket(cluster):
    cluster.proxy()
    cluster.wait_for_bridges(0)
    with pytest.raises(UnavailableError, match=f"cannot listen on {cluster.backend}"):
        run_proxy(f"ipc://{cluster.folder}/other", cluster.backend, Event())


def test_stopping_proxy_finishes_the_requests_that_it_has_taken(cluster, background, gate):
    stop = Event()
    proxy = background(run_proxy, cluster.frontend, cluster.backend, stop, Limits(grace=60))
    cluster.bridge(gate)
    uploads = [background(cluster.ask, parameters=b'"kept"', upload=b"book") for _ in range(2)]
    wait_until(lambda: cluster.client.status().queued)
    stop.set()
    assert not wait([proxy], timeout=0.3).done
    gate.opened.set()
    assert [upload.result() for upload in uploads] == ["kept", "kept"]
    proxy.result()


def test_stopping_bridges_lose_no_upload(cluster):
    cluster.proxy()
    cluster.bridge(lambda request: Reply(b"true"))
    with Load(lambda: cluster.ask(upload=b"never retried")) as load:
        for _ in range(5):
            with cluster.bridge(lambda request: Reply(b"true")):
                load.wait_for(20)
            cluster.wait_for_bridges(1)
    assert set(load.results) == {True}
