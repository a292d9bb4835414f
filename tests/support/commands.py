"""The command line, run in this process."""

import logging

import pytest
from click.testing import CliRunner

from topicarta.cli import main


@pytest.fixture
def topicarta():
    """Run a command, and check its exit status and that it ended without a traceback."""

    def run(*arguments, status=0, **options):
        result = CliRunner().invoke(
            main, list(map(str, arguments)), catch_exceptions=False, **options
        )
        assert result.exit_code == status, result.output
        return result

    yield run
    logger = logging.getLogger("topicarta")
    logger.handlers, logger.propagate = [], True
    logger.setLevel(logging.NOTSET)
