"""`serve`, `proxy`, `bridge` and `web` as real processes."""

import os
import secrets
import signal
import socket
import stat
import tempfile
from pathlib import Path

import pytest

from tests.support.processes import descendants, processes, service_ids
from tests.support.programs import free_port
from tests.support.server import Command, fetch, is_healthy, serving, wait_until
from topicarta.cli import main
from topicarta.cli.supervisor import Supervisor
from topicarta.errors import UnavailableError
from topicarta.index import Index
from topicarta.web import choose_port


def finds_the_moon(url):
    return fetch(f"{url}/api/search?q=moon").json["total"] > 0


@pytest.fixture
def scratch():
    """A folder for TMPDIR, with a path short enough for sockets."""
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        yield Path(folder)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_serve_leaves_nothing_behind(library_path, scratch, stop):
    with serving(library_path, "--bridges", 1, env=os.environ | {"TMPDIR": scratch}) as server:
        started = descendants(server)
        assert [len(service_ids(server, name)) for name in ("proxy", "web", "bridge")] == [1, 1, 1]
        (sockets,) = scratch.iterdir()
        assert stat.S_IMODE(sockets.stat().st_mode) == 0o700

        server.process.send_signal(stop)
        assert server.process.wait(30) == (-stop if stop == signal.SIGKILL else 0)
        wait_until(lambda: not started.keys() & processes().keys())
        assert not sockets.exists()
        assert server.output.splitlines() == [f"The map is at {server.url}/ (press Ctrl-C to stop)"]


def test_browser_is_opened_at_the_map(library_path, scratch):
    browser, opened, port = scratch / "browser", scratch / "opened", free_port()
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o700)
    env = os.environ | {"BROWSER": browser}
    with Command("serve", "--index", library_path, "--port", port, "--bridges", 1, env=env):
        url = wait_until(lambda: opened.exists() and opened.read_text().strip())
        assert url == f"http://127.0.0.1:{port}/"
        assert fetch(f"{url}api/map").status == 200


def test_serve_replaces_each_process_that_dies(library_path):
    with serving(library_path, "--bridges", 1) as server:
        for name in ("bridge", "proxy", "web"):
            (victim,) = service_ids(server, name)
            os.kill(victim, signal.SIGKILL)
            wait_until(lambda: set(service_ids(server, name)) - {victim})  # noqa: B023
            wait_until(lambda: is_healthy(server.url))
            assert finds_the_moon(server.url)
            assert f"The {name} process stopped" in server.output
        assert "Traceback" not in server.output


def test_supervisor_gives_up_on_a_process_that_keeps_dying():
    with Supervisor() as supervisor:
        supervisor.start(["proxy", "--frontend=nowhere", "--backend=elsewhere"], os.environ)
        with pytest.raises(UnavailableError, match=r"proxy process keeps stopping \(exit status 1"):
            wait_until(supervisor.replace_dead)
    assert not supervisor.folder.exists()


def test_supervisor_that_may_not_give_up_keeps_trying(monkeypatch):
    deaths = []
    monkeypatch.setattr("topicarta.cli.supervisor.logger.warning", lambda *a: deaths.append(a))
    with Supervisor() as supervisor:
        supervisor.start(["no-such-command"], os.environ)
        wait_until(lambda: supervisor.replace_dead(may_give_up=False) or len(deaths) > 5)
    assert len(deaths) == 6


def test_serve_reads_mongodb_and_keeps_its_url_from_the_arguments(
    library_file, mongo_url, tmp_path
):
    Index.build([library_file], tmp_path / "builder", store=mongo_url, topics=(4, 12)).close()
    with serving(tmp_path / "server", "--store", mongo_url) as server:
        key = fetch(f"{server.url}/api/search?q=moon").json["hits"][0]["key"]
        assert fetch(f"{server.url}/api/documents/{key}").json["id"].startswith("astronomy/planets")
        assert len(fetch(f"{server.url}/api/map").json["topics"]) == 16
        assert not any(mongo_url in args for args in descendants(server).values())


def test_services_started_by_hand_find_each_other_over_tcp(library_path):
    port = free_port()
    env = os.environ | {
        "TOPICARTA_FRONTEND": f"tcp://127.0.0.1:{free_port()}",
        "TOPICARTA_BACKEND": f"tcp://127.0.0.1:{free_port()}",
        "TOPICARTA_KEY": secrets.token_hex(24),
        "TOPICARTA_INDEX": library_path,
        "TOPICARTA_PORT": str(port),
    }
    with (
        Command("web", env=env) as web,
        Command("bridge", env=env) as bridge,
        Command("proxy", env=env) as proxy,
    ):
        wait_until(lambda: is_healthy(f"http://127.0.0.1:{port}"))
        assert finds_the_moon(f"http://127.0.0.1:{port}")
    assert [service.process.returncode for service in (web, bridge, proxy)] == [0, 0, 0]


def only_message(*arguments):
    with Command(*arguments) as command:
        assert command.process.wait(60) == 1
        (message,) = command.output.splitlines()
        return message


def test_taken_port_gives_one_message(library_path, server_url, scratch):
    port = server_url.rpartition(":")[2]
    expected = f"Error: port {port} is already in use; choose another with --port"
    assert only_message("serve", "--index", library_path, "--port", port) == expected
    assert only_message("web", "--frontend", f"ipc://{scratch}/proxy", "--port", port) == expected


@pytest.mark.parametrize("command", [["serve"], ["demo"], ["web", "--frontend", "unused"]])
def test_other_address_than_loopback_is_refused_without_a_token(command):
    assert "set TOPICARTA_TOKEN" in only_message(*command, "--host", "192.0.2.1")


def test_missing_index_gives_one_message(tmp_path):
    assert str(tmp_path / "missing") in only_message("serve", "--index", tmp_path / "missing")


def test_without_a_port_the_next_free_one_is_taken():
    first = choose_port("127.0.0.1", None)
    with socket.create_server(("127.0.0.1", first)):
        assert 8000 <= first < choose_port("127.0.0.1", None)


def test_every_option_of_the_services_has_a_documented_variable():
    page = (Path(__file__).parents[2] / "docs" / "services.md").read_text(encoding="utf-8")
    for name in ("proxy", "bridge", "web"):
        for option in main.commands[name].params:
            assert option.name == "check" or f"| `{option.opts[0]}` | `{option.envvar}` |" in page
