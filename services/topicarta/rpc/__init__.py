"""How the services talk: messages, sockets, and the two ends of a call."""

from topicarta.rpc.client import Client
from topicarta.rpc.messages import PING, READY, STATUS, TIMEOUT, Frames, Reply, Request, Scope
from topicarta.rpc.sockets import connect, listen
from topicarta.rpc.worker import answer_requests

__all__ = [
    "PING",
    "READY",
    "STATUS",
    "TIMEOUT",
    "Client",
    "Frames",
    "Reply",
    "Request",
    "Scope",
    "answer_requests",
    "connect",
    "listen",
]
