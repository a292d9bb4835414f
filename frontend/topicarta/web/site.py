"""Where the web service is found, and who may use it."""

import ipaddress
import re
from dataclasses import dataclass, field

from topicarta.errors import InputError
from topicarta.rpc import check_secret


def is_loopback(host: str) -> bool:
    """Whether a name or an IP address can only mean this machine."""
    if host == "localhost" or host.endswith(".localhost"):
        return True
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


@dataclass(frozen=True, kw_only=True)
class Site:
    host: str = "127.0.0.1"
    token: str = field(default="", repr=False)
    """Needed for everything, or on a `public` site for changes."""
    public: bool = False
    """Whether anyone may read."""
    prefix: str = ""
    """The path under which every route lies, such as /maps/papers."""

    def __post_init__(self) -> None:
        try:
            ipaddress.ip_address(self.host)
        except ValueError:
            raise InputError(f'the host must be an IP address, not "{self.host}"') from None
        if self.token:
            check_secret("the token", self.token)
        if self.is_local and not is_loopback(self.host):
            raise InputError(
                f"anyone who can reach {self.host} could read your documents; "
                "set TOPICARTA_TOKEN, or publish them read-only with --public"
            )
        if not re.fullmatch(r"(/[\w~-][\w.~-]*)*", self.prefix, re.ASCII):
            raise InputError(f'the prefix must be a path like /maps/papers, not "{self.prefix}"')

    @property
    def is_local(self) -> bool:
        """Whether being on this machine is what lets people in."""
        return not self.token and not self.public

    def url(self, port: int) -> str:
        """The page's address on this machine, with its closing slash."""
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        return f"http://{f'[{host}]' if ':' in host else host}:{port}{self.prefix}/"
