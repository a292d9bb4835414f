"""How the services talk: messages, sockets, keys, and the two ends of a call."""

from topicarta.rpc.client import Client
from topicarta.rpc.keys import authenticating, check_secret
from topicarta.rpc.logs import log_as, request_id
from topicarta.rpc.messages import (
    LEAVING,
    PING,
    READY,
    STATUS,
    TIMEOUT,
    WHOLE,
    Frames,
    Remap,
    Reply,
    Request,
    Scope,
    Status,
)
from topicarta.rpc.sockets import connect, listen
from topicarta.rpc.watchdog import Watchdog
from topicarta.rpc.worker import answer_requests

__all__ = [
    "LEAVING",
    "PING",
    "READY",
    "STATUS",
    "TIMEOUT",
    "WHOLE",
    "Client",
    "Frames",
    "Remap",
    "Reply",
    "Request",
    "Scope",
    "Status",
    "Watchdog",
    "answer_requests",
    "authenticating",
    "check_secret",
    "connect",
    "listen",
    "log_as",
    "request_id",
]
