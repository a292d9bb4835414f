import operator
import os
import signal
import sys

import numpy as np
import pytest

from tests.support.dask import DaskCluster, place_of, places_of
from tests.support.programs import free_port
from tests.support.server import wait_until
from topicarta import scratch
from topicarta.corpus.formats import format_of
from topicarta.errors import InputError, UnavailableError
from topicarta.executors import executor_at


@pytest.fixture(params=["local", "dask"])
def executor(request, monkeypatch):
    monkeypatch.setattr(scratch, "HELD_BYTES", 100)
    address = request.getfixturevalue("dask").address if request.param == "dask" else None
    with executor_at(address) as executor:
        yield executor


def test_results_come_in_order_and_items_are_taken_as_needed(executor):
    items = iter(range(30))
    results = executor.map(operator.neg, items)
    assert next(results) == 0
    assert operator.length_hint(items) > 20
    assert list(results) == list(range(-1, -30, -1))


def test_held_parts_serve_any_number_of_passes(executor):
    held = executor.hold(np.arange, [0, 3, 1000, 5])
    for factor in (1, 2):
        totals = [part.sum() for part in held.map(operator.mul, factor)]
        assert totals == [0, 3 * factor, 499_500 * factor, 10 * factor]


def test_a_failure_reaches_the_caller_as_it_was_raised(executor):
    with pytest.raises(InputError, match="not supported"):
        list(executor.map(format_of, [".exe"]))
    with pytest.raises(InputError, match="not supported"):
        list(executor.hold(format_of, [".txt", ".exe"]).map(operator.eq, 1))


def test_parts_are_spread_over_the_workers_and_stay_there(dask):
    with executor_at(dask.address) as executor:
        held = executor.hold(place_of, range(12))
        passes = [list(held.map(places_of, shift)) for shift in range(4)]
    assert all(prepared == worked for results in passes for _, prepared, worked in results)
    assert {worked for _, _, worked in passes[-1]} == {worker.pid for worker in dask.workers}
    wait_until(lambda: not any(dask.client.has_what().values()))


def test_a_dead_workers_parts_are_prepared_again(dask):
    with executor_at(dask.address) as executor:
        results = executor.hold(place_of, range(12)).map(places_of, 100)
        first = next(results)
        dask.kill_worker()
        assert [value for value, _, _ in (first, *results)] == list(range(100, 112))


def test_a_cluster_that_falls_apart_says_how(dask, tmp_path, monkeypatch):
    monkeypatch.setattr("topicarta.executors.connection.PATIENCE_SECONDS", 1)
    with DaskCluster(tmp_path) as own:
        with pytest.raises(UnavailableError, match="has no worker"), executor_at(own.address):
            pass
        own.staff(1)
        with executor_at(own.address) as executor:
            own.kill_worker()
            with pytest.raises(UnavailableError, match=r"all workers .* have gone"):
                list(executor.map(abs, [1]))
            own.client.close()
            own.scheduler.kill()
            with pytest.raises(UnavailableError, match="has stopped answering"):
                list(executor.map(abs, [1]))


def test_a_frozen_scheduler_is_given_up_on(dask, tmp_path, monkeypatch):
    with DaskCluster(tmp_path) as own:
        own.staff(1)
        with executor_at(own.address) as executor:
            own.client.close()
            own.scheduler.send_signal(signal.SIGSTOP)
            monkeypatch.setattr("topicarta.executors.connection.PATIENCE_SECONDS", 1)
            monkeypatch.setattr("topicarta.executors.connection.CONNECTING_SECONDS", 1)
            with pytest.raises(UnavailableError, match="has stopped answering"):
                list(executor.map(abs, [1]))
        with pytest.raises(UnavailableError, match="no Dask scheduler"), executor_at(own.address):
            pass


def test_a_worker_that_has_paused_for_memory_is_named(dask, tmp_path, monkeypatch):
    with DaskCluster(tmp_path) as own:
        own.staff(1, "--memory-limit=10MB")
        wait_until(lambda: not own.client.sync(own.client.scheduler.ncores_running))
        with executor_at(own.address) as executor:
            monkeypatch.setattr("topicarta.executors.connection.PATIENCE_SECONDS", 2)
            with pytest.raises(UnavailableError, match="has paused; give it more memory"):
                list(executor.map(abs, [1]))


def test_a_workers_own_failure_is_not_blamed_on_the_scheduler(dask, tmp_path):
    expected = "a Dask worker failed: .*No such file"
    with executor_at(dask.address) as executor, pytest.raises(UnavailableError, match=expected):
        list(executor.map(os.stat, [tmp_path / "gone"]))


def test_tls_without_certificates_is_explained(dask):
    address = dask.address.replace("tcp", "tls")
    with pytest.raises(InputError, match="needs certificates"), executor_at(address):
        pass


def test_workers_need_this_very_version(dask, monkeypatch):
    monkeypatch.setattr("topicarta.executors.connection._VERSION", "0.0.1")
    expected = r"install Topicarta 0\.0\.1 on the Dask worker tcp:"
    with pytest.raises(UnavailableError, match=expected), executor_at(dask.address):
        pass


@pytest.mark.parametrize("address", ["http://127.0.0.1:8787", "127.0.0.1", "tcp://127.0.0.1:port"])
def test_what_is_no_address_is_refused(dask, address):
    with pytest.raises(InputError, match="not the address of a Dask"), executor_at(address):
        pass


def test_a_silent_address_is_named(dask, monkeypatch):
    monkeypatch.setattr("topicarta.executors.connection.CONNECTING_SECONDS", 0.5)
    address = f"tcp://127.0.0.1:{free_port()}"
    with pytest.raises(UnavailableError, match=f"answers at {address}"), executor_at(address):
        pass


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(UnavailableError, match=r"\[dask\]"), executor_at("tcp://127.0.0.1:1"):
        pass
