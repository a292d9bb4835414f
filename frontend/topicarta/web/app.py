"""The Flask application."""

from flask import Flask, Response

from topicarta.rpc import Client
from topicarta.web import guards
from topicarta.web.access import control_access
from topicarta.web.api import create_api
from topicarta.web.capacity import limit_requests
from topicarta.web.failures import explain
from topicarta.web.inputs import MAX_BODY_BYTES, InMemoryRequest, discard_refused_body
from topicarta.web.monitoring import monitor
from topicarta.web.prefix import under
from topicarta.web.site import Site

_ICON_SECONDS = 600


class _Application(Flask):
    request_class = InMemoryRequest

    def get_send_file_max_age(self, filename: str | None) -> int | None:
        """Files are revalidated on each use, so that an upgrade shows at once.

        But a browser uses the icons anew at every key press.
        """
        return _ICON_SECONDS if str(filename).endswith(".svg") else None


def create_app(client: Client, site: Site | None = None) -> Flask:
    """Make the application; by default for this machine alone."""
    site = site or Site()
    app = _Application(__package__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES
    if site.prefix:
        app.wsgi_app = under(site.prefix, app.wsgi_app)  # type: ignore[method-assign, assignment]

    # A request passes these in order.
    monitor(app, client)
    if site.is_local:
        app.before_request(guards.refuse_foreign_host)
    app.before_request(guards.refuse_other_sites)
    control_access(app, site)
    limit_requests(app)
    app.after_request(guards.add_safety_headers)
    app.after_request(discard_refused_body)
    app.register_error_handler(Exception, explain)
    app.register_blueprint(create_api(client))

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/assess")
    def assessment_page() -> Response:
        return app.send_static_file("assess.html")

    return app
