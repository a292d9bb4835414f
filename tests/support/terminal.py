"""Runs the manual's shell lines, with this test's own servers in place of those that they name."""

import os
import re
import secrets
import subprocess
from collections import defaultdict
from contextlib import ExitStack
from unittest.mock import patch
from urllib.parse import urlsplit

import pymongo

from tests.support.library import make_library
from tests.support.programs import find_program, free_port
from tests.support.server import Command, is_healthy, wait_until

_MONGO_URL = re.compile(r"mongodb://[^/]*/(\w+)(?:\.(\w+))?[^\s']*")
_PORT = re.compile(r"(?:(?<=127\.0\.0\.1:)|(?<=--port ))\d+")
_SERVICES = ("proxy", "bridge", "web", "serve")


class Terminal(ExitStack):
    """Services keep running, and variables stay set, until the end of a `with` block."""

    def __init__(self, request):
        super().__init__()
        self._fixture = request.getfixturevalue
        self._ports = defaultdict(free_port)
        self._services = []
        self.enter_context(patch.dict(os.environ, BROWSER="true"))

    def run(self, line):
        program, *arguments = self._words(line)
        if program == "export":
            os.environ.update(each.split("=", 1) for each in arguments)
        elif program == "curl":
            options = ["--silent", "--fail-with-body", "--noproxy", "*"]
            assert subprocess.check_output([find_program("curl"), *options, *arguments])
        elif arguments[0] in _SERVICES:
            self._start(arguments)
        else:
            if "bigartm" in arguments:
                self._fixture("artm")
            self._fixture("topicarta")(*arguments)

    def _words(self, line):
        """Split a line as the shell does, once all its addresses are ours."""
        line = line.replace("0.0.0.0", "127.0.0.1").replace("=…", f"={secrets.token_hex(24)}")
        line = _PORT.sub(lambda port: str(self._ports[port[0]]), line)
        line = _MONGO_URL.sub(self._database, line)
        assert {urlsplit(url).hostname for url in re.findall(r"\w+://\S+", line)} <= {"127.0.0.1"}
        words = subprocess.check_output(["bash", "-ec", rf"printf '%s\0' {line}"], text=True)
        return words.split("\0")[:-1]

    def _database(self, url):
        """A collection that is named is filled."""
        address = f"{self._fixture('mongo_url')}_{url[1]}"
        if not url[2]:
            return address
        with pymongo.MongoClient(address) as client:
            client.get_database()[url[2]].insert_many(make_library(1, seed=2))
        return f"{address}.{url[2]}"

    def _start(self, arguments):
        port = self._ports["8000"]
        if arguments[0] == "serve":
            arguments += ["--port", port, "--bridges", 1]
        self._services.append(self.enter_context(Command(*arguments)))
        if arguments[0] in ("web", "serve"):
            wait_until(lambda: self._has_stopped() or is_healthy(f"http://127.0.0.1:{port}"), 300)
            assert not self._has_stopped()

    def _has_stopped(self):
        return any(service.process.poll() is not None for service in self._services)
