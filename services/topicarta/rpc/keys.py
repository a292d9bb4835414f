"""Keeps strangers off the proxy's sockets, by a private folder or by a shared key."""

import hashlib
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import zmq
from zmq.utils import z85

from topicarta.errors import InputError

SHORTEST_SECRET = 32


def check_secret(name: str, secret: str) -> None:
    """Nothing slows a guesser down, so only length protects a secret."""
    if len(secret) < SHORTEST_SECRET or not all("!" <= each <= "~" for each in secret):
        raise InputError(
            f"{name} must be at least {SHORTEST_SECRET} ASCII characters, with no spaces; "
            "make one with: openssl rand -hex 24"
        )


def check_private(address: str, key: str) -> None:
    """Refuse an address at which another user could pose as a service."""
    if key:
        check_secret("the key", key)
    elif not address.startswith("ipc://") or not _is_in_own_folder(address.removeprefix("ipc://")):
        raise InputError(
            f"others could reach {address}; give every service the same TOPICARTA_KEY, "
            "or use ipc://PATH in a folder that only you can open"
        )


def secure_proxy(socket: zmq.SyncSocket, key: str) -> None:
    socket.curve_server = True
    socket.curve_secretkey = _secret(key, "proxy")


def secure_peer(socket: zmq.SyncSocket, key: str) -> None:
    socket.curve_serverkey = _public(key, "proxy")
    socket.curve_publickey = _public(key, "peer")
    socket.curve_secretkey = _secret(key, "peer")


@contextmanager
def authenticating(context: zmq.SyncContext, key: str) -> Iterator[None]:
    """Admit only holders of `key`. Outside this block, CURVE encrypts but lets anyone in."""
    from zmq.auth.thread import ThreadAuthenticator

    authenticator = ThreadAuthenticator(context)
    authenticator.configure_curve_callback(credentials_provider=_Only(_public(key, "peer")))
    authenticator.start()
    try:
        yield
    finally:
        authenticator.stop()


@dataclass(frozen=True)
class _Only:
    public: bytes

    def callback(self, domain: str, public: bytes) -> bool:
        return public == self.public


def _secret(key: str, role: str) -> bytes:
    """Both key pairs are derived from the one key, so there is only one thing to hand out."""
    return z85.encode(hashlib.blake2s(os.fsencode(key), person=role.encode()).digest())


def _public(key: str, role: str) -> bytes:
    return zmq.curve_public(_secret(key, role))


def _is_in_own_folder(path: str) -> bool:
    if path.startswith("@"):  # Linux's abstract sockets have no owner.
        return False
    folder = Path(path).parent
    if not folder.is_dir():
        return False
    status = folder.stat()
    return status.st_uid == os.getuid() and not status.st_mode & (stat.S_IRWXG | stat.S_IRWXO)
