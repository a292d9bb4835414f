"""The web service: serves the page, and passes its questions to the bridges."""

from topicarta.web.app import create_app
from topicarta.web.ports import choose_port, claim_port
from topicarta.web.server import is_ready, run_web
from topicarta.web.site import Site

__all__ = ["Site", "choose_port", "claim_port", "create_app", "is_ready", "run_web"]
