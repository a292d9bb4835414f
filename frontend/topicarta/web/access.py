"""The token: programs send it as a header, and browsers trade it for a cookie."""

import hmac
from datetime import timedelta

from flask import Blueprint, Flask, Response, current_app, request, session
from flask.sessions import SecureCookieSessionInterface
from werkzeug.exceptions import Forbidden, Unauthorized

from topicarta.web.site import Site

OPEN = frozenset({"static", "api.alive", "api.health", "access.static", "access.page"})
"""Routes that tell nothing about the documents."""
_PAGES = frozenset({"page", "assessment_page"})
_SIGNED_IN_FOR = timedelta(days=30)


class _Sessions(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        """Only the browser knows that a reverse proxy in front of us speaks HTTPS."""
        return (request.origin or "").startswith("https://")


def control_access(app: Flask, site: Site) -> None:
    """Let requests through as `site` says. Cookies are signed by the token, and end with it."""
    app.secret_key = hmac.digest(site.token.encode(), b"cookie", "sha256") if site.token else None
    app.session_interface = _Sessions()
    # Browsers do not keep ports apart, so servers with different tokens need different names.
    name = hmac.digest(site.token.encode(), b"name", "sha256").hex()[:8]
    app.config.update(
        PERMANENT_SESSION_LIFETIME=_SIGNED_IN_FOR,
        SESSION_COOKIE_NAME=f"topicarta-{name}",
        SESSION_COOKIE_PATH=f"{site.prefix}/",
        SESSION_COOKIE_SAMESITE="Lax",  # A link from a chat or a mail still opens the map.
        SESSION_REFRESH_EACH_REQUEST=False,
    )
    app.register_blueprint(_create_sign_in(site))
    if not site.is_local:
        app.before_request(lambda: _admit(site))


def _create_sign_in(site: Site) -> Blueprint:
    access = Blueprint("access", __name__, static_folder="sign_in", static_url_path="/sign-in")

    @access.get("/sign-in")
    def page() -> Response:
        return access.send_static_file("page.html")

    @access.put("/sign-in")
    def sign_in() -> Response:
        """Like every PUT, it is reached only with the token."""
        if site.token:
            session.permanent = True
        return Response(status=204)

    return access


def _admit(site: Site) -> Response | None:
    """Every change is a PUT; the POSTs only ask questions that are too long for a URL."""
    is_read = request.method in ("GET", "HEAD", "OPTIONS", "POST")
    if is_read and (site.public or request.endpoint in OPEN):
        return None
    if not site.token:
        raise Forbidden("this map is published read-only")
    if _has_token(site.token):
        return None
    if request.endpoint in _PAGES:
        # In the page's own place, so that the state in its URL is kept.
        with current_app.open_resource("sign_in/page.html") as page:
            headers = {"Cache-Control": "no-store", "WWW-Authenticate": "Bearer"}
            return Response(page.read(), 401, headers, mimetype="text/html")
    raise Unauthorized(
        f"this needs the access token; enter it at {site.prefix}/sign-in, "
        'or send it as "Authorization: Bearer TOKEN"'
    )


def _has_token(token: str) -> bool:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return hmac.compare_digest(given.strip().encode(), token.encode())
    return session.permanent
