"""The web service: serves the page, and passes its questions to the bridges."""

from topicarta.web.app import create_app
from topicarta.web.ports import choose_port, claim_port
from topicarta.web.server import run_web

__all__ = ["choose_port", "claim_port", "create_app", "run_web"]
