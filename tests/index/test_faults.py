"""Killed writers, full disks and damaged files. Writers are forked, so that they start warm."""

import itertools
import multiprocessing
import os
import random
import resource
import shutil
import time

import pytest

from tests.support.tangle import TANGLED, make_tangle
from topicarta.errors import StoreError, TopicartaError
from topicarta.index import Index
from topicarta.stores import lease

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
FORK = multiprocessing.get_context("fork")
BASE = make_tangle()
MORE = make_tangle(40, seed=1)
WRITES = (
    lambda index, place: index.add({"more": MORE}),
    lambda index, place: index.prune(measure="hellinger_sim", keep=0),
    lambda index, place: Index.build({"base": BASE}, replace=True, **TANGLED, **place),
)


def assert_whole(index):
    documents = list(index.documents())
    assert len(documents) in (len(BASE), len(BASE) + len(MORE))
    assert sum(topic.size for topic in index.topics() if topic.level == 0) == len(documents)
    assert index.search("-zebra").total == len(documents)
    assert index.document(documents[-1].key).similar


def write_forever(place, first, trial, acknowledgements):
    with Index.open(**place) as index:
        for number in itertools.count(first):
            index.refresh()
            parent, child = index.regions()[1].path
            index.vote(parent, child, f"{trial}.{number}", "parent")
            acknowledgements.send(f"{trial}.{number}")
            WRITES[number % len(WRITES)](index, place)


def test_a_writer_killed_at_any_moment_leaves_a_whole_index_with_every_edit(place, monkeypatch):
    monkeypatch.setattr(lease, "LEASE_SECONDS", 0.05)  # So that the next writer need not wait.
    with Index.build({"base": BASE}, **TANGLED, **place) as index:
        started = time.monotonic()
        for write in WRITES:
            write(index, place)
        usual = (time.monotonic() - started) / len(WRITES)
    rng, acknowledged, generations = random.Random(0), set(), set()
    for trial in range(50):
        receiver, sender = FORK.Pipe(duplex=False)
        writer = FORK.Process(target=write_forever, args=(place, trial, trial, sender))
        writer.start()
        assert receiver.poll(30)
        time.sleep(rng.uniform(0, 2 * usual))
        assert writer.is_alive()
        writer.kill()
        writer.join()
        time.sleep(lease.LEASE_SECONDS)
        while receiver.poll():
            acknowledged.add(receiver.recv())
        with Index.open(**place) as index:
            assert_whole(index)
            assert acknowledged <= {vote.assessor for vote in index.votes(outdated=True)}
            generations.add(index.generation)
    assert len(generations) > 1


def write_until_full(place, write, room):
    with Index.open(**place) as index:
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
        with pytest.raises(StoreError, match=r"File too large|disk I/O|disk is full"):
            write(index, place)


@pytest.mark.parametrize("write", WRITES, ids=["add", "prune", "build"])
def test_a_full_disk_is_explained_and_leaves_the_index_as_it_was(place, write):
    with Index.build({"base": BASE}, **TANGLED, **place) as index:
        index.rename(1, "Mine")
        for room in (0, 3_000, 15_000):
            writer = FORK.Process(target=write_until_full, args=(place, write, room))
            writer.start()
            writer.join()
            assert writer.exitcode == 0
            assert not index.refresh()
            assert_whole(index)


@pytest.mark.parametrize("harm", [os.remove, lambda path: os.truncate(path, 100)])
def test_a_damaged_index_is_refused_and_left_alone(tmp_path, harm):
    def contents(folder):
        files = (path for path in folder.rglob("*") if path.is_file())
        return {path: path.read_bytes() for path in files if path.suffix in (".npy", ".json")}

    with Index.build({"base": BASE}, tmp_path / "whole", **TANGLED) as index:
        names = [path.name for path in tmp_path.glob(f"whole/*/{index.generation}/*")]
    for name in names:
        copy = shutil.copytree(tmp_path / "whole", tmp_path / name)
        [victim] = copy.glob(f"*/*/{name}")
        intact = victim.read_bytes()
        harm(victim)
        before = contents(copy)
        for attempt in (Index.open, lambda path: Index.build({"base": BASE}, path)):
            with pytest.raises(TopicartaError, match="is damaged"):
                attempt(copy)
        assert contents(copy) == before
        victim.write_bytes(intact)
        with Index.open(copy) as index:
            assert len(list(index.documents())) == len(BASE)
