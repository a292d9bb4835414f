"""Only holders of the key, or of a private folder, can talk to the proxy."""

import pytest
import zmq
from zmq.utils.monitor import recv_monitor_message

from tests.support.cluster import Cluster
from tests.support.programs import free_port
from topicarta.errors import InputError, UnavailableError
from topicarta.rpc import READY, Client, Reply, Request
from topicarta.rpc.keys import secure_peer

KEY = "k" * 32


@pytest.fixture(scope="module")
def keyed():
    with Cluster(KEY) as cluster:
        cluster.backend = f"tcp://127.0.0.1:{free_port()}"
        cluster.proxy()
        cluster.bridge(lambda request: Reply(b'"genuine"'))
        yield cluster


def another_key_pair(socket):
    """CURVE alone would admit this one: it knows the proxy's public key."""
    secure_peer(socket, KEY)
    socket.curve_publickey, socket.curve_secretkey = zmq.curve_keypair()


@pytest.mark.parametrize(
    "prepare",
    [lambda socket: None, lambda socket: secure_peer(socket, "x" * 32), another_key_pair],
    ids=["no key", "wrong key", "another key pair"],
)
def test_stranger_cannot_join_as_a_bridge(keyed, prepare):
    ends = zmq.EVENT_HANDSHAKE_SUCCEEDED | zmq.EVENT_DISCONNECTED
    with zmq.Context() as context, context.socket(zmq.DEALER) as socket:
        socket.linger = 0
        prepare(socket)
        with socket.get_monitor_socket(ends) as monitor:
            socket.connect(keyed.backend)
            socket.send_multipart(READY)
            assert monitor.poll(30_000)
            assert recv_monitor_message(monitor)["event"] == zmq.EVENT_DISCONNECTED
            socket.disable_monitor()
        assert keyed.client.status().bridges == 1
        assert keyed.ask() == "genuine"


def test_client_with_another_key_is_told_so(keyed):
    with Client(keyed.frontend, "x" * 32) as client, pytest.raises(UnavailableError, match="key"):
        client.call(Request("name", timeout=0.3))


def test_address_that_others_could_reach_needs_a_key(tmp_path):
    tmp_path.chmod(0o755)
    for address in ("tcp://127.0.0.1:1", f"ipc://{tmp_path}/proxy", "ipc://@topicarta-test"):
        with pytest.raises(InputError, match="TOPICARTA_KEY"):
            Client(address)


def test_short_key_is_refused_and_not_repeated(cluster):
    with pytest.raises(InputError, match="at least 32") as raised:
        Client(cluster.frontend, "hunter2")
    assert "hunter2" not in str(raised.value)
