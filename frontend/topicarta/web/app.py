"""The Flask application."""

from flask import Flask, Response

from topicarta.rpc import Client
from topicarta.web import guards
from topicarta.web.api import create_api
from topicarta.web.failures import explain
from topicarta.web.inputs import MAX_BODY_BYTES, InMemoryRequest, discard_refused_body


def create_app(client: Client, *, loopback: bool = True) -> Flask:
    """Make the application. With `loopback`, it answers only to this machine's own names."""
    # Flask sends static files with `no-cache` and an ETag, so an upgrade shows at once.
    app = Flask(__package__)
    app.request_class = InMemoryRequest
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES

    if loopback:
        app.before_request(guards.refuse_foreign_host)
    app.before_request(guards.refuse_cross_origin_post)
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
