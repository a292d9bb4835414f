"""The balancing rules, on a clock that the test turns."""

from hypothesis import given
from hypothesis import strategies as st

from topicarta.errors import TopicartaError
from topicarta.proxy import Balancer, Limits
from topicarta.rpc import Remap, Reply, Request, Scope

READ = Request("search")
UPLOAD = Request("analyze", upload=b"12345")


class Bench:
    """A balancer with a record of what each bridge holds and what each client was told."""

    def __init__(self, *bridges, **limits):
        self.now = 0
        self.gone = set()
        self.held = {}
        self.told = {}
        self.balancer = Balancer(self.deliver, self.respond, Limits(**limits), lambda: self.now)
        self.submit = self.balancer.submit
        for bridge in bridges:
            self.balancer.admit(bridge)

    def deliver(self, bridge, job):
        if bridge in self.gone:
            return False
        assert bridge not in self.held, "a busy bridge was given more work"
        self.held[bridge] = job
        return True

    def respond(self, client, frames):
        assert client not in self.told, "a request was answered twice"
        try:
            self.told[client] = Reply.from_frames(frames).body
        except TopicartaError as error:
            self.told[client] = error.code

    def finish(self, bridge):
        if job := self.held.pop(bridge, None):
            self.balancer.finish(bridge, job.ticket, Reply(bridge).to_frames())

    def drop(self, bridge):
        self.held.pop(bridge, None)
        self.balancer.drop(bridge)

    def wait(self, seconds):
        self.now += seconds
        self.balancer.expire()


def test_bridge_idle_longest_goes_first():
    bench = Bench(b"a", b"b")
    bench.submit(1, READ)
    bench.submit(2, READ)
    bench.finish(b"b")
    bench.finish(b"a")
    bench.submit(3, READ)
    assert list(bench.held) == [b"b"]


def test_waiting_requests_are_served_in_order_with_a_retry_first():
    bench = Bench(b"a", b"b")
    for client in (1, 2, 3, 4):
        bench.submit(client, READ)
    bench.drop(b"a")
    for _ in range(4):
        bench.finish(b"b")
    assert list(bench.told) == [2, 1, 3, 4]


def test_upload_that_never_reached_a_dead_bridge_goes_to_a_live_one():
    bench = Bench(b"live", b"lost")
    bench.gone.add(b"lost")
    bench.submit(1, UPLOAD)
    bench.finish(b"live")
    assert bench.told == {1: b"live"}
    assert bench.balancer.bridges == [b"live"]


def test_requests_time_out_after_a_minute_whether_running_or_waiting():
    bench = Bench(b"a")
    bench.submit(1, READ)
    bench.submit(2, Request("search", timeout=1000))
    bench.wait(59)
    assert not bench.told
    bench.wait(1)
    assert bench.told == {1: "timed_out", 2: "timed_out"}


def test_overdue_bridge_gets_no_work_until_it_replies():
    bench = Bench(b"a")
    bench.submit(1, READ)
    bench.wait(60)
    bench.submit(2, READ)
    assert bench.held[b"a"].client == 1
    bench.finish(b"a")
    bench.finish(b"a")
    assert bench.told == {1: "timed_out", 2: b"a"}


def test_reply_from_before_a_drop_is_not_taken_for_a_new_one():
    bench = Bench(b"a")
    bench.submit(1, READ)
    bench.balancer.finish(b"a", b"old ticket", Reply(b"stale").to_frames())
    assert not bench.told


def test_full_queue_refuses_at_once():
    bench = Bench(b"a", queued_requests=2)
    for client in (1, 2, 3, 4):
        bench.submit(client, READ)
    assert bench.told == {4: "unavailable"}


def test_queue_full_of_uploads_still_takes_reads():
    bench = Bench(queued_upload_bytes=9)
    for client, request in enumerate([UPLOAD, UPLOAD, READ]):
        bench.submit(client, request)
    assert bench.told == {1: "unavailable"}


def test_request_waits_briefly_for_a_bridge_to_be_replaced():
    bench = Bench(b"old")
    bench.wait(100)
    bench.drop(b"old")
    bench.submit(1, READ)
    bench.wait(4)
    bench.balancer.admit(b"new")
    bench.finish(b"new")
    assert bench.told == {1: b"new"}


def test_requests_fail_at_once_when_no_bridge_has_come_for_a_while():
    bench = Bench()
    bench.submit(1, READ)
    bench.wait(5)
    bench.submit(2, READ)
    assert bench.told == {1: "unavailable", 2: "unavailable"}


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["read", "upload", "admit", "finish", "drop", "retire", "wait"]),
            st.sampled_from([b"a", b"b", b"c"]),
        ),
        min_size=30,
    )
)
def test_every_request_is_answered_exactly_once_whatever_happens(events):
    bench = Bench(queued_requests=3)
    clients = set()
    for number, (event, bridge) in enumerate(events):
        if event in ("read", "upload"):
            clients.add(number)
            bench.submit(number, READ if event == "read" else UPLOAD)
        elif event in ("admit", "retire"):
            getattr(bench.balancer, event)(bridge)
        elif event == "wait":
            bench.wait(25)
        else:
            getattr(bench, event)(bridge)
    bench.wait(60)
    assert set(bench.told) == clients


def test_retiring_bridge_finishes_its_request_and_gets_no_other():
    bench = Bench(b"a")
    bench.submit(1, UPLOAD)
    bench.submit(2, READ)
    bench.balancer.retire(b"a")
    bench.finish(b"a")
    assert (bench.told, bench.held, bench.balancer.bridges) == ({1: b"a"}, {}, [])


def test_uploads_leave_one_bridge_for_searches():
    bench = Bench(b"a", b"b", b"c")
    for client in (1, 2, 3):
        bench.submit(client, UPLOAD)
    bench.submit(4, READ)
    assert {bridge: job.client for bridge, job in bench.held.items()} == {b"a": 4, b"b": 1, b"c": 2}


def test_fresh_maps_keep_to_one_bridge_and_leave_another_for_searches():
    bench = Bench(b"a", b"b")
    for client in (b"1", b"2", b"3"):
        bench.submit(client, Request("map", scope=Scope(remaps=(Remap(client.decode()),))))
    bench.submit(b"reader", READ)
    bench.finish(b"a")
    assert bench.told == {b"reader": b"a"}
    for _ in range(3):
        bench.finish(b"b")
    assert [bench.told[client] for client in (b"1", b"2", b"3")] == [b"b"] * 3
