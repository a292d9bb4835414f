"""Keeps other sites that are open in the same browser away from people's documents."""

from urllib.parse import urlsplit

from flask import Response, request
from werkzeug.exceptions import Forbidden

from topicarta.web.site import is_loopback

_SAFETY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def refuse_foreign_host() -> None:
    """Stop DNS rebinding, where a site points its own name at this machine to read from it."""
    try:
        host = urlsplit(f"//{request.host}").hostname or ""
    except ValueError:
        host = ""
    if not is_loopback(host):
        raise Forbidden("this server answers only as localhost or 127.0.0.1")


def refuse_other_sites() -> None:
    """Browsers say where a request comes from; other programs do not, and are let through."""
    if request.method == "GET" and not request.path.startswith("/api/"):
        return  # Any site may link to the page.
    if site := request.headers.get("Sec-Fetch-Site"):
        own = site in ("same-origin", "none")
    else:
        own = request.origin in (None, f"http://{request.host}", f"https://{request.host}")
    if not own:
        raise Forbidden("requests from other sites are not accepted")


def add_safety_headers(response: Response) -> Response:
    response.headers.extend(_SAFETY_HEADERS)
    return response
