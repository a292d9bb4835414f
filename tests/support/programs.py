"""Outside programs that some tests need."""

import os
import shutil
import socket

import pytest


def missing(what):
    """Skip the test; under continuous integration, where nothing may be missing, fail it."""
    if os.environ.get("TOPICARTA_TEST_EVERYTHING"):
        pytest.fail(f"{what} is not installed")
    pytest.skip(f"{what} is not installed")


def find_program(*names):
    return next(filter(None, map(shutil.which, names)), None) or missing(names[0])


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
