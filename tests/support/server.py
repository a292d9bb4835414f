"""Real `topicarta` processes, and a small HTTP client to talk to them."""

import http.client
import json
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

import pytest

from tests.support.programs import free_port


def wait_until(condition, seconds=60):
    """Return the first true value of `condition()`. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return value


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


def fetch(url, body=None, headers=None, method=None):
    """By default, GET `url` or POST `body` to it."""
    parts = urlsplit(url)
    with closing(http.client.HTTPConnection(parts.netloc, timeout=70)) as connection:
        method = method or ("GET" if body is None else "POST")
        connection.request(method, f"{parts.path}?{parts.query}", body, headers or {})
        response = connection.getresponse()
        return Answer(response.status, response.headers, response.read())


def is_healthy(url):
    with suppress(OSError):
        return fetch(f"{url}/healthz").status == 200
    return False


class Command:
    """`topicarta ARGUMENTS` in the background, stopped at the end of a `with` block."""

    def __init__(self, *arguments, env=None, cwd=None):
        self._log = tempfile.NamedTemporaryFile("a")  # noqa: SIM115
        command = [sys.executable, "-m", "topicarta.cli", *map(str, arguments)]
        self.process = subprocess.Popen(
            command, stdout=self._log, stderr=self._log, env=env, cwd=cwd
        )

    @property
    def output(self):
        """Standard output and standard error so far."""
        with open(self._log.name) as log:  # noqa: PTH123
            return log.read()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(10)
        self.process.kill()
        self.process.wait()
        sys.stderr.write(self.output)  # Pytest shows it if the test failed.
        self._log.close()


@contextmanager
def serving(index_path, *options, env=None):
    """Run `topicarta serve`, and yield its `Command` with a `url` (no trailing slash)."""
    port = free_port()
    arguments = ["serve", "--index", index_path, "--port", port, "--no-browser", *options]
    with Command(*arguments, env=env) as server:
        server.url = f"http://127.0.0.1:{port}"
        wait_until(lambda: server.url in server.output or server.process.poll() is not None, 300)
        assert server.process.poll() is None, server.output
        yield server


@pytest.fixture(scope="session")
def server_url(library_path):
    with serving(library_path) as server:
        yield server.url
