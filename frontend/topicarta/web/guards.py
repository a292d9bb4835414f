"""Keeps other sites that are open in the same browser away from people's documents."""

import ipaddress
from urllib.parse import urlsplit

from flask import Response, request
from werkzeug.exceptions import Forbidden

_SAFETY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def is_loopback(host: str) -> bool:
    """Whether a name or an IP address can only mean this machine."""
    if host == "localhost" or host.endswith(".localhost"):
        return True
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def refuse_foreign_host() -> None:
    """Stop DNS rebinding, where a site points its own name at this machine to read from it."""
    try:
        host = urlsplit(f"//{request.host}").hostname or ""
    except ValueError:
        host = ""
    if not is_loopback(host):
        raise Forbidden("this server answers only as localhost or 127.0.0.1")


def refuse_cross_origin_post() -> None:
    """Browsers say where a request comes from; other programs do not, and are let through."""
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    if site := request.headers.get("Sec-Fetch-Site"):
        own = site in ("same-origin", "none")
    else:
        own = request.origin in (None, f"http://{request.host}", f"https://{request.host}")
    if not own:
        raise Forbidden("requests from other sites are not accepted")


def add_safety_headers(response: Response) -> Response:
    response.headers.extend(_SAFETY_HEADERS)
    return response
