"""The real BigARTM, where it is installed."""

import pytest

from tests.support.programs import missing
from topicarta.artm.bigartm import library
from topicarta.errors import UnavailableError


@pytest.fixture(scope="session")
def artm():
    try:
        return library.load()
    except UnavailableError:
        return missing("BigARTM (the bigartm extra, on Python 3.11)")
