"""A real MongoDB server on loopback."""

import subprocess
import uuid
from contextlib import contextmanager

import pymongo
import pytest

from tests.support.programs import find_program, free_port


@contextmanager
def running_mongod(folder, *options, port=None):
    port = port or free_port()
    command = [find_program("mongod"), "--bind_ip", "127.0.0.1", "--nounixsocket", *options]
    command += ["--port", str(port), "--dbpath", folder]
    address = f"mongodb://127.0.0.1:{port}"
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            with pymongo.MongoClient(address, serverSelectionTimeoutMS=30_000) as client:
                client.admin.command("ping")
            yield address
        finally:
            server.kill()


@pytest.fixture(scope="session")
def mongod(tmp_path_factory):
    """The address of a server that lives as long as the test run."""
    with running_mongod(tmp_path_factory.mktemp("mongod")) as address:
        yield address


@pytest.fixture
def mongo_url(mongod):
    """The URL of an empty database."""
    return f"{mongod}/test_{uuid.uuid4().hex}"
